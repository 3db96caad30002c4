import { type AuthorKind, authorKindOf } from '../../shared/lab.ts';
import type { Scores } from '../../shared/scores.ts';
import type { Attention } from '../../shared/worth.ts';
import { type Holds, relevanceHolds } from '../ranking/holds.ts';
import type { Database } from './database.ts';

/** A post's numbers, without its words. */
export interface Row extends Attention, Pick<Scores, 'toxicity' | 'hate' | 'tier' | 'sentiment' | 'engagement'> {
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

/** Every scored and judged post of a match, in time order. */
export function* readRows(db: Database, matchId: number): Generator<Row> {
  const page = db.sqlite.prepare<unknown[], number[]>(PAGE).raw();
  for (let last: number[] | undefined = [0, Number.MIN_SAFE_INTEGER]; last;) {
    const rows: number[][] = page.all(matchId, last[1], last[0]);
    yield* rows.map(rowOf);
    last = rows.at(-1);
  }
}

/** Returns a way to read single posts of a match by key. */
export function rowReader(db: Database, matchId: number): (key: number) => Row | undefined {
  const one = db.sqlite.prepare<unknown[], number[]>(ONE).raw();
  return (key) => {
    const cells = one.get(matchId, { key });
    return cells && rowOf(cells);
  };
}
