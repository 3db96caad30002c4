import { type Random, shuffled } from '../../base/random.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import { parametersOf } from '../../ml/nn/parameter.ts';
import type { Network } from '../../stages/engagement/network.ts';
import type { EngagementSettings } from '../../stages/engagement/settings.ts';
import { fit } from '../training/fit.ts';
import type { StepContext } from '../training/task.ts';
import { labelOf, type Levels, meanOf } from './levels.ts';
import { isMatch } from './rows.ts';
import { masked, type Sample, withRecords } from './samples.ts';

const SAMPLES_A_PASS = 256;
const SAMPLES_TO_LEVEL = 2000;
const POSTS_TO_DISTIL = 40_000;

export type TrainerContext = Pick<StepContext<EngagementSettings>, 'settings' | 'random' | 'progress'>;
export type Samples = Record<'train' | 'validation', readonly Sample[]>;

export interface Stage {
  name: string;
  epochs: number;
  /** The share of the learning rates that it starts at. */
  rate: number;
  /** Leaves alone the layers that read words and embeddings, and the statistics of batch normalisation. */
  keepText?: boolean;
  examples(): readonly Sample[];
  validation: readonly Sample[];
}

export function predictAll(network: Network, samples: readonly Sample[]): number[] {
  const predictions: number[] = [];
  for (let start = 0; start < samples.length; start += SAMPLES_A_PASS) {
    const { data, rows } = network.predict(samples.slice(start, start + SAMPLES_A_PASS));
    predictions.push(...data.subarray(0, rows));
  }
  return predictions;
}

/** Sends the gradient of half the squared errors back through the network, and returns their sum of squares. */
function backward(network: Network, errors: number[], keepText?: boolean): number {
  const dPredictions = new Matrix(1).resize(errors.length);
  dPredictions.data.set(errors);
  network.backward(dPredictions, keepText);
  return errors.reduce((sum, error) => sum + error * error, 0);
}

/**
 * A training post shows its hashed words or its embeddings, never both, and serving reads their weighted mean. Each knows
 * the training rows too well, the embeddings because the encoder was tuned on them, and together they would learn those
 * by heart.
 */
const turnOf = (embeddingShare: number, random: Random) =>
  random() < embeddingShare
    ? { words: 0, embeddings: 1 / embeddingShare }
    : { words: 1 / (1 - embeddingShare), embeddings: 0 };

/** Fits a network to the likes. Its validation loss is the mean over the collections whose level is served. */
export function fitLikes(network: Network, levels: Levels, stage: Stage, context: TrainerContext) {
  const { settings, random } = context;
  const takesTurns = network.embeddingSize && settings.features === 'all' && settings.embeddingShare > 0;
  const anchored = stage.validation.filter(({ collection }) => levels.anchors.has(collection));
  const judged = Map.groupBy(anchored.length > 0 ? anchored : stage.validation, ({ collection }) => collection);
  const errorOf = (sample: Sample, prediction: number) => prediction + levels.offsetOf(sample) - labelOf(sample);
  const lossOn = (samples: Sample[]) =>
    meanOf(predictAll(network, samples).map((value, i) => errorOf(samples[i]!, value) ** 2));
  function errorsOn(batch: Sample[]): number[] {
    const { data } = network.forward(batch, stage.keepText ? undefined : random);
    return batch.map((sample, row) => errorOf(sample, data[row]!));
  }
  // Descent would take thousands of steps to reach another source's level.
  network.level.data[0]! -= meanOf(errorsOn(shuffled(stage.examples(), random).slice(0, SAMPLES_TO_LEVEL)));
  return fit(
    {
      name: stage.name,
      parameters: parametersOf({ network, levels }),
      settings: { ...settings, epochs: stage.epochs },
      schedule: (share) => stage.rate * (1 - share),
      examples: stage.examples,
      learn(samples) {
        const batch = samples.map((sample) => masked(sample, settings.masking, random));
        if (takesTurns) for (const sample of batch) sample.gains = turnOf(settings.embeddingShare, random);
        const errors = errorsOn(batch);
        batch.forEach((sample, row) => levels.accumulate(sample, errors[row]!));
        return backward(network, errors, stage.keepText);
      },
      validate: () => meanOf([...judged.values()].map(lossOn)),
    },
    context,
  );
}

/** Fits the fast lane to the full lane's predictions, so that both put the same posts first. It needs no likes. */
export function distil(full: Network, fast: Network, data: Samples, context: TrainerContext) {
  const { settings, random } = context;
  const { match = [], other = [] } = Object.groupBy(withRecords(data.train), (sample) =>
    isMatch(sample) ? 'match' : 'other',
  );
  const targets = predictAll(full, data.validation);
  return fit(
    {
      name: 'fast lane',
      parameters: fast.parameters,
      settings: { ...settings, epochs: settings.fastEpochs },
      schedule: (share) => (1 - share) / 2,
      examples: () => [match, other].flatMap((samples) => shuffled(samples, random).slice(0, POSTS_TO_DISTIL)),
      learn(samples) {
        const batch = samples.map((sample) => masked(sample, settings.masking, random));
        const [wanted, given] = [full.forward(batch).data, fast.forward(batch, random).data];
        return backward(
          fast,
          batch.map((_, row) => given[row]! - wanted[row]!),
        );
      },
      validate: () => meanOf(predictAll(fast, data.validation).map((value, i) => (value - targets[i]!) ** 2)),
    },
    context,
  );
}
