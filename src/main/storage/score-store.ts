import type { Post } from '../../shared/post.ts';
import type { RiskFindings } from '../../shared/risks.ts';
import type { Scores } from '../../shared/scores.ts';
import { qualityHolds } from '../ranking/holds.ts';
import type { Database } from './database.ts';
import { type Explanation, packExplanation, unpackExplanation } from './explanation.ts';
import { packRisks, unpackRisks } from './risk-findings.ts';

type Row = Omit<Scores, 'attention' | keyof Explanation | keyof RiskFindings> &
  Scores['attention'] & { model: string; explanation: Uint8Array | null; risks: string | null };

/** Stores a post's scores with the model that made them, and takes it off the work list. */
export function saveScores(db: Database, { key, post }: { key: number; post: Post }, scores: Scores, model: string) {
  const { lane, toxicity, hate, tier, sentiment, engagement, attention } = scores;
  db.run(
    'INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
    [key, model, lane, qualityHolds(post, scores), toxicity, hate, tier, sentiment, engagement],
    [
      attention.text,
      attention.categorical,
      attention.numerical,
      scores.worth,
      packExplanation(scores),
      packRisks(scores),
    ],
  );
  db.run('DELETE FROM unscored WHERE key = ?', key);
}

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
