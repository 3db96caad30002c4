import { type AuthorKind, authorKindOf } from '../../shared/lab.ts';
import type { RiskFindings } from '../../shared/risks.ts';
import type { Scores } from '../../shared/scores.ts';
import type { Attention } from '../../shared/worth.ts';
import { type Holds, relevanceHolds } from '../ranking/holds.ts';
import type { Database } from './database.ts';
import { unpackExplanation } from './explanation.ts';
import { unpackRisks } from './risk-findings.ts';

/** A post's numbers, without its words. It is never changed: a newer row takes its place. */
export interface Row
  extends
    Attention,
    RiskFindings,
    Pick<Scores, 'toxicity' | 'hate' | 'tier' | 'sentiment' | 'worth' | 'engagement' | 'lane'> {
  key: number;
  id: string;
  version: number;
  time: number;
  /** In log10(likes + 1). NaN where the source has no count. */
  likes: number;
  /** By `authorKey`. */
  author: string | undefined;
  authorKind: AuthorKind;
  relevance: number;
  duplicateGroup: number;
  /** The holds that no threshold changes. */
  holds: Holds;
  /** Packed, since few rows are ever shown. */
  explanation: Uint8Array | null;
}

type Cells = Omit<Row, 'likes' | 'author' | 'authorKind' | keyof RiskFindings> & {
  risks: string | null;
  likes: number | null;
  author: string | null;
  followers: number | null;
  verified: number | null;
};

const SELECT = `SELECT m.key, id, version, m.time_ms AS time, log_likes AS likes, author,
    body ->> '$.author.followers' AS followers, body ->> '$.author.verified' AS verified, relevance,
    copy_group AS duplicateGroup, quality_holds AS holds, lane, toxicity, hate, tier, sentiment, worth, engagement,
    attention_text AS text, attention_categorical AS categorical, attention_numerical AS numerical, explanation, risks
  FROM match_posts m CROSS JOIN scores USING (key) CROSS JOIN posts USING (key)
  WHERE match = ? AND relevance IS NOT NULL`;
// In pages, since the core cannot purge an erased post from the log while a read is open.
const PAGE = `${SELECT} AND (m.time_ms, m.key) > (?, ?) ORDER BY m.time_ms, m.key LIMIT 2000`;
const ONE = `${SELECT} AND m.key = :key AND m.time_ms = (SELECT time_ms FROM posts WHERE key = :key)`;

const rowOf = (cells: Cells): Row =>
  Object.assign(cells, unpackRisks(cells.risks), {
    likes: cells.likes ?? NaN,
    author: cells.author ?? undefined,
    authorKind: authorKindOf({ followers: cells.followers ?? undefined, verified: cells.verified === 1 }),
    holds: cells.holds | relevanceHolds(cells.relevance),
  });

export function scoresOf(row: Row): Scores {
  const { lane, toxicity, hate, tier, sentiment, worth, engagement, text, categorical, numerical } = row;
  const { risks, riskWords, watched } = row;
  const attention = { text, categorical, numerical };
  return {
    lane,
    toxicity,
    hate,
    tier,
    sentiment,
    worth,
    engagement,
    attention,
    risks,
    riskWords,
    watched,
    ...unpackExplanation(row.explanation),
  };
}

/** Every scored and judged post of a match, in time order. */
export function* readRows(db: Database, matchId: number): Generator<Row> {
  for (let last: Pick<Row, 'time' | 'key'> | undefined = { time: Number.MIN_SAFE_INTEGER, key: 0 }; last;) {
    const rows: Row[] = db.all<Cells>(PAGE, matchId, last.time, last.key).map(rowOf);
    yield* rows;
    last = rows.at(-1);
  }
}

export function readRow(db: Database, matchId: number, key: number): Row | undefined {
  const cells = db.get<Cells>(ONE, matchId, { key });
  return cells && rowOf(cells);
}
