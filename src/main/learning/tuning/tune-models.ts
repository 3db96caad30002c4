import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { RECORDS } from '../../ml/bert/tuned-encoder.ts';
import { ModelKind, TaskName } from '../../ml/model-files/manifest.ts';
import type { TrainingSettings } from '../training/settings.ts';
import { checkSettings, trainModels } from '../training/train-models.ts';
import { tuneEncoder, type TuneOptions } from './tune-encoder.ts';

export interface TuneModelsOptions extends TuneOptions {
  /** For the heads, as `train` takes them. */
  headSettings?: TrainingSettings;
  /** Where to write the encoder and the heads, laid out as models/ is. */
  out?: string;
}

/** Tunes the encoder, then trains the heads on it, as they must share one. It activates nothing. */
export async function tuneModels(options: TuneModelsOptions) {
  const { home, data, work, seed, out, signal, onProgress } = options;
  checkSettings(options.headSettings);
  const { checkpoints, ...encoder } = await tuneEncoder(options);
  const models = await trainModels({
    home,
    data,
    work,
    seed,
    out,
    signal,
    encoder: encoder.name,
    tasks: Object.keys(encoder.manifest.validationLosses.tuned).some((name) => name.startsWith('risks'))
      ? ModelKind.options
      : TaskName.options,
    settings: options.headSettings,
    onProgress: ({ task, message, share }) => onProgress?.({ message: `${task} head: ${message}`, share }),
  });
  if (out) {
    // They were measured on an earlier encoder.
    for (const record of RECORDS) rmSync(join(out, 'encoder', `${record}.jsonl`), { force: true });
    cpSync(encoder.folder, join(out, 'encoder'), { recursive: true });
  }
  for (const checkpoint of checkpoints) checkpoint.discard();
  return { encoder, models };
}
