import type { Stops } from '../../../../shared/lab-training.ts';
import { seededRandom, shuffled } from '../../../base/random.ts';
import { builtInExamples, stopsOn } from '../../../learning/evaluation/stops.ts';
import { foldersOf } from '../../../ml/model-files/catalogue.ts';
import { Scorer } from '../../../ranking/scorer.ts';
import { selectModels } from '../../../stages/activation.ts';
import { loadModels, loadModelsFrom } from '../../../stages/active-models.ts';
import type { Models } from '../../../stages/models.ts';
import { TermList } from '../../../stages/terms/term-list.ts';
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
