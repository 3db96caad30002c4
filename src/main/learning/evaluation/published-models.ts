import { seededRandom } from '../../base/random.ts';
import { Architecture, EngagementSettings } from '../../stages/engagement/settings.ts';
import { predictAll } from '../engagement/descent.ts';
import { labelOf } from '../engagement/levels.ts';
import type { Sample } from '../engagement/samples.ts';
import { Trainer } from '../engagement/trainer.ts';
import { DEFAULT_SEED } from '../training/run-steps.ts';
import type { Splits } from '../training/split.ts';
import type { StepContext } from '../training/task.ts';
import { regressionFigures } from './engagement-measures.ts';

/** The thesis's features and no others, with nothing masked. */
const PUBLISHED = { features: 'published', masking: 0 };

/** Trains each of the thesis's five models from nothing, and measures it on the test rows. */
export async function trainPublishedModels(
  samples: Splits<Sample>,
  { progress }: Pick<StepContext<unknown>, 'progress'>,
  changes: Partial<EngagementSettings> = {},
) {
  const truth = samples.test.map(labelOf);
  const models = [];
  for (const name of Architecture.options) {
    const settings = EngagementSettings.parse({ ...PUBLISHED, ...changes, model: name });
    const trainer = new Trainer(samples, { settings, progress, random: seededRandom(DEFAULT_SEED) });
    const curve = await trainer.fitGeneral(`published ${name} model`);
    models.push({ name, curve, ...regressionFigures(truth, predictAll(trainer.network, samples.test)) });
  }
  return models;
}
