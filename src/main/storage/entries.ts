import { Side } from '../../shared/match.ts';
import type { Risk } from '../../shared/risks.ts';
import type { Lane } from '../../shared/scores.ts';
import { type Holds, relevanceHolds } from '../ranking/holds.ts';
import type { Database } from './database.ts';
import type { Place } from './match-store.ts';
import { unpackRisks } from './risk-findings.ts';

/** What a queue needs to filter and order a post, without its text. */
export interface Entry extends Place {
  id: string;
  author: string | undefined;
  hasMedia: boolean;
  /** The holds that no threshold changes. */
  holds: Holds;
  side: Side | undefined;
  relevanceScore: number;
  duplicateGroup: number;
  lane: Lane;
  toxicity: number;
  hate: number;
  tier: number;
  sentiment: number;
  risks: Risk[];
  watched?: string;
  worth: number;
  engagement: number;
}

type Row = Omit<Entry, 'author' | 'side' | 'hasMedia' | 'risks' | 'watched'> & {
  risks: string | null;
  author: string | null;
  side: Side | null;
  hasMedia: number;
};

const SELECT = `SELECT m.key, m.time_ms AS timeMs, p.id, author, has_media AS hasMedia, quality_holds AS holds,
  relevance AS relevanceScore, side, copy_group AS duplicateGroup, lane, toxicity, hate, tier, sentiment, risks, worth, engagement`;

const PAGE = `${SELECT} FROM match_posts m CROSS JOIN scores USING (key) CROSS JOIN posts p USING (key)
  WHERE match = ? AND relevance IS NOT NULL AND (m.time_ms, m.key) > (?, ?) ORDER BY m.time_ms, m.key LIMIT 500`;

// The key comes first, so that a post of another match costs one look-up.
const BY_KEYS = `${SELECT} FROM json_each(+?) keys
  CROSS JOIN match_posts m INDEXED BY match_posts_by_post ON m.key = keys.value AND match = +?
  CROSS JOIN scores s ON s.key = m.key CROSS JOIN posts p ON p.key = m.key WHERE relevance IS NOT NULL`;

function fromRow(row: Row): Entry {
  const { risks, watched } = unpackRisks(row.risks);
  return {
    key: row.key,
    timeMs: row.timeMs,
    id: row.id,
    author: row.author ?? undefined,
    hasMedia: row.hasMedia === 1,
    holds: row.holds | relevanceHolds(row.relevanceScore),
    relevanceScore: row.relevanceScore,
    side: Side.options.find((side) => side === row.side),
    duplicateGroup: row.duplicateGroup,
    lane: row.lane === 'full' ? 'full' : 'fast',
    toxicity: row.toxicity,
    hate: row.hate,
    tier: row.tier,
    sentiment: row.sentiment,
    risks,
    watched,
    worth: row.worth,
    engagement: row.engagement,
  };
}

/** Those of the posts that are in the match, and are scored and judged. */
export const readEntries = (db: Database, matchId: number, keys: readonly number[]): Entry[] =>
  db.all<Row>(BY_KEYS, JSON.stringify(keys), matchId).map(fromRow);

export const readEntry = (db: Database, matchId: number, key: number): Entry | undefined =>
  readEntries(db, matchId, [key])[0];

/** The next page of a match's scored and judged posts, in time order. */
export const readEntriesAfter = (db: Database, matchId: number, { timeMs, key }: Place): Entry[] =>
  db.all<Row>(PAGE, matchId, timeMs, key).map(fromRow);
