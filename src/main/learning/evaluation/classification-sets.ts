import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { scorePosts } from '../../ranking/score-posts.ts';
import { type Labelled, readLabels } from '../classifier/label-files.ts';
import type { EvaluationContext } from './figure.ts';

/** A labelled set by its name in the data folder, such as "moderation/football.test". Empty if it is not there. */
export async function readSet<Row extends Labelled>(
  { data }: EvaluationContext,
  name: string,
  label: string,
  schema: z.ZodType<Row>,
) {
  const path = [`${name}.jsonl.gz`, `${name}.jsonl`].map((file) => join(data, file)).find(existsSync);
  return path ? (await readLabels(path, label, schema)).rows : [];
}

/** Scores rows as posts, through the code that ships and under default thresholds, on each lane. */
export async function scoreRows(rows: readonly { text: string }[], { models, encoder }: EvaluationContext) {
  const posts = rows.map(({ text }, index) => ({ id: String(index), text }));
  return { full: await scorePosts(posts, { models, encoder }), fast: await scorePosts(posts, { models }) };
}
