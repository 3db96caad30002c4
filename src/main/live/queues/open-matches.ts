import type { Stores } from '../../storage/stores.ts';
import type { Counter } from './funnel.ts';
import { MatchIndex } from './match-index.ts';

/** A match that no console has read for this long leaves memory, when another is opened. */
const UNUSED_MS = 60_000;
const IDLE_KEYS_AT_ONCE = 2048;

/** The matches that are held in memory, kept in step with the database. */
export class OpenMatches {
  readonly #stores: Stores;
  readonly #open = new Map<number, { index: MatchIndex; usedMs: number }>();
  #idleKeys: number[] = [];

  constructor(stores: Stores) {
    this.#stores = stores;
    const refresh = (keys: number[]) => {
      for (const { index } of this.#open.values()) index.refresh(keys);
      stores.events.notify('posts', Math.max(0, ...this.#open.values().map(({ index }) => index.quietMs)));
    };
    stores.events.on('assessed', refresh);
    stores.events.on('erased', (_ids, keys) => refresh(keys));
    stores.events.on('unsaved', () => refresh([]));
    stores.events.on('match-deleting', (id) => this.#open.delete(id));
  }

  async get(matchId: number): Promise<MatchIndex> {
    this.#stores.matches.get(matchId);
    const usedMs = performance.now();
    let index = this.#open.get(matchId)?.index;
    if (!index) {
      for (const [id, other] of this.#open) if (usedMs - other.usedMs > UNUSED_MS) this.#open.delete(id);
      index = new MatchIndex(this.#stores, matchId);
      index.whole.catch(() => this.#open.delete(matchId));
    }
    this.#open.set(matchId, { index, usedMs });
    await index.usable;
    return index;
  }

  async count<Result>(matchId: number, { add, result }: Counter<Result>): Promise<Result> {
    await (await this.get(matchId)).snapshot().scan(add);
    return result();
  }

  /** Posts for the encoder when no queue's head needs it: the best first, and those held by a rule last. */
  async idleKeys(count: number): Promise<number[]> {
    if (this.#idleKeys.length === 0) this.#idleKeys = await this.#nextIdleKeys();
    return this.#idleKeys.splice(0, count);
  }

  async #nextIdleKeys() {
    const latestFirst = [...this.#open.values()].toSorted((a, b) => b.usedMs - a.usedMs);
    for (const isHeld of [false, true]) {
      for (const { index } of latestFirst) {
        const waiting = await index.rank(({ lane, holds }) => lane === 'fast' && holds > 0 === isHeld);
        if (waiting.size > 0) return waiting.first(IDLE_KEYS_AT_ONCE).map(({ key }) => key);
      }
    }
    return [];
  }
}
