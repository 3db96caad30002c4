import { UNDATED } from '../../../shared/post.ts';
import { inParts, sortPaced } from '../../base/long-lists.ts';
import { giveWay, mapPaced } from '../../base/pacing.ts';
import type { Rescored } from '../../ranking/depth.ts';
import { PLAIN_MERIT } from '../../ranking/order.ts';
import { type Entry, readEntries, readEntriesAfter } from '../../storage/entries.ts';
import { FIRST_PLACE, type Place } from '../../storage/match-store.ts';
import { bestKeysBetween, lastScoredKey } from '../../storage/score-queries.ts';
import type { Stores } from '../../storage/stores.ts';
import { EntryTable, type Snapshot } from './entry-table.ts';
import { Ranking } from './ranking.ts';

export type { Entry };

/** A match with more posts than this shows its best at once, while the rest load. */
const LOADED_WHOLE = 100_000;
const ENTRIES_A_QUIET_MS = 200;
/** That first view takes the top `few` of each range of `keys`, which a cold disk can read in one time slice. */
const BEST = { few: 10, keys: 4000 };
const RESCORED_KEPT = 1024;

/** An open match's scored and judged posts, in memory, so that a slider touches neither a model nor the disk. */
export class MatchIndex {
  readonly matchId: number;
  /** Resolves once it can serve a queue, which for a very large match is before it is `whole`. */
  readonly usable: Promise<unknown>;
  readonly whole: Promise<void>;
  /** The range in which its posts' keys lie. */
  readonly keys = { least: Number.MAX_SAFE_INTEGER, most: 0 };
  /** The latest posts that the encoder has rescored, which show how far it moves one. */
  readonly rescored: Rescored<Entry>[] = [];
  /** The time of its newest dated post. */
  newestMs = -Infinity;
  readonly #stores: Stores;
  readonly #table = new EntryTable();

  constructor(stores: Stores, matchId: number) {
    this.#stores = stores;
    this.matchId = matchId;
    const best = stores.matches.get(matchId).posts > LOADED_WHOLE ? this.#loadBest() : undefined;
    this.whole = Promise.resolve(best).then(() => this.#loadAll());
    this.usable = best ?? this.whole;
  }

  get size() {
    return this.#table.size;
  }

  /** How long the consoles should go without asking again, since each of their queries reads every entry. */
  get quietMs() {
    return this.size / ENTRIES_A_QUIET_MS;
  }

  get(key: number) {
    return this.#table.get(key);
  }

  snapshot(): Snapshot {
    return this.#table.snapshot();
  }

  /** The entries that pass a test, by their plain merit. The test must not keep its entry. */
  async rank(passes: (entry: Entry) => unknown): Promise<Ranking> {
    const snapshot = this.snapshot();
    const ranking = new Ranking(snapshot);
    await snapshot.scan((entry, row) => {
      if (passes(entry)) ranking.add(row, PLAIN_MERIT.meritOf(entry));
    });
    return ranking;
  }

  /** The same as a list, at about 300 bytes an entry. */
  async select(passes: (entry: Entry) => unknown): Promise<Entry[]> {
    return mapPaced(await this.rank(passes), (entry) => entry);
  }

  /** Their keys alone, the lowest first, which is far cheaper for a large match. */
  async keysWhere(passes: (entry: Entry) => unknown): Promise<number[]> {
    const keys: number[] = [];
    await this.snapshot().scan((entry) => void (passes(entry) && keys.push(entry.key)));
    return sortPaced(keys, (a, b) => a - b);
  }

  /** Reads the posts again. Those that are not, or no longer, in the match drop out. */
  refresh(keys: readonly number[]) {
    const gone = new Set(keys);
    for (const entry of readEntries(this.#stores.db, this.matchId, keys)) {
      gone.delete(entry.key);
      this.#put(entry);
    }
    for (const key of gone) this.#table.delete(key);
  }

  #put(entry: Entry) {
    const old = entry.lane === 'full' ? this.get(entry.key) : undefined;
    if (old?.lane === 'fast' && this.rescored.push([old, entry]) > RESCORED_KEPT) this.rescored.shift();
    this.#table.set(entry);
    if (entry.timeMs !== UNDATED) this.newestMs = Math.max(entry.timeMs, this.newestMs);
    this.keys.least = Math.min(entry.key, this.keys.least);
    this.keys.most = Math.max(entry.key, this.keys.most);
  }

  async #loadBest() {
    const { db } = this.#stores;
    await inParts(lastScoredKey(db), (from, to) => this.refresh(bestKeysBetween(db, from, to, BEST.few)), BEST.keys);
  }

  async #loadAll() {
    for (let last: Place | undefined = FIRST_PLACE; last; await giveWay()) {
      const entries = readEntriesAfter(this.#stores.db, this.matchId, last);
      for (const entry of entries) this.#put(entry);
      last = entries.at(-1);
      if (this.usable !== this.whole) this.#stores.events.notify('posts', this.quietMs);
    }
  }
}
