import { join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { shuffled } from '../../base/random.ts';
import { sourceOf } from '../classifier/label-files.ts';
import { isMatch, type Row } from '../engagement/rows.ts';
import { engagementTask } from '../engagement/task.ts';
import { moderationTask } from '../moderation/task.ts';
import { risksTask } from '../risks/task.ts';
import { sentimentTask } from '../sentiment/task.ts';
import { type RunOptions, runSteps } from '../training/run-steps.ts';
import type { Splits } from '../training/split.ts';
import { NothingToTrainError, StepStore } from '../training/step-store.ts';
import { type Step, STEPS, type Task } from '../training/task.ts';
import { classExamples, type Labelled, worthLabels } from './class-examples.ts';
import type { Context, TuningExample, Sides } from './example.ts';
import { likesExamples } from './likes-examples.ts';
import type { TuningSettings } from './settings.ts';

const VALIDATION_ROWS_A_SOURCE = 1500;

export type DataOptions = Pick<RunOptions, 'data' | 'work' | 'encoder' | 'seed' | 'signal' | 'onProgress'>;

/** What the training pipeline makes of the data, up to `last`. */
export async function rowsOf<Item>(task: Task, last: Step, options: DataOptions): Promise<Splits<Item>> {
  const { data, encoder, seed, signal, onProgress } = options;
  const work = join(options.work, task.name);
  await runSteps(task, {
    data,
    encoder,
    seed,
    signal,
    onProgress,
    work,
    isRowsOnly: true,
    steps: STEPS.slice(0, STEPS.indexOf(last) + 1),
  });
  return new StepStore(work).read(last).result as Splits<Item>;
}

/** The training and validation rows of every task. Those of risks may be lacking. */
export async function gatherExamples(
  options: DataOptions,
  settings: TuningSettings,
  context: Context,
): Promise<Sides<TuningExample>> {
  const required = <Item>(task: Task, last: Step) =>
    rowsOf<Item>(task, last, options).catch((error) => {
      if (!(error instanceof NothingToTrainError)) throw error;
      throw new InputError(`${error.message}, and a tuned encoder needs all three models trained again`);
    });
  const moderation = await required<Labelled>(moderationTask, 'batch');
  const sentiment = await required<Labelled>(sentimentTask, 'batch');
  const liked = await required<Row>(engagementTask, 'split');
  const risks = await rowsOf<Labelled>(risksTask, 'batch', options).catch((error): Sides<Labelled> => {
    if (error instanceof NothingToTrainError) return { train: [], validation: [] };
    throw error;
  });
  const labelsOn = (side: keyof Sides<unknown>) => ({
    moderation: moderation[side],
    sentiment: sentiment[side],
    risks: risks[side],
    worth: worthLabels(liked[side]),
  });
  checkEmphasis(settings, [
    ...Object.values(labelsOn('train')).flatMap((rows) => rows.map(({ source }) => source)),
    ...liked.train.filter((row) => !isMatch(row)).map(({ collection }) => sourceOf(collection)),
  ]);
  const some = (examples: TuningExample[], most = Infinity) => shuffled(examples, context.random).slice(0, most);
  const likes = await likesExamples(liked, settings, context);
  const [train, validation] = (['train', 'validation'] as const).map((side) => [
    ...classExamples(labelsOn(side), settings),
    ...some(likes[side], settings.likesRows),
  ]) as [TuningExample[], TuningExample[]];

  const trained = some(train, settings.sample);
  const sources = new Set(trained.map(({ source }) => source));
  const bySource = Map.groupBy(
    validation.filter(({ source }) => sources.has(source)),
    ({ source }) => source,
  );
  const heldOut = [...bySource.values()].flatMap((examples) => some(examples, VALIDATION_ROWS_A_SOURCE));
  if (heldOut.length === 0) throw new InputError('Settings for tuning: emphasis leaves no rows to tune on');
  return { train: trained, validation: some(heldOut, settings.sample && Math.ceil(settings.sample / 4)) };
}

function checkEmphasis({ emphasis }: TuningSettings, sources: readonly string[]) {
  const unknown = Object.keys(emphasis).find((name) => !sources.includes(name));
  if (unknown === undefined) return;
  const names = [...new Set(sources)].toSorted().join(', ');
  throw new InputError(`Settings for tuning: emphasis: "${unknown}" is not one of ${names}`);
}
