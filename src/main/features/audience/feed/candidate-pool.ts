import { EventEmitter } from 'node:events';
import type { Graphic } from '../../../../shared/air.ts';
import type { Call } from '../../../../shared/contract/index.ts';
import { meritOf } from '../../../../shared/merit.ts';
import type { Services } from '../../../live/services.ts';
import { readScores } from '../../../storage/score-store.ts';
import type { Audiences } from '../audiences.ts';

/** How long candidates are cached. An approval can go stale without any event. */
export const FRESH_MS = 500;

export interface Candidate {
  matchId: number;
  key: number;
  topic: string;
  graphic: Graphic;
  merit: number;
}

export interface Candidates {
  /** The match of the rundown's last post. */
  matchId?: number;
  /** Of every match, best first. */
  posts: Candidate[];
}

/** Caches the posts that the desk lets viewers see. Any change on the desk clears the cache. */
export class CandidatePool extends EventEmitter<{ stale: [] }> {
  readonly #services: Services;
  readonly #audiences: Audiences;
  readonly #call: Call;
  #candidates?: Promise<Candidates>;
  #keys = new Set<number>();

  constructor(services: Services, audiences: Audiences, call: Call) {
    super();
    this.#services = services;
    this.#audiences = audiences;
    this.#call = call;
    const discard = () => {
      this.#candidates = undefined;
      this.emit('stale');
    };
    services.events.on('change', (topic) => (topic === 'desk' || topic === 'settings') && discard());
    services.events.on('assessed', (keys) => keys.some((key) => this.#keys.has(key)) && discard());
  }

  /** Up to date only when it resolves, so use it before any other `await`. */
  async candidates(): Promise<Candidates> {
    for (;;) {
      const reading = (this.#candidates ??= this.#read().finally(() => {
        setTimeout(() => this.#candidates === reading && (this.#candidates = undefined), FRESH_MS).unref();
      }));
      const candidates = await reading;
      if (this.#candidates === reading) return candidates;
    }
  }

  /** The ids alone. It does not wait for topics, so a panic reaches the pages at once. */
  async ids(): Promise<string[]> {
    return (await this.#items()).map(({ graphic }) => graphic.post.id);
  }

  /** A post that is approved in two matches is listed once. */
  async #items() {
    const { items } = await this.#call('desk/showable', {});
    return [...new Map(items.map((item) => [item.graphic.post.id, item])).values()];
  }

  async #read(): Promise<Candidates> {
    const { posts, db } = this.#services;
    const items = await this.#items();
    const stored = items.flatMap((item) => {
      const key = posts.byId(item.graphic.post.id)?.key;
      if (key === undefined) return [];
      const scores = readScores(db, key);
      return { ...item, key, merit: scores ? meritOf(scores) : 0 };
    });
    this.#keys = new Set(stored.map(({ key }) => key));
    const labelled: Candidate[] = [];
    for (const [matchId, own] of Map.groupBy(stored, (post) => post.matchId)) {
      const labelOf = await this.#audiences.labeller(matchId, await this.#audiences.matchTopics.recent(matchId));
      labelled.push(...own.map((post) => ({ ...post, topic: labelOf({ key: post.key, id: post.graphic.post.id }) })));
    }
    return { matchId: items.at(-1)?.matchId, posts: labelled.toSorted((a, b) => b.merit - a.merit) };
  }
}
