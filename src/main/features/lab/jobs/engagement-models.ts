import { InputError } from '../../../base/errors.ts';
import { logLikesOf } from '../../../learning/engagement/levels.ts';
import { cleanRows } from '../../../learning/engagement/clean-rows.ts';
import { hasLikes, loadRows } from '../../../learning/engagement/rows.ts';
import { embedded } from '../../../learning/engagement/samples.ts';
import { trainPublishedModels } from '../../../learning/published/train-published.ts';
import { EmbeddingCache } from '../../../learning/training/embedding-cache.ts';
import { splitOf, splitRows } from '../../../learning/training/split.ts';
import { loadModels } from '../../../stages/active-models.ts';
import type { JobContext, JobResult } from './run-job.ts';

/** As in the thesis. One match has too few rows for the default. */
const EPOCHS = 12;
const FEWEST_POSTS = 200;

/** Trains the five published models on one split of the data, and measures each on its test rows. */
export async function compareEngagementModels({ home, data, report, openEncoder }: JobContext): Promise<JobResult> {
  const steps = { data, count() {}, progress: async (message: string, share?: number) => report(message, share) };
  // As one general collection, so that each model trains from nothing in a single stage.
  const rows = cleanRows(await loadRows(steps), steps)
    .filter(hasLikes)
    .map((row) => ({ ...row, collection: 'all' }));
  if (rows.length < FEWEST_POSTS) {
    throw new InputError(
      `The five models need ${FEWEST_POSTS} posts with like counts, and this data has ${rows.length}.`,
    );
  }
  const encoder = new EmbeddingCache(await openEncoder(loadModels(home).encoder));
  const samples = splitRows(await embedded(rows, { ...steps, encoder }), ({ post }) => splitOf(post.id));
  const truth = samples.test.map(logLikesOf);
  if (new Set(truth).size < 2) throw new InputError('The held-out posts all have the same like count.');

  const models = await trainPublishedModels(samples, steps, EPOCHS);
  return { notes: [], engagement: { trainingRows: samples.train.length, testRows: truth.length, models } };
}
