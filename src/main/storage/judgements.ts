import type { Relevance, Side } from '../../shared/match.ts';
import type { Database } from './database.ts';
import type { Place } from './match-store.ts';

/** What a match's judge has found of one of its posts. */
interface Judgement {
  relevance: Relevance;
  /** The key of the first of its near-duplicates. */
  duplicateGroup: number;
}

export function saveJudgement(db: Database, matchId: number, { timeMs, key }: Place, judgement: Judgement) {
  const { relevance, duplicateGroup } = judgement;
  db.run(
    `UPDATE match_posts SET relevance = ?, evidence = ?, side = ?, copy_group = ?
     WHERE match = ? AND time_ms = ? AND key = ?`,
    [relevance.score, JSON.stringify(relevance.evidence), relevance.side ?? null, duplicateGroup],
    [matchId, timeMs, key],
  );
}

/** Absent unless the post is in the match, and has been judged. */
export function readRelevance(db: Database, matchId: number, { timeMs, key }: Place): Relevance | undefined {
  const row = db.get<{ score: number; evidence: string; side: Side | null }>(
    `SELECT relevance AS score, evidence, side FROM match_posts
     WHERE match = ? AND time_ms = ? AND key = ? AND relevance IS NOT NULL`,
    [matchId, timeMs, key],
  );
  return row && { score: row.score, evidence: JSON.parse(row.evidence), side: row.side ?? undefined };
}
