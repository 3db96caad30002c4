import type { Variant } from '../../../../shared/contract/audience.ts';
import { seededRandom } from '../../../base/random.ts';
import type { Report } from '../../../base/work-process.ts';
import { fit } from '../../../learning/training/fit.ts';
import { bestOf } from '../../../learning/training/grid.ts';
import { restore, snapshot } from '../../../ml/nn/parameter.ts';
import { RECENT_PERIODS } from '../log/history.ts';
import type { Log, LogRules } from '../log/log.ts';
import type { Example, TrainableModel } from './choice-model.ts';
import { type Selection, type Splits, splitExamples } from './examples.ts';
import { effectsOf, figuresOn, lossOn } from './measures.ts';
import { type SavedModel, createModel, weightsOf } from './saved-model.ts';
import type { ChoiceSettings } from './settings.ts';
import { type Grid, trialsOf } from './variants.ts';

/** A small log uses smaller batches, to get this many steps an epoch. */
const FEWEST_BATCHES = 100;
const CATCH_UP = { epochs: 2, rate: 0.2 };

export interface ChoiceTraining extends LogRules, Selection {
  variant: Variant;
  seed: number;
  grid?: Grid;
}

type Run = Pick<ChoiceTraining, 'variant' | 'seed' | 'grid'> & { progress: Report };

async function fitModel(
  name: string,
  model: TrainableModel,
  settings: ChoiceSettings,
  { train, validation }: { train: Example[]; validation: Example[] },
  { variant, seed, progress }: Run,
) {
  const batchSize = Math.min(settings.batchSize, Math.ceil(train.length / FEWEST_BATCHES));
  const shownEach = train.reduce((sum, { shown }) => sum + shown.length, 0) / train.length;
  const fitted = await fit(
    {
      name,
      parameters: model.parameters,
      settings: { ...settings, batchSize },
      examples: () => train,
      learn: (batch) => (model.refresh(), model.learn(batch) / shownEach),
      validate: () => (model.refresh(), lossOn(model, validation)),
      schedule: variant === 'published' ? () => 1 : undefined,
    },
    { random: seededRandom(seed), progress: async (message, share) => progress(message, share) },
  );
  model.refresh();
  return fitted;
}

/** Trains at each point of the grid, and keeps the lowest validation loss. It never sees the test split. */
async function fitVariant(splits: Splits, topics: number, run: Run) {
  const { variant, seed } = run;
  const best = await bestOf(trialsOf(variant, run.grid), async (settings, label) => {
    const model = createModel(variant, topics, settings as ChoiceSettings, seededRandom(seed));
    const { curve, validationLoss } = await fitModel(
      `${label}${variant} model`,
      model,
      settings as ChoiceSettings,
      splits,
      run,
    );
    return { tensors: snapshot(model.parameters), validationLoss, curves: { curve }, features: [] };
  });
  const settings = best.settings as ChoiceSettings;
  const model = createModel(variant, topics, settings);
  restore(model.parameters, best.tensors);
  model.refresh();
  return { model, settings, curve: best.curves.curve!, trials: best.trials ?? [] };
}

/** Trains a variant and the baseline, and measures both on the last periods. */
export async function trainChoice(log: Log, training: ChoiceTraining, progress: Report): Promise<SavedModel> {
  const { variant, seed, periodMs, target } = training;
  const { topics } = log;
  const splits = splitExamples(log, training, seededRandom(seed));
  const run = { ...training, progress };
  const { model, settings, curve, trials } = await fitVariant(splits, topics.length, run);
  const baseline =
    variant === 'logistic'
      ? { model }
      : await fitVariant(splits, topics.length, { variant: 'logistic', seed, progress });
  const figures = { ...figuresOn(model, splits.test), baseline: figuresOn(baseline.model, splits.test) };

  // After measuring, fine-tune on all splits: the held-out periods are the most recent.
  const everything = [...splits.train, ...splits.validation, ...splits.test];
  const fineTuning = { ...settings, epochs: CATCH_UP.epochs, learningRate: CATCH_UP.rate * settings.learningRate };
  await fitModel('latest periods', model, fineTuning, { train: everything, validation: splits.test }, run);

  const weights = weightsOf(model.parameters);
  const filters = weights['filters.weight']?.data ?? [];
  const timeFilters = Array.from({ length: filters.length / RECENT_PERIODS }, (_, h) =>
    filters.slice(h * RECENT_PERIODS, (h + 1) * RECENT_PERIODS),
  );
  const effects = effectsOf(model, splits.test, topics.length);
  const trainedAt = new Date().toISOString();
  const report = { variant, trainedAt, ...figures, ...splits.counts, topics, curve, trials, timeFilters, effects };
  return { periodMs, target, seed, settings, report, weights, loggedPeriods: splits.loggedPeriods };
}
