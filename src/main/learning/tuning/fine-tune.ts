import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../base/errors.ts';
import { evenParts } from '../../base/even-parts.ts';
import { type Random, seededRandom } from '../../base/random.ts';
import { Optimiser } from '../../ml/nn/optimiser.ts';
import { type Parameters, parametersOf, restore, snapshot } from '../../ml/nn/parameter.ts';
import { descend, type DescentState } from '../training/descend.ts';
import type { LossMeter } from '../training/loss-meter.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { Sides } from './example.ts';
import { byLength, planEpochs, type Planned } from './plan.ts';
import type { TuningSettings } from './settings.ts';

const CHECKPOINT_MS = 60_000;
const MOST_WARM_UP_STEPS = 100;
const VALIDATION_BATCH = 128;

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

export interface FineTuning {
  settings: Pick<TuningSettings, 'epochs' | 'batchSize' | 'learningRate' | 'headLearningRate' | 'weightDecay'>;
  seed: number;
  checkpoint?: Checkpoint;
  signal?: AbortSignal;
  onProgress?(progress: TuningProgress): void;
}

/** AdamW, at a rate that falls in a line to zero. It leaves the model as it was after its best epoch. */
export async function fineTune<Item extends Planned>(
  model: Tunable<Item>,
  { train, validation }: Sides<Item>,
  { settings, seed, checkpoint, signal, onProgress }: FineTuning,
) {
  const { weightDecay } = settings;
  const parameters = parametersOf({ encoder: model.encoder, head: model.head });
  const optimisers = [
    new Optimiser(model.encoder.parameters, { learningRate: settings.learningRate, weightDecay }),
    new Optimiser(model.head.parameters, { learningRate: settings.headLearningRate, weightDecay }),
  ];
  const plan = planEpochs(train, settings, seededRandom(seed)).filter((batches) => batches.length > 0);
  const steps = plan.flat().length;
  const resumed = checkpoint?.read();
  if (resumed) restore(parameters, resumed.tensors);
  const state: DescentState = resumed ?? { step: 0, curve: [] };
  const save = () => checkpoint?.write({ ...state, tensors: snapshot(parameters) });
  const warmUp = Math.min(MOST_WARM_UP_STEPS, Math.ceil(steps / 20));
  const start = { step: state.step, ms: performance.now() };
  let savedMs = start.ms;

  const result = await descend<Item[]>(
    {
      name: 'encoder',
      parameters,
      optimisers,
      epochs: plan.length,
      batchesOf: (epoch) => plan[epoch]!,
      async beforeBatch({ epoch }) {
        const done = state.step - start.step;
        const secondsLeft = done ? ((performance.now() - start.ms) / 1000 / done) * (steps - state.step) : undefined;
        onProgress?.({ message: `epoch ${epoch + 1} of ${plan.length}`, share: state.step / steps, secondsLeft });
        await setImmediate();
        if (signal?.aborted || performance.now() - savedMs > CHECKPOINT_MS) {
          save();
          savedMs = performance.now();
        }
        signal?.throwIfAborted();
      },
      learn: (batch, meter) => model.run(batch, meter, seededRandom(seed + state.step)),
      // Adam's averages start afresh on resuming, so the rate warms up again.
      rateAt: () => Math.min(1, (state.step - start.step + 1) / warmUp) * (1 - state.step / steps),
      async validate(meter) {
        for (const batch of evenParts(byLength(validation), VALIDATION_BATCH)) await model.run(batch, meter);
        onProgress?.({ message: `epoch ${state.curve.length + 1}: validation loss ${meter.mean.toFixed(4)}` });
      },
    },
    state,
  );
  if (!state.best) throw new InputError('Settings for tuning: emphasis leaves no rows to tune on');
  save();
  return result;
}
