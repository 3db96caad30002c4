import { InputError } from '../../base/errors.ts';
import type { EpochLoss } from '../../ml/model-files/manifest.ts';
import type { Tensors } from '../../ml/model-files/tensor-file.ts';
import type { Optimiser } from '../../ml/nn/optimiser.ts';
import { type Parameters, restore, snapshot } from '../../ml/nn/parameter.ts';
import { LossMeter } from './loss-meter.ts';

/** Training counts as diverged once the loss is this many times the first batch's. */
const DIVERGED = 1000;

export class DivergedError extends InputError {}

/** With the parameters, all that a checkpoint needs. */
export interface DescentState {
  /** How many batches are done. */
  step: number;
  curve: EpochLoss[];
  /** After the epoch with the lowest validation loss. */
  best?: { tensors: Tensors; loss: number; losses: Record<string, number> };
}

export interface Position {
  epoch: number;
  /** Its index among the epoch's `batches`. */
  batch: number;
  batches: number;
}

export interface Descent<Batch> {
  /** For errors, such as "full lane". */
  name: string;
  parameters: Parameters;
  optimisers: Optimiser[];
  epochs: number;
  batchesOf(epoch: number): Batch[];
  /** The place to report progress, give way and stop. */
  beforeBatch(position: Position): Promise<void>;
  /** Runs a batch forward and backward, and adds its losses to the meter. */
  learn(batch: Batch, meter: LossMeter): void | Promise<void>;
  /** Scales the optimisers' rates. */
  rateAt(position: Position): number;
  /** Adds the validation rows' losses to the meter. */
  validate(meter: LossMeter): void | Promise<void>;
}

/**
 * Minibatch descent, from `state`, which it keeps up to date. It leaves the parameters as they were after the epoch
 * with the lowest validation loss.
 */
export async function descend<Batch>(descent: Descent<Batch>, state: DescentState = { step: 0, curve: [] }) {
  const { name, parameters, optimisers, epochs } = descent;
  let limit: number | undefined;

  function check({ mean }: LossMeter) {
    if (mean <= (limit ??= DIVERGED * (mean + 1)) && Number.isFinite(mean)) return;
    throw new DivergedError(`The loss of the ${name} diverged in epoch ${state.curve.length + 1}: lower learningRate`);
  }

  for (let epoch = 0, step = 0; epoch < epochs; epoch++) {
    const batches = descent.batchesOf(epoch);
    const training = new LossMeter();
    for (const [index, batch] of batches.entries()) {
      if (step++ < state.step) continue;
      const position = { epoch, batch: index, batches: batches.length };
      await descent.beforeBatch(position);
      const meter = new LossMeter();
      await descent.learn(batch, meter);
      check(meter);
      training.add('loss', meter.total, meter.weight);
      for (const optimiser of optimisers) optimiser.step(descent.rateAt(position));
      state.step = step;
    }
    if (epoch < state.curve.length) continue;
    const validation = new LossMeter();
    await descent.validate(validation);
    check(validation);
    const { mean: loss, byName: losses } = validation;
    state.curve.push({ training: Number(training.mean.toFixed(5)), validation: Number(loss.toFixed(5)) });
    if (loss < (state.best?.loss ?? Infinity)) state.best = { loss, losses, tensors: snapshot(parameters) };
  }
  const { tensors = {}, loss = Infinity, losses = {} } = state.best ?? {};
  restore(parameters, tensors);
  return { curve: state.curve, validationLoss: loss, losses };
}
