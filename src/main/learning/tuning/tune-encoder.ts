import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../base/errors.ts';
import { seededRandom } from '../../base/random.ts';
import { openTokenizer } from '../../ml/bert/tokenizer.ts';
import { DEFAULT_ENCODER, type Encoder } from '../../ml/encoder/encoder.ts';
import { wholePost } from '../../ml/encoder/reading.ts';
import { DEFAULT_SEED } from '../training/run-steps.ts';
import { parseSettings } from '../training/settings.ts';
import { distil } from './distil.ts';
import type { FineTuning } from './fine-tune.ts';
import { withFrozen } from './frozen-encoder.ts';
import { gatherExamples } from './gather-examples.ts';
import { prepareExamples, warmHead } from './joint-model.ts';
import { type Hardware, openBase } from './open-encoder.ts';
import { checkLayers, StudentSettings, TuningSettings } from './settings.ts';
import { type Tuned, tuneAdapter } from './tune-adapter.ts';

export interface TuneOptions extends Hardware, Pick<FineTuning, 'signal' | 'onProgress'> {
  home: string;
  /** A file or folder, as `train` takes. */
  data: string;
  /** A BERT or DistilBERT, by hub name or folder. */
  base?: string;
  settings?: Partial<TuningSettings>;
  /** With these, the tuned encoder goes on to teach a smaller one. */
  student?: Partial<StudentSettings>;
  seed?: number;
  /** Where checkpoints and the steps' outputs are kept. */
  work?: string;
}

/**
 * Tunes one encoder for every task together, perhaps distils a student from it, and keeps them among the user's own.
 * The same call resumes a run that was stopped, or a finished one until its `checkpoints` are discarded. The work is
 * heavy, so a desk runs it in a process of its own.
 */
export async function tuneEncoder(options: TuneOptions): Promise<Tuned> {
  const { home, data, seed = DEFAULT_SEED, work = join(home, 'training'), signal, onProgress } = options;
  const settings = parseSettings(TuningSettings, options.settings ?? {}, 'Settings for tuning');
  const student = options.student && parseSettings(StudentSettings, options.student, 'Settings for student');
  if (!existsSync(data)) throw new InputError(`${data}: no such file or folder`);
  const context = { random: seededRandom(seed), progress: reporter(options) };
  const base = await openBase(options.base ?? DEFAULT_ENCODER, options);
  checkLayers(base.bert.layers.length, student);
  const tokenizeRead = openTokenizer(base, settings.maxTokens);
  const tokenize = (text: string) => tokenizeRead(wholePost(text));

  const examples = await withFrozen(base, async (encoder) => {
    const gathered = await gatherExamples({ data, work, encoder, seed, signal, onProgress }, settings, context);
    const reading: Encoder = { source: encoder.source, embed: (texts) => encoder.embed(texts.map(wholePost)) };
    return {
      train: await prepareExamples(gathered.train, tokenize, reading, context),
      validation: await prepareExamples(gathered.validation, tokenize, reading, context),
    };
  });
  const run = { ...options, work, seed, base, ...(await warmHead(examples, settings.dropout, context)) };
  const teacher = await tuneAdapter(run, { settings, examples });
  if (!student) return teacher;
  const ofStudent = { ...settings, layers: undefined, ...student };
  return distil(run, { teacher, labelled: examples, data, tokenize, settings: ofStudent }, context);
}

const reporter =
  ({ signal, onProgress }: Pick<FineTuning, 'signal' | 'onProgress'>) =>
  async (message: string, share?: number) => {
    onProgress?.({ message, share });
    await setImmediate();
    signal?.throwIfAborted();
  };
