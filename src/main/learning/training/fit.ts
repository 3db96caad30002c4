import { evenParts } from '../../base/even-parts.ts';
import { shuffled } from '../../base/random.ts';
import type { EpochLoss } from '../../ml/model-files/manifest.ts';
import { Optimiser, type OptimiserSettings } from '../../ml/nn/optimiser.ts';
import type { Parameters } from '../../ml/nn/parameter.ts';
import { descend, type Position } from './descend.ts';
import type { StepContext } from './task.ts';

const BATCHES_A_REPORT = 32;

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

/** `descend` on shuffled batches, with one optimiser and no checkpoints. */
export async function fit<Example>(
  fitting: Fitting<Example>,
  { random, progress }: Pick<StepContext<unknown>, 'random' | 'progress'>,
): Promise<{ curve: EpochLoss[]; validationLoss: number }> {
  const { name, parameters, settings, schedule = (share) => 1 - share } = fitting;
  const { epochs, batchSize } = settings;
  const shareAt = ({ epoch, batch, batches }: Position) => (epoch + batch / batches) / epochs;
  const { curve, validationLoss } = await descend<Example[]>({
    name,
    parameters,
    optimisers: [new Optimiser(parameters, settings)],
    epochs,
    // Batches of one size: a last one of a few rows would upset batch normalisation.
    batchesOf: () => evenParts(shuffled(fitting.examples(), random), batchSize),
    async beforeBatch(position) {
      if (position.batch % BATCHES_A_REPORT > 0) return;
      await progress(`${name}, epoch ${position.epoch + 1} of ${epochs}`, shareAt(position));
    },
    learn: (batch, meter) => meter.add('loss', fitting.learn(batch), batch.length),
    rateAt: (position) => schedule(shareAt(position)),
    validate: (meter) => meter.add('loss', fitting.validate()),
  });
  return { curve, validationLoss };
}
