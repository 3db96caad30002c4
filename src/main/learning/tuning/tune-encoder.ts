import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../base/errors.ts';
import { seededRandom } from '../../base/random.ts';
import { emptyAdapter } from '../../ml/bert/adapter.ts';
import { tunedName } from '../../ml/bert/merged-encoder.ts';
import { openTokenizer } from '../../ml/bert/tokenizer.ts';
import { keepEncoder } from '../../ml/bert/tuned-encoder.ts';
import { DEFAULT_ENCODER } from '../../ml/encoder/encoder.ts';
import { snapshot } from '../../ml/nn/parameter.ts';
import { DEFAULT_SEED } from '../training/run-steps.ts';
import { parseSettings } from '../training/settings.ts';
import { Checkpoint } from './checkpoint.ts';
import { fineTune, type FineTuning } from './fine-tune.ts';
import { withFrozen } from './frozen-encoder.ts';
import { gatherExamples } from './gather-examples.ts';
import { jointModel, prepareExamples, warmHead } from './joint-model.ts';
import { type Hardware, openBase, openEncoder } from './open-encoder.ts';
import { TuningSettings } from './settings.ts';

export interface TuneOptions extends Hardware, Pick<FineTuning, 'signal' | 'onProgress'> {
  home: string;
  /** A file or folder, as `train` takes. */
  data: string;
  /** A BERT or DistilBERT, by hub name or folder. */
  base?: string;
  settings?: Partial<TuningSettings>;
  seed?: number;
  /** Where checkpoints and the steps' outputs are kept. */
  work?: string;
}

/**
 * Tunes one encoder for engagement, moderation and mood together, and keeps it among the user's own. The same call
 * resumes a run that was stopped, or a finished one until its `checkpoint` is discarded. The work is heavy, so a desk runs
 * it in a process of its own.
 */
export async function tuneEncoder(options: TuneOptions) {
  const { home, data, seed = DEFAULT_SEED, work = join(home, 'training'), signal, onProgress } = options;
  const settings = parseSettings(TuningSettings, options.settings ?? {}, 'Settings for tuning');
  if (!existsSync(data)) throw new InputError(`${data}: no such file or folder`);
  const context = { random: seededRandom(seed), progress: reporter(options) };
  const base = await openBase(options.base ?? DEFAULT_ENCODER, options);
  const adapter = emptyAdapter(base.bert, settings, context.random);

  const examples = await withFrozen(base, async (encoder) => {
    const gathered = await gatherExamples({ data, work, encoder, seed, signal, onProgress }, settings, context);
    return prepareExamples(gathered, await openTokenizer(base, settings.maxTokens), encoder, context);
  });
  const { head, frozenLosses } = await warmHead(examples, settings.dropout, context);
  const labels = examples.train.map((row) => [row.text, row.moderation, row.sentiment, row.engagement, row.bio]);
  const checkpoint = new Checkpoint(work, [base.identity, settings, seed], labels);

  const encoder = await openEncoder(base, adapter, options);
  onProgress?.({ message: `tuning on ${examples.train.length} texts, on ${encoder.provider}` });
  const model = jointModel(encoder, head, settings.anchor);
  const run = { settings, seed, checkpoint, signal, onProgress };
  const { curve, losses } = await fineTune(model, examples, run).finally(() => encoder.close());

  const bySource = [...Map.groupBy(examples.train, ({ source }) => source)];
  const described = {
    trainedAt: new Date().toISOString(),
    base: base.identity,
    seed,
    settings,
    data: Object.fromEntries(bySource.map(([source, { length }]) => [source, length]).sort()),
    curve,
    validationLosses: { frozen: frozenLosses, tuned: losses },
  };
  const kept = keepEncoder(home, described, snapshot(adapter));
  return { ...kept, name: tunedName(kept.manifest.id), checkpoint };
}

const reporter =
  ({ signal, onProgress }: Pick<FineTuning, 'signal' | 'onProgress'>) =>
  async (message: string, share?: number) => {
    onProgress?.({ message, share });
    await setImmediate();
    signal?.throwIfAborted();
  };
