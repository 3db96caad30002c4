import { type AuthorKind, authorKindOf } from '../../../../shared/lab.ts';
import type { Attention, Scores } from '../../../../shared/scores.ts';
import { Events } from '../../../base/events.ts';
import { type Holds, relevanceHolds } from '../../../ranking/holds.ts';
import type { Database } from '../../../storage/database.ts';
import { PostStore } from '../../../storage/post-store.ts';
import type { FeatureCache } from './feature-cache.ts';

/** A post's numbers, without its words. */
export interface Row extends Attention, Omit<Scores, 'attention' | 'lane'> {
  key: number;
  time: number;
  /** In log10(likes + 1). NaN where the source has no count. */
  likes: number;
  author: AuthorKind;
  relevance: number;
  duplicateGroup: number;
  /** The holds that no threshold changes. */
  holds: Holds;
  isFullLane: boolean;
}

const SELECT = `SELECT m.key, m.time_ms, coalesce(log_likes, -1), coalesce(body ->> '$.author.followers', -1),
    body ->> '$.author.verified' IS 1, relevance, copy_group, quality_holds, lane = 'full', toxicity, hate, tier,
    sentiment, engagement, attention_text, attention_categorical, attention_numerical
  FROM match_posts m CROSS JOIN scores USING (key) CROSS JOIN posts USING (key)
  WHERE match = ? AND relevance IS NOT NULL`;
// In pages, since the core cannot purge an erased post from the log while a read is open.
const PAGE = `${SELECT} AND (m.time_ms, m.key) > (?, ?) ORDER BY m.time_ms, m.key LIMIT 2000`;
const ONE = `${SELECT} AND m.key = :key AND m.time_ms = (SELECT time_ms FROM posts WHERE key = :key)`;

const rowOf = (cells: number[]): Row => ({
  key: cells[0]!,
  time: cells[1]!,
  likes: cells[2]! < 0 ? NaN : cells[2]!,
  author: authorKindOf({ followers: cells[3]! < 0 ? undefined : cells[3], verified: cells[4] === 1 }),
  relevance: cells[5]!,
  duplicateGroup: cells[6]!,
  holds: cells[7]! | relevanceHolds(cells[5]!),
  isFullLane: cells[8] === 1,
  toxicity: cells[9]!,
  hate: cells[10]!,
  tier: cells[11]!,
  sentiment: cells[12]!,
  engagement: cells[13]!,
  text: cells[14]!,
  categorical: cells[15]!,
  numerical: cells[16]!,
});

/** One match in the memory of the Lab's process. It only reads the database. */
export class Study {
  readonly db: Database;
  readonly posts: PostStore;
  readonly matchId: number;
  /** What has been read from the posts themselves, once a view needs it. */
  featureCache?: FeatureCache;
  readonly #rows = new Map<number, Row>();

  constructor(db: Database, matchId: number) {
    this.db = db;
    this.posts = new PostStore(db, new Events());
    this.matchId = matchId;
    const page = db.sqlite.prepare<unknown[], number[]>(PAGE).raw();
    for (let last: number[] | undefined = [0, Number.MIN_SAFE_INTEGER]; last;) {
      const rows: number[][] = page.all(matchId, last[1], last[0]);
      for (const cells of rows) this.#rows.set(cells[0]!, rowOf(cells));
      last = rows.at(-1);
    }
  }

  get rows(): Row[] {
    return [...this.#rows.values()];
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
    const one = this.db.sqlite.prepare<unknown[], number[]>(ONE).raw();
    for (const key of keys) {
      const cells = one.get(this.matchId, { key });
      if (cells) this.#rows.set(key, rowOf(cells));
      else this.#rows.delete(key);
      this.featureCache?.forget(key);
    }
  }
}
