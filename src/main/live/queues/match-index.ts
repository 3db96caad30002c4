import { UNDATED } from '../../../shared/post.ts';
import { filterPaced, inParts, mergePaced, sortPaced } from '../../base/long-lists.ts';
import { giveWay } from '../../base/pacing.ts';
import type { Rescored } from '../../ranking/depth.ts';
import { PLAIN_MERIT, byMerit } from '../../ranking/order.ts';
import { type Entry, readEntriesAfter, readEntry } from '../../storage/entries.ts';
import { FIRST_PLACE, type Place } from '../../storage/match-store.ts';
import { bestKeysBetween, lastScoredKey } from '../../storage/score-queries.ts';
import type { Stores } from '../../storage/stores.ts';

export type { Entry };

/** A match with more posts than this shows its best at once, while the rest load. */
const LOADED_WHOLE = 100_000;
const ENTRIES_A_QUIET_MS = 200;
/** That first view takes the top `few` of each range of `keys`, which a cold disk can read in one time slice. */
const BEST = { few: 10, keys: 4000 };
/** Entries are kept by key in small blocks, since a map of a million stops the core each time that it grows. */
const BLOCK = 1024;
const RESCORED_KEPT = 1024;

const bestFirst = byMerit(PLAIN_MERIT);
const isCurrent = ({ isOutdated }: Entry) => !isOutdated;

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
  size = 0;
  /** The time of its newest dated post. */
  newestMs = -Infinity;
  readonly #stores: Stores;
  readonly #blocks = new Map<number, (Entry | undefined)[]>();
  #ranked: Entry[] = [];
  #rankedKeys = new Float64Array();
  /** Entries that came since the last ranking. */
  readonly #fresh: Entry[] = [];
  /** How many changes there have been, and how many of them the ranking has. */
  readonly #changes = { made: 0, ranked: 0 };
  #ranking = Promise.resolve();
  /** The entries that have been outdated since the ranking in progress began. */
  #outdatedLately?: Set<Entry>;

  constructor(stores: Stores, matchId: number) {
    this.#stores = stores;
    this.matchId = matchId;
    const best = stores.matches.get(matchId).posts > LOADED_WHOLE ? this.#loadBest() : undefined;
    this.whole = Promise.resolve(best).then(() => this.#loadAll());
    this.usable = best ?? this.whole;
  }

  /** How long the consoles should go without asking again, since each of their queries reads every entry. */
  get quietMs() {
    return this.size / ENTRIES_A_QUIET_MS;
  }

  get(key: number) {
    return this.#blocks.get(Math.floor(key / BLOCK))?.[key % BLOCK];
  }

  /** Visits every entry by key. That is nearly the order of memory, and several times faster than that of rank. */
  scan(visit: (entry: Entry) => void): Promise<void> {
    const blocks = [...this.#blocks.values()];
    const visitBlock = (at: number) => {
      for (const entry of blocks[at]!) if (entry) visit(entry);
    };
    return inParts(blocks.length, visitBlock, 1);
  }

  /** The entries that pass a test, by their plain merit. */
  async select(passes: (entry: Entry) => unknown): Promise<Entry[]> {
    await this.#rank();
    const [ranked, keys] = [this.#ranked, this.#rankedKeys];
    const { least, most } = this.keys;
    const passed = new Uint8Array(Math.max(0, most - least + 1));
    await this.scan((entry) => {
      if (passes(entry)) passed[entry.key - least] = 1;
    });
    return filterPaced(ranked, (_, rank) => passed[keys[rank]! - least]);
  }

  /** Reads the posts again. Those that are not, or no longer, in the match drop out. */
  refresh(keys: readonly number[]) {
    for (const key of keys) this.#put(key, readEntry(this.#stores.db, this.matchId, key));
  }

  #put(key: number, entry: Entry | undefined) {
    const old = this.get(key);
    if (!old && !entry) return;
    const number = Math.floor(key / BLOCK);
    if (!this.#blocks.has(number)) this.#blocks.set(number, Array.from({ length: BLOCK }));
    this.#blocks.get(number)![key % BLOCK] = entry;
    this.size += (entry ? 1 : 0) - (old ? 1 : 0);
    this.#changes.made++;
    if (old) {
      old.isOutdated = true;
      this.#outdatedLately?.add(old);
    }
    if (!entry) return;
    if (old?.lane === 'fast' && entry.lane === 'full' && this.rescored.push([old, entry]) > RESCORED_KEPT)
      this.rescored.shift();
    if (entry.timeMs !== UNDATED) this.newestMs = Math.max(entry.timeMs, this.newestMs);
    this.keys.least = Math.min(key, this.keys.least);
    this.keys.most = Math.max(key, this.keys.most);
    // Outdated entries are let go even if no console is reading.
    if (this.#fresh.push(entry) > this.size + BLOCK && !this.#outdatedLately) void this.#rank();
  }

  /** Takes in every change so far. Only what has changed is sorted, and then merged in. */
  #rank(): Promise<void> {
    const wanted = this.#changes.made;
    return (this.#ranking = this.#ranking.then(async () => {
      if (this.#changes.ranked >= wanted) return;
      const [{ made }, { length }] = [this.#changes, this.#fresh];
      // An entry that is outdated meanwhile stays, since the one that replaces it waits for the next ranking.
      const spared = (this.#outdatedLately = new Set());
      const stays = (entry: Entry) => isCurrent(entry) || spared.has(entry);
      const fresh = await sortPaced(await filterPaced(this.#fresh.slice(), stays), bestFirst);
      const ranked = await mergePaced(await filterPaced(this.#ranked, stays), fresh, bestFirst);
      const keys = new Float64Array(ranked.length);
      await inParts(ranked.length, (from, to) => {
        for (let rank = from; rank < to; rank++) keys[rank] = ranked[rank]!.key;
      });
      [this.#ranked, this.#rankedKeys] = [ranked, keys];
      this.#outdatedLately = undefined;
      this.#fresh.splice(0, length);
      this.#changes.ranked = made;
    }));
  }

  async #loadBest() {
    const { db } = this.#stores;
    await inParts(lastScoredKey(db), (from, to) => this.refresh(bestKeysBetween(db, from, to, BEST.few)), BEST.keys);
  }

  async #loadAll() {
    for (let last: Place | undefined = FIRST_PLACE; last; await giveWay()) {
      const entries = readEntriesAfter(this.#stores.db, this.matchId, last);
      for (const entry of entries) this.#put(entry.key, entry);
      last = entries.at(-1);
      if (this.usable !== this.whole) this.#stores.events.notify('posts', this.quietMs);
    }
    await this.#rank();
  }
}
