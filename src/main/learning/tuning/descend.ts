import { setImmediate } from 'node:timers/promises';
import { evenParts } from '../../base/even-parts.ts';
import { type Random, seededRandom } from '../../base/random.ts';
import { Optimiser } from '../../ml/nn/optimiser.ts';
import { type Parameters, parametersOf, restore, snapshot } from '../../ml/nn/parameter.ts';
import { DivergedError } from '../training/fit.ts';
import type { Checkpoint, RunState } from './checkpoint.ts';
import type { Sides } from './example.ts';
import { LossMeter } from './loss-meter.ts';
import { byLength, planEpochs, type Planned } from './plan.ts';
import type { TuningSettings } from './settings.ts';

const CHECKPOINT_MS = 60_000;
const MOST_WARM_UP_STEPS = 100;
const VALIDATION_BATCH = 128;
/** A batch's mean loss this high will not come back. */
const DIVERGED = 1000;

/** An encoder and the head above it. */
export interface Tunable<Item> {
  encoder: { parameters: Parameters };
  head: { parameters: Parameters };
  /** Adds a batch's losses to the meter, and in training its gradients to the parameters'. */
  run(batch: Item[], meter: LossMeter, training?: Random): Promise<void>;
}

export interface TuningProgress {
  message: string;
  /** How much is done of the whole run, or of what `message` names. */
  share?: number;
  secondsLeft?: number;
}

export interface Descent {
  settings: Pick<TuningSettings, 'epochs' | 'batchSize' | 'learningRate' | 'headLearningRate' | 'weightDecay'>;
  seed: number;
  checkpoint?: Checkpoint;
  signal?: AbortSignal;
  onProgress?(progress: TuningProgress): void;
}

/** AdamW, at a rate that falls in a line to zero. It leaves the model as it was after its best epoch. */
export async function descend<Item extends Planned>(
  model: Tunable<Item>,
  { train, validation }: Sides<Item>,
  { settings, seed, checkpoint, signal, onProgress }: Descent,
) {
  const { weightDecay, epochs } = settings;
  const parameters = parametersOf({ encoder: model.encoder, head: model.head });
  const optimisers = [
    new Optimiser(model.encoder.parameters, { learningRate: settings.learningRate, weightDecay }),
    new Optimiser(model.head.parameters, { learningRate: settings.headLearningRate, weightDecay }),
  ];
  const steps = planEpochs(train, settings, seededRandom(seed)).flatMap((batches, epoch) =>
    batches.map((batch) => ({ batch, epoch })),
  );
  const resumed = checkpoint?.read();
  if (resumed) restore(parameters, resumed.tensors);
  const state: Omit<RunState, 'tensors'> = resumed ?? { step: 0, curve: [] };
  const save = () => checkpoint?.write({ ...state, tensors: snapshot(parameters) });
  const warmUp = Math.min(MOST_WARM_UP_STEPS, Math.ceil(steps.length / 20));
  const start = { step: state.step, ms: performance.now() };
  let savedMs = start.ms;
  let training = new LossMeter();

  async function giveWay() {
    await setImmediate();
    if (signal?.aborted || performance.now() - savedMs > CHECKPOINT_MS) {
      save();
      savedMs = performance.now();
    }
    signal?.throwIfAborted();
  }

  async function endEpoch() {
    const { mean: loss, byName: losses } = await validate(model, validation);
    state.curve.push({ training: Number(training.mean.toFixed(5)), validation: Number(loss.toFixed(5)) });
    if (loss < (state.best?.loss ?? Infinity)) state.best = { loss, losses, tensors: snapshot(parameters) };
    onProgress?.({ message: `epoch ${state.curve.length}: validation loss ${loss.toFixed(4)}` });
    training = new LossMeter();
  }

  while (state.step < steps.length) {
    const { batch, epoch } = steps[state.step]!;
    const [done, share] = [state.step - start.step, state.step / steps.length];
    const secondsLeft = done ? ((performance.now() - start.ms) / 1000 / done) * (steps.length - state.step) : undefined;
    onProgress?.({ message: `epoch ${epoch + 1} of ${epochs}`, share, secondsLeft });
    await giveWay();
    await model.run(batch, training, seededRandom(seed + state.step));
    if (!(training.mean < DIVERGED))
      throw new DivergedError(`The loss diverged in epoch ${epoch + 1}: lower learningRate`);
    // Adam's averages start afresh on resuming, so the rate warms up again.
    for (const optimiser of optimisers) optimiser.step(Math.min(1, (done + 1) / warmUp) * (1 - share));
    if (steps[++state.step]?.epoch !== epoch) await endEpoch();
  }
  if (!state.best) throw new DivergedError('The validation loss diverged: lower learningRate');
  save();
  restore(parameters, state.best.tensors);
  return { curve: state.curve, validationLoss: state.best.loss, losses: state.best.losses };
}

async function validate<Item extends Planned>(model: Tunable<Item>, items: Item[]): Promise<LossMeter> {
  const meter = new LossMeter();
  for (const batch of evenParts(byLength(items), VALIDATION_BATCH)) await model.run(batch, meter);
  return meter;
}
