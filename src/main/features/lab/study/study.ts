import { Events } from '../../../base/events.ts';
import type { Database } from '../../../storage/database.ts';
import { PostStore } from '../../../storage/post-store.ts';
import { type Row, readRow, readRows } from '../../../storage/study-rows.ts';
import type { FeatureCache } from './feature-cache.ts';

export type { Row };

/** A match's rows at one time, by key. */
export type Snapshot = ReadonlyMap<number, Row>;

/** One match in the memory of the Lab's process. It only reads the database. */
export class Study {
  readonly db: Database;
  readonly posts: PostStore;
  readonly matchId: number;
  /** What has been read from the posts themselves, once a view needs it. */
  featureCache?: FeatureCache;
  readonly #rows = new Map<number, Row>();
  #snapshot?: Snapshot;

  constructor(db: Database, matchId: number) {
    this.db = db;
    this.posts = new PostStore(db, new Events());
    this.matchId = matchId;
    for (const row of readRows(db, matchId)) this.#rows.set(row.key, row);
  }

  get rows(): Row[] {
    return [...this.#rows.values()];
  }

  /** The same one until a row changes. */
  get snapshot(): Snapshot {
    return (this.#snapshot ??= new Map(this.#rows));
  }

  isUnchangedSince(snapshot: Snapshot) {
    return snapshot === this.#snapshot;
  }

  /** The range that its keys lie in. */
  get keys() {
    const range = { least: Number.MAX_SAFE_INTEGER, most: 0 };
    for (const key of this.#rows.keys()) {
      range.least = Math.min(range.least, key);
      range.most = Math.max(range.most, key);
    }
    return range;
  }

  /** Reads the posts again. Those that are not, or no longer, in the match drop out. */
  refresh(keys: readonly number[]) {
    for (const key of keys) {
      const row = readRow(this.db, this.matchId, key);
      if (row || this.#rows.has(key)) this.#snapshot = undefined;
      if (row) this.#rows.set(key, row);
      else this.#rows.delete(key);
      this.featureCache?.forget(key);
    }
  }
}
