import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { RECORDS } from '../../ml/bert/tuned-encoder.ts';
import type { TrainingSettings } from '../training/settings.ts';
import { checkSettings, trainModels } from '../training/train-models.ts';
import { tuneEncoder, type TuneOptions } from './tune-encoder.ts';

export interface TuneModelsOptions extends TuneOptions {
  /** For the heads, as `train` takes them. */
  headSettings?: TrainingSettings;
  /** Where to write the encoder and the heads, laid out as models/ is. */
  out?: string;
}

/** Tunes the encoder, then trains all three heads on it, as they must share one. It activates nothing. */
export async function tuneModels(options: TuneModelsOptions) {
  const { home, data, work, seed, out, signal, onProgress } = options;
  checkSettings(options.headSettings);
  const { checkpoint, ...encoder } = await tuneEncoder(options);
  const models = await trainModels({
    home,
    data,
    work,
    seed,
    out,
    signal,
    encoder: encoder.name,
    settings: options.headSettings,
    onProgress: ({ task, message, share }) => onProgress?.({ message: `${task} head: ${message}`, share }),
  });
  if (out) {
    // They were measured on an earlier encoder.
    for (const record of RECORDS) rmSync(join(out, 'encoder', `${record}.jsonl`), { force: true });
    cpSync(encoder.folder, join(out, 'encoder'), { recursive: true });
  }
  checkpoint.discard();
  return { encoder, models };
}
