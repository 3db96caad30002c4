import { setTimeout } from 'node:timers/promises';
import type { TimelineMinute } from '../../../shared/contract/matches.ts';
import type { Post } from '../../../shared/post.ts';
import { NotFoundError } from '../../base/errors.ts';
import { minuteCounter } from '../../live/queues/funnel.ts';
import type { Services } from '../../live/services.ts';

/** Undecided posts to keep, so that one is left if the first few go before the next reading. */
const HEAD = 5;
/** How often a queue is read while its posts change. The last is for any, and keeps its match in memory. */
const EVERY_MS = { goal: 1000, match: 3000, quiet: 20_000 };
const LONGEST_REST_MS = 1000;

/** A whole match's queue, or a goal's. */
export interface Subject {
  matchId: number;
  momentId?: string;
}

interface Head {
  postIds: string[];
  minutes: TimelineMinute[];
  readMs: number;
  /** How many changes there had been when it was read. */
  changes: number;
}

const keyOf = ({ matchId, momentId = '' }: Subject) => `${matchId} ${momentId}`;

function unlessGone(error: unknown): undefined {
  if (!(error instanceof NotFoundError)) throw error;
}

/**
 * Reads the tops of the queues that no desk has open, one at a time. That keeps their matches in memory and has the
 * encoder rescore their best posts, so that a goal elsewhere is ready when an editor turns to it.
 */
export class Heads {
  readonly #services: Services;
  readonly #heads = new Map<string, Head>();
  readonly #wake: () => Promise<void>;
  #subjects = new Map<string, Subject>();
  #changes = 0;

  constructor(services: Services) {
    this.#services = services;
    this.#wake = services.background.job('Reading the other grounds', () => this.#step());
    services.events.on('change', (topic) => {
      if (['posts', 'desk', 'settings', 'moments'].includes(topic)) this.#changes++;
    });
  }

  /** Call it on every tick, with all that should be kept ready. */
  keep(subjects: readonly Subject[]) {
    this.#subjects = new Map(subjects.map((subject) => [keyOf(subject), subject]));
    for (const key of this.#heads.keys()) if (!this.#subjects.has(key)) this.#heads.delete(key);
    if (subjects.length > 0) void this.#wake();
  }

  /** The order may be some seconds old, but the post is as it stands: never one that has gone, or is now held or referred. */
  async of(subject: Subject): Promise<{ best?: Post; minutes: TimelineMinute[] }> {
    const { postIds, minutes } = this.#heads.get(keyOf(subject)) ?? (await this.#read(subject));
    const { queues } = this.#services;
    const { isReferred } = queues.rulingsIn(subject.matchId);
    for (const postId of postIds) {
      const card = await queues.card(subject.matchId, postId).catch(unlessGone);
      if (card && card.held.length === 0 && !card.decision && !isReferred(postId)) return { best: card.post, minutes };
    }
    return { minutes };
  }

  async #step() {
    const [next] = [...this.#subjects.values()].toSorted((a, b) => this.#dueMs(a) - this.#dueMs(b));
    const startedMs = performance.now();
    if (!next || this.#dueMs(next) > startedMs) return false;
    await this.#read(next);
    // Most of the core's time stays with the open desks, and with taking in posts.
    await setTimeout(Math.min(2 * (performance.now() - startedMs), LONGEST_REST_MS), undefined, { ref: false });
    return true;
  }

  #dueMs(subject: Subject) {
    const head = this.#heads.get(keyOf(subject));
    if (!head) return subject.momentId ? -1 : 0;
    return head.readMs + EVERY_MS[head.changes === this.#changes ? 'quiet' : subject.momentId ? 'goal' : 'match'];
  }

  async #read(subject: Subject): Promise<Head> {
    const changes = this.#changes;
    const { postIds = [], minutes = [] } = (await this.#top(subject).catch(unlessGone)) ?? {};
    const head = { postIds, minutes, changes, readMs: performance.now() };
    if (this.#subjects.has(keyOf(subject))) this.#heads.set(keyOf(subject), head);
    return head;
  }

  async #top({ matchId, momentId }: Subject) {
    const { queues, open, matches } = this.#services;
    // Approved posts keep their places in a queue.
    const approved = [...queues.rulingsIn(matchId).decisions.values()].filter((decision) => decision === 'approved');
    const limit = HEAD + approved.length;
    const { cards } = await queues.read({ matchId, momentId, view: 'reactions', limit });
    const minutes = momentId ? [] : await open.count(matchId, minuteCounter(matches.get(matchId).match.kickoff));
    return { postIds: cards.flatMap(({ post, decision }) => (decision ? [] : post.id)), minutes };
  }
}
