import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { baseOf } from '../../ml/encoder/carried-encoder.ts';
import { EncoderPool } from '../../ml/encoder/encoder-pool.ts';
import { DEFAULT_ENCODER } from '../../ml/encoder/encoder.ts';
import { encoderEnvironment } from '../../ml/encoder/environment.ts';
import { activeFolders, ownFolder, shippedFolder } from '../../ml/model-files/catalogue.ts';
import { isOutdated, type Manifest, ModelKind, TaskName } from '../../ml/model-files/manifest.ts';
import { readManifest, type StoredModel, writeModel } from '../../ml/model-files/model-folder.ts';
import { keepModel } from '../../stages/activation.ts';
import { engagementTask } from '../engagement/task.ts';
import { moderationTask } from '../moderation/task.ts';
import { risksTask } from '../risks/task.ts';
import { sentimentTask } from '../sentiment/task.ts';
import { EmbeddingCache } from './embedding-cache.ts';
import { type RunOptions, runSteps, settingsToTry } from './run-steps.ts';
import type { TrainingSettings } from './settings.ts';
import { NothingToTrainError } from './step-store.ts';
import { STEPS, type Task } from './task.ts';

const TASKS: Record<ModelKind, Task> = {
  engagement: engagementTask,
  moderation: moderationTask,
  sentiment: sentimentTask,
  risks: risksTask,
};

export interface TrainOptions extends Pick<RunOptions, 'steps' | 'seed' | 'signal' | 'onProgress'> {
  home: string;
  /** A file or folder. Only the `load` step reads it. */
  data?: string;
  /** By default, each task but `risks` that the data has enough labels for. */
  tasks?: readonly ModelKind[];
  settings?: TrainingSettings;
  /** A hub name or folder. By default, that of the active models. */
  encoder?: string;
  /** Start from the active weights. */
  continue?: boolean;
  /** Where to write a folder for each task, in place of keeping the models among the user's own. */
  out?: string;
  /** Where the steps' outputs are kept. */
  work?: string;
  onWarning?(message: string): void;
}

export interface TrainedModel {
  /** What `activateModels` takes. Absent for a model written to `out`. */
  name?: string;
  folder: string;
  manifest: Manifest;
}

/** Checked before any training, so that a mistake in the last task's settings wastes no work. */
export function checkSettings(settings: TrainingSettings = {}, tasks: readonly ModelKind[] = ModelKind.options) {
  for (const task of tasks) settingsToTry(TASKS[task], settings[task]);
}

/**
 * Trains each task in turn, and writes the models once all have finished. It activates none of them. The work is heavy,
 * so a desk runs it in a process of its own.
 */
export async function trainModels(options: TrainOptions): Promise<TrainedModel[]> {
  const { home, data = '', out, work = join(home, 'training'), steps = STEPS } = options;
  if (steps[0] === 'load' && !existsSync(data)) throw new InputError(`${data}: no such file or folder`);
  checkSettings(options.settings, options.tasks);
  const active = activeFolders(home);
  /** The folder of the model to continue from or compare with. None if that model was trained on another encoder. */
  function serving(task: ModelKind) {
    const isReplaced = isOutdated(readManifest(active[task]));
    const folder = isReplaced ? shippedFolder(task, source) : active[task];
    return (isReplaced || task === 'risks') && activeEncoder(folder) !== source ? undefined : folder;
  }
  const source = options.encoder ?? activeEncoder(active.moderation);
  // TOUCHLINE_ENCODER names a local copy of the active encoder's base, and of no other.
  const { folder: copy, provider } = encoderEnvironment();
  const isCopied = copy && (await baseOf(source)) === (await baseOf(activeEncoder(active.moderation)));
  using pool = new EncoderPool({ source, provider, folder: isCopied ? copy : undefined });
  const encoder = new EmbeddingCache(explained(pool, source));
  const finished: StoredModel[] = [];
  const passedOver: string[] = [];
  try {
    for (const task of options.tasks ?? TaskName.options) {
      try {
        const model = await runSteps(TASKS[task], {
          ...options,
          data,
          encoder,
          work: join(work, task),
          settings: options.settings?.[task],
          startFrom: options.continue ? serving(task) : undefined,
          compareWith: out === undefined ? serving(task) : undefined,
        });
        if (model) finished.push(model);
      } catch (error) {
        if (!(error instanceof NothingToTrainError) || options.tasks) throw error;
        passedOver.push(error.message);
      }
    }
  } finally {
    encoder.close();
  }
  if (passedOver.length === TaskName.options.length) throw new InputError(passedOver.join('; '));
  for (const message of passedOver) options.onWarning?.(message);

  return finished.map((model) => {
    const { manifest } = model;
    if (out === undefined) {
      const name = keepModel(home, model);
      return { name, folder: ownFolder(home, name), manifest };
    }
    writeModel(join(out, manifest.task), model);
    return { folder: join(out, manifest.task), manifest };
  });
}

/** There is no folder while the shipped models are being rebuilt from nothing. */
const activeEncoder = (folder: string) => (existsSync(folder) ? readManifest(folder).encoder.source : DEFAULT_ENCODER);

/** The pool, but saying why if it could not start. The steps before `batch` run without it. */
const explained = (pool: EncoderPool, source: string) => ({
  source,
  async embed(texts: readonly string[]) {
    await pool.available;
    if (pool.status.state === 'unavailable') throw new InputError(pool.status.reason);
    return pool.embed(texts);
  },
});
