import { InputError } from '../../base/errors.ts';
import { shuffled } from '../../base/random.ts';
import type { EpochLoss } from '../../ml/model-files/manifest.ts';
import { Optimiser, type OptimiserSettings } from '../../ml/nn/optimiser.ts';
import { type Parameters, restore, snapshot } from '../../ml/nn/parameter.ts';
import type { StepContext } from './task.ts';

const BATCHES_A_REPORT = 32;
/** A loss this many times the first batch's will not come back. */
const DIVERGED = 1000;

export class DivergedError extends InputError {}

export interface Fitting<Example> {
  /** For progress, such as "full lane". */
  name: string;
  parameters: Parameters;
  settings: OptimiserSettings & { epochs: number; batchSize: number };
  /** An epoch's examples, in any order. */
  examples(): readonly Example[];
  /** Runs a batch forward and backward, and returns its summed loss. */
  learn(batch: Example[]): number;
  /** The mean loss on the validation rows. */
  validate(): number;
  /** Scales the rates, given the share of the run that is done. By default they fall in a line to zero. */
  schedule?(share: number): number;
}

/** Minibatch descent. It leaves the parameters as they were after the epoch with the lowest validation loss. */
export async function fit<Example>(
  fitting: Fitting<Example>,
  { random, progress }: Pick<StepContext<unknown>, 'random' | 'progress'>,
): Promise<{ curve: EpochLoss[]; validationLoss: number }> {
  const { name, parameters, settings, schedule = (share) => 1 - share } = fitting;
  const optimiser = new Optimiser(parameters, settings);
  const curve: EpochLoss[] = [];
  let best = { loss: Infinity, tensors: {} };
  let limit: number | undefined;

  function checked(loss: number): number {
    if (loss <= (limit ??= DIVERGED * (loss + 1)) && Number.isFinite(loss)) return loss;
    throw new DivergedError(`The loss of the ${name} diverged in epoch ${curve.length + 1}: lower learningRate`);
  }

  for (let epoch = 0; epoch < settings.epochs; epoch++) {
    const examples = shuffled(fitting.examples(), random);
    // Batches of one size: a last one of a few rows would upset batch normalisation.
    const batches = Math.ceil(examples.length / settings.batchSize);
    const edge = (batch: number) => Math.floor((batch * examples.length) / batches);
    let total = 0;
    for (let b = 0; b < batches; b++) {
      const share = (epoch + b / batches) / settings.epochs;
      if (b % BATCHES_A_REPORT === 0) await progress(`${name}, epoch ${epoch + 1} of ${settings.epochs}`, share);
      const batch = examples.slice(edge(b), edge(b + 1));
      total += checked(fitting.learn(batch) / batch.length) * batch.length;
      optimiser.step(schedule(share));
    }
    const validation = checked(fitting.validate());
    curve.push({ training: Number((total / examples.length).toFixed(5)), validation: Number(validation.toFixed(5)) });
    if (validation < best.loss) best = { loss: validation, tensors: snapshot(parameters) };
  }
  restore(parameters, best.tensors);
  return { curve, validationLoss: best.loss };
}
