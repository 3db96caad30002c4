import { MINUTE_MS } from '../../../../shared/durations.ts';
import type { Services } from '../../../live/services.ts';
import { LiveTopics } from './live-topics.ts';

/** A match that nobody has asked about for this long leaves memory, when another is opened. */
const UNUSED_MS = 10 * MINUTE_MS;
const CATCH_UP_MS = 5000;
/** A read of a queue assigns this many new posts, so that they need not wait for the next catch-up. */
const ASSIGNED_PER_READ = 200;

/** The topics of the matches in use. */
export class TopicsByMatch {
  readonly #services: Services;
  readonly #open = new Map<number, { live: LiveTopics; usedMs: number; caughtUpMs?: number }>();

  /** `onChange` is called when posts are added or removed. */
  constructor(services: Services, onChange: () => void) {
    this.#services = services;
    const { events, posts, db } = services;
    const forget = (keys: number[]) => {
      for (const { live } of this.#open.values()) for (const key of keys) live.forget(key);
      onChange();
    };
    events.on('erased', (_ids, keys) => forget(keys));
    events.on('revised', (postId) => {
      const { key } = posts.byId(postId)!;
      db.run('DELETE FROM post_topics WHERE key = ?', key);
      forget([key]);
    });
    events.on('assessed', () => this.#open.size > 0 && onChange());
    events.on('match-deleting', (matchId) => this.#open.delete(matchId));
  }

  /** The topic of each post of a match, by key, for one read of a queue. */
  topicOf(matchId: number): (key: number) => number | undefined {
    const { live } = this.#entry(matchId);
    // After a restart the queue cannot wait for the topics, so it is told to look again.
    if (!live.model)
      live.catchUp().then(
        () => live.model && this.#services.events.notify('posts'),
        () => {},
      );
    let room = ASSIGNED_PER_READ;
    return (key) => live.topicOf(key) ?? (room-- > 0 ? live.assign(key) : undefined);
  }

  /** With every post of the match placed. */
  async current(matchId: number): Promise<LiveTopics> {
    const entry = this.#entry(matchId);
    await entry.live.catchUp();
    entry.caughtUpMs = performance.now();
    return entry.live;
  }

  /** Waits only the first time. After that it catches up in the background. */
  async recent(matchId: number): Promise<LiveTopics> {
    const entry = this.#entry(matchId);
    if (entry.caughtUpMs === undefined) return this.current(matchId);
    if (performance.now() - entry.caughtUpMs > CATCH_UP_MS) {
      entry.caughtUpMs = performance.now();
      const report = (error?: unknown) => this.#services.background.report('Finding topics', error);
      entry.live.catchUp().then(report, report);
    }
    return entry.live;
  }

  #entry(matchId: number) {
    const usedMs = performance.now();
    if (!this.#open.has(matchId)) {
      this.#services.matches.get(matchId);
      for (const [id, other] of this.#open) if (usedMs - other.usedMs > UNUSED_MS) this.#open.delete(id);
      this.#open.set(matchId, { live: new LiveTopics(this.#services, matchId), usedMs });
    }
    return Object.assign(this.#open.get(matchId)!, { usedMs });
  }
}
