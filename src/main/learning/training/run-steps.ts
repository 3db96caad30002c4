import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { FEWEST_ROWS } from '../../../shared/models.ts';
import { seededRandom } from '../../base/random.ts';
import { checkEncoderFit } from '../../ml/model-files/encoder-fit.ts';
import type { Manifest, ModelKind } from '../../ml/model-files/manifest.ts';
import { readManifest, readModel, type StoredModel, writeModel } from '../../ml/model-files/model-folder.ts';
import type { EmbeddingCache } from './embedding-cache.ts';
import { bestOf, gridPoints } from './grid.ts';
import { parseSettings, type TaskSettings } from './settings.ts';
import { NothingToTrainError, type StepOutput, StepStore } from './step-store.ts';
import { type Step, type StepContext, STEPS, type Task } from './task.ts';

export const DEFAULT_SEED = 1;

export interface TrainingProgress {
  task: ModelKind;
  step: Step;
  message: string;
  /** How much of what `message` names is done. */
  share?: number;
}

export interface RunOptions {
  data: string;
  /** Where the steps' outputs are kept. */
  work: string;
  encoder: EmbeddingCache;
  /** Consecutive steps; all by default. */
  steps?: readonly Step[];
  settings?: TaskSettings;
  seed?: number;
  /** The folder of a model to continue from. */
  startFrom?: string;
  /** The folder of a model to measure on the same test rows. */
  compareWith?: string;
  /** The caller wants the rows alone, so `batch` embeds nothing. */
  isRowsOnly?: boolean;
  signal?: AbortSignal;
  onProgress?(progress: TrainingProgress): void;
}

/** The task's settings at each point of their grid, or an `InputError`. */
export const settingsToTry = (task: Task, { grid = {}, ...chosen }: TaskSettings = {}) =>
  gridPoints(grid).map((point) => ({
    point,
    settings: parseSettings(task.settings, { ...chosen, ...point }, `Settings for ${task.name}`),
  }));

/** Runs the steps, each from the output of the one before. If they reach `evaluate`, returns the finished model. */
export async function runSteps(task: Task, options: RunOptions): Promise<StoredModel | undefined> {
  const { steps = STEPS, seed = DEFAULT_SEED, encoder, startFrom } = options;
  const parent = startFrom === undefined ? undefined : readManifest(startFrom);
  const points = settingsToTry(task, { ...parent?.settings, ...options.settings });
  if (parent) await checkEncoderFit(parent, encoder);
  const store = new StepStore(options.work);
  const first = STEPS.indexOf(steps[0]!);
  if (first === 0) store.clear();
  // Both `train` and `evaluate` read what `batch` made.
  let { result, counts }: StepOutput =
    first === 0 ? { result: [], counts: {} } : store.read(STEPS[Math.min(first - 1, STEPS.indexOf('batch'))]!);

  const contextOf = (step: Step, settings = points[0]!.settings, prefix = ''): StepContext<unknown> => ({
    data: options.data,
    settings,
    encoder,
    startFrom,
    isRowsOnly: options.isRowsOnly,
    random: seededRandom(seed),
    count(name, rows) {
      const ofStep = (counts[step] ??= {});
      ofStep[name] = (ofStep[name] ?? 0) + rows;
    },
    async progress(message, share) {
      options.onProgress?.({ task: task.name, step, message: prefix + message, share });
      await setImmediate();
      options.signal?.throwIfAborted();
    },
  });

  async function train(): Promise<StoredModel> {
    const { tensors, ...described } = await bestOf(points, (settings, prefix) =>
      task.train(result, contextOf('train', settings, prefix)),
    );
    const digest = Object.values(tensors).reduce((sum, { data }) => sum.update(data), createHash('sha256'));
    const [probe] = await encoder.embed(['']);
    const manifest: Manifest = {
      task: task.name,
      id: digest.digest('hex').slice(0, 10),
      trainedAt: new Date().toISOString(),
      encoder: { source: encoder.source, size: probe!.length },
      seed,
      continuedFrom: parent?.id,
      figures: {},
      data: counts,
      ...described,
    };
    return { manifest, tensors };
  }

  for (const step of steps) {
    const context = contextOf(step);
    await context.progress('started');
    if (step === 'evaluate') return evaluate(task, store.require('train'), result, context, options.compareWith);
    if (step === 'train') writeModel(store.pathOf('train'), await train());
    else store.write(step, { result: (result = await prepare(task, step, result, context)), counts });
  }
  return undefined;
}

async function prepare(task: Task, step: Step, input: unknown, context: StepContext<unknown>) {
  if (step === 'batch') return task.batch(input as ReturnType<Task['split']>, context);
  if (step === 'preprocess') return task.preprocess(input as unknown[], context);
  if (step === 'load') {
    const rows = await task.load(context);
    if (rows.length === 0) throw new NothingToTrainError(`${context.data} holds no labels for ${task.name}`);
    return rows;
  }
  const splits = task.split(input as unknown[], context);
  for (const side of ['train', 'validation', 'test'] as const) {
    const { length } = splits[side];
    const needed = FEWEST_ROWS[side === 'train' ? side : 'heldOut'];
    context.count(side, length);
    if (length < needed) {
      throw new NothingToTrainError(
        `Too few rows for ${task.name}: the ${side} split has ${length} and needs ${needed}`,
      );
    }
  }
  return splits;
}

async function evaluate(task: Task, folder: string, batches: unknown, context: StepContext<unknown>, rival?: string) {
  async function measured(at: string): Promise<StoredModel> {
    const model = readModel(at);
    await checkEncoderFit(model.manifest, context.encoder);
    const figures = Object.entries(await task.evaluate({ ...model, folder: at }, batches, context));
    const rounded = figures.flatMap(([name, value]) =>
      Number.isFinite(value) ? [[name, Number(value.toFixed(4))]] : [],
    );
    return { ...model, manifest: { ...model.manifest, figures: Object.fromEntries(rounded) } };
  }
  const model = await measured(folder);
  if (rival && isDeepStrictEqual(readManifest(rival).encoder, model.manifest.encoder)) {
    const { id, figures } = (await measured(rival)).manifest;
    model.manifest.comparedWith = { id, figures };
  }
  return model;
}
