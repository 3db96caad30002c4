import type { Stops } from '../../../shared/lab-training.ts';
import { builtInExamples, stopsOn } from '../../evaluation/stops.ts';
import { selectModels } from '../../models/activation.ts';
import { loadModels, loadModelsFrom } from '../../models/active-models.ts';
import { foldersOf } from '../../models/catalogue.ts';
import { TermList } from '../../moderation/term-list.ts';
import { seededRandom, shuffled } from '../../nn/random.ts';
import type { Models } from '../../pipeline/models.ts';
import { Scorer } from '../../pipeline/scorer.ts';
import { moderationSets } from './label-sets.ts';
import type { JobContext } from './run-job.ts';

const MOST_ROWS = 2000;

/** Under the active models and the new ones. A desk's held-out labels may be few, so there is a second set. */
export async function checkModerator(names: string[], context: JobContext): Promise<Stops[]> {
  const { home, data, thresholds, terms, report, openEncoder } = context;
  report('Comparing the old and new moderators');
  const moderationBy = async (models: Models) => ({
    scorer: new Scorer({ models, terms: new TermList(terms) }),
    encoder: await openEncoder(models.encoder),
  });
  const before = await moderationBy(loadModels(home));
  const after = await moderationBy(loadModelsFrom(foldersOf(home, selectModels(home, names))));
  const rows = shuffled((await moderationSets(data)).heldOut, seededRandom(1)).slice(0, MOST_ROWS);
  const sets = [{ name: 'The held-out labels', rows }, builtInExamples()];
  return Promise.all(sets.map((set) => stopsOn(set, before, after, thresholds)));
}
