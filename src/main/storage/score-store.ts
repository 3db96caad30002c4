import type { Post } from '../../shared/post.ts';
import type { RiskFindings } from '../../shared/risks.ts';
import type { Scores } from '../../shared/scores.ts';
import { qualityHolds } from '../ranking/holds.ts';
import type { Database } from './database.ts';
import { type Explanation, packExplanation, unpackExplanation } from './explanation.ts';
import { packRisks, unpackRisks } from './risk-findings.ts';

type Row = Omit<Scores, 'attention' | keyof Explanation | keyof RiskFindings> &
  Scores['attention'] & { model: string; explanation: Uint8Array | null; risks: string | null };

/** A post's scores as the table's columns, from `lane` on. */
export type ScoreRow = unknown[];

export function scoreRow(post: Post, scores: Scores): ScoreRow {
  const { lane, toxicity, hate, tier, sentiment, engagement, worth } = scores;
  const { text, categorical, numerical } = scores.attention;
  const [holds, explanation, risks] = [qualityHolds(post, scores), packExplanation(scores), packRisks(scores)];
  return [
    lane,
    holds,
    toxicity,
    hate,
    tier,
    sentiment,
    engagement,
    text,
    categorical,
    numerical,
    worth,
    explanation,
    risks,
  ];
}

/** Stores a post's scores with the model that made them, and takes it off the work list. */
export function saveScoreRow(db: Database, key: number, row: ScoreRow, model: string) {
  db.run('INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', key, model, row);
  db.run('DELETE FROM unscored WHERE key = ?', key);
}

export const saveScores = (db: Database, { key, post }: { key: number; post: Post }, scores: Scores, model: string) =>
  saveScoreRow(db, key, scoreRow(post, scores), model);

export function readScores(db: Database, key: number): (Scores & { model: string }) | undefined {
  const row = db.get<Row>(
    `SELECT model, lane, toxicity, hate, tier, sentiment, engagement, worth, explanation, risks, attention_text AS text,
       attention_categorical AS categorical, attention_numerical AS numerical FROM scores WHERE key = ?`,
    key,
  );
  if (!row) return undefined;
  const { text, categorical, numerical, explanation, risks, ...scores } = row;
  return {
    ...scores,
    ...unpackExplanation(explanation),
    ...unpackRisks(risks),
    attention: { text, categorical, numerical },
  };
}
