import { setTimeout } from 'node:timers/promises';
import { type Post, UNDATED, supersededIds, timeOf } from '../../shared/post.ts';
import { reclaimSpace, removeInBulk } from '../storage/bulk-removal.ts';
import type { Stores } from '../storage/stores.ts';
import { type FastLane, SCORING } from './scoring/fast-lane.ts';
import { JUDGING, MatchJudge } from './scoring/match-judge.ts';

/** With over `behind` live posts waiting, which is about half a second's work, senders wait until `caughtUp` do. */
export const BACKLOG = { behind: 2000, caughtUp: 100 };
const POLL_MS = 10;

/** A match for posts to join, with the span of times that it takes, if it has one. */
export interface Destination {
  id: number;
  fromMs?: number;
  toMs?: number;
}

/** The one way in for posts, from files, streams and replays: each is stored first, and then scored and judged. */
export class Intake {
  readonly #stores: Stores;
  readonly #fastLane: FastLane;
  readonly #judges = new Map<number, MatchJudge>();

  constructor(stores: Stores, fastLane: FastLane) {
    this.#stores = stores;
    this.#fastLane = fastLane;
    for (const id of stores.matches.staleIds()) void this.judgeOf(id).restart();
    stores.events.on('revised', (id) => {
      const stored = stores.posts.byId(id)!;
      for (const matchId of stores.matches.idsWith(stored.key)) void this.judgeOf(matchId).extend([stored]);
      void fastLane.scoreFirst(stored.key);
    });
  }

  judgeOf(matchId: number): MatchJudge {
    let judge = this.#judges.get(matchId);
    if (!judge) this.#judges.set(matchId, (judge = new MatchJudge(this.#stores, matchId)));
    return judge;
  }

  /** Takes live posts into some matches. They are stored when it returns, and reach the queues soon after. */
  receive(posts: readonly Post[], matchIds: readonly number[]): { added: number } {
    const { added, attached } = this.store(
      posts,
      matchIds.map((id) => ({ id })),
    );
    for (const { id, places } of attached) void this.judgeOf(id).extend(places);
    void this.#fastLane.wake();
    return { added };
  }

  /** The live posts that wait to be scored, or those that wait to be judged if they are more. */
  get backlog(): number {
    const unjudged = this.#judges.values().reduce((sum, judge) => sum + judge.backlog, 0);
    return Math.max(unjudged, this.#fastLane.liveBacklog);
  }

  /** A sender's answer waits for this, so that it cannot send faster than posts are scored. */
  async keepPace() {
    const { background } = this.#stores;
    if (this.backlog <= BACKLOG.behind) return;
    // Nothing will catch up while the disk is full, say.
    const isStalled = () => background.signal.aborted || [SCORING, JUDGING].some((job) => background.isFailing(job));
    while (!isStalled() && this.backlog > BACKLOG.caughtUp) await setTimeout(POLL_MS);
  }

  /**
   * Stores posts, and attaches to each destination those in its span. They are live unless they are an import's. The
   * caller has them scored and judged.
   */
  store(posts: readonly Post[], destinations: readonly Destination[], importId?: number) {
    const { db, matches, imports } = this.#stores;
    const isLive = importId === undefined;
    const result = db.transaction(() => {
      const stored = posts.flatMap((post) => {
        const entry = this.#stores.posts.add(post, isLive);
        if (entry && !isLive) imports.addPost(importId, { key: entry.key, timeMs: timeOf(post) ?? UNDATED });
        return entry ?? [];
      });
      const attached = destinations.flatMap(({ id, fromMs = -Infinity, toMs = Infinity }) => {
        const inSpan = matches.has(id) ? stored.filter(({ timeMs }) => timeMs >= fromMs && timeMs <= toMs) : [];
        if (!isLive && inSpan.length > 0) this.#stores.events.emit('imported', id);
        const places = matches.attach(id, inSpan, isLive);
        return places.length > 0 ? { id, places } : [];
      });
      return { added: stored.filter(({ isNew }) => isNew).length, attached };
    });
    // An edit on X has a new id, and only the current version may be shown.
    const replaced = supersededIds(posts);
    if (replaced.length > 0) this.#stores.posts.erase(replaced);
    return result;
  }

  /** Applies an edit, a new profile or fresh counts to a stored post. */
  revise(post: Post) {
    this.#stores.posts.revise(post);
    void this.#fastLane.wake();
  }

  /** Removes a match, and those of its posts that no other match has. */
  async deleteMatch(matchId: number) {
    const { posts, matches, events } = this.#stores;
    matches.get(matchId);
    events.emit('match-deleting', matchId);
    await removeInBulk(this.#stores, matches.places(matchId), (place) => {
      matches.detach(matchId, place);
      const stored = matches.idsWith(place.key).length === 0 && posts.byKey(place.key);
      if (stored) posts.remove([stored]);
    });
    matches.delete(matchId);
    this.#judges.delete(matchId);
    await reclaimSpace(this.#stores);
  }
}
