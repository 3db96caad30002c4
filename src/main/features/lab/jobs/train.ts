import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { FEWEST_ROWS, TaskName } from '../../../../shared/models.ts';
import { InputError } from '../../../base/errors.ts';
import { SentimentRow, ToxicityRow, readLabels, trainingFiles } from '../../../learning/classifier/label-files.ts';
import { hasLikes, loadRows } from '../../../learning/engagement/rows.ts';
import { splitOf } from '../../../learning/training/split.ts';
import { type TrainedModel, trainModels } from '../../../learning/training/train-models.ts';
import { checkModerator } from './check-moderator.ts';
import { addRehearsal } from './rehearsal.ts';
import type { JobContext, JobResult } from './run-job.ts';

const WANTS = {
  engagement: 'posts with like counts',
  moderation: 'labels of fitness to air',
  sentiment: 'labels of mood',
};

/** The keys that the split goes by, of the rows that can teach a task. */
async function keysFor(task: TaskName, data: string): Promise<string[]> {
  if (task === 'engagement') {
    const rows = await loadRows({ data, count() {}, progress: async () => {} });
    return rows.filter(hasLikes).map(({ post }) => post.id);
  }
  const read = (path: string) =>
    task === 'moderation' ? readLabels(path, 'toxic', ToxicityRow) : readLabels(path, 'sentiment', SentimentRow);
  return (await Promise.all(trainingFiles(data).map(read))).flatMap(({ rows }) => rows.map(({ key }) => key));
}

/** Why a task cannot be trained, if it cannot. */
function shortfallOf(task: TaskName, keys: string[], rehearsed: number): string | undefined {
  if (keys.length === 0) return `There are no ${WANTS[task]}, so the ${task} model stays as it is.`;
  const { train: training = [], validation = [], test = [] } = Object.groupBy(keys, splitOf);
  const lack = `The ${task} model needs more ${WANTS[task]}`;
  if (Math.min(validation.length, test.length) < FEWEST_ROWS.heldOut) {
    return `${lack}: of ${keys.length}, ${validation.length} fall to validation and ${test.length} to testing, and each needs ${FEWEST_ROWS.heldOut}.`;
  }
  const rows = training.length + rehearsed;
  return rows < FEWEST_ROWS.train
    ? `${lack}: it has ${rows} rows to train on, and needs ${FEWEST_ROWS.train}.`
    : undefined;
}

/** Trains each model that the data can teach or, to tune, the encoder and all three. */
export async function train(context: JobContext): Promise<JobResult> {
  const { kind, home, data, folder, fromScratch, labels, report } = context;
  const tasks: TaskName[] = [];
  const notes: string[] = [];
  for (const task of TaskName.options) {
    const keys = await keysFor(task, data);
    const rehearses = kind === 'train' && labels && !fromScratch && task !== 'engagement' && keys.length > 0;
    const shortfall = shortfallOf(task, keys, rehearses ? addRehearsal(context, task) : 0);
    if (shortfall) notes.push(shortfall);
    else tasks.push(task);
  }
  if (tasks.length === 0) throw new InputError(notes.join(' '));
  if (kind === 'tune' && notes.length > 0) {
    const lacking = TaskName.options.filter((task) => !tasks.includes(task)).map((task) => WANTS[task]);
    throw new InputError(
      `Fine-tuning trains all three models afresh, so it needs more ${lacking.join(', and more ')}.`,
    );
  }

  const options = { home, data, work: join(folder, 'work') };
  let trained: TrainedModel[];
  if (kind === 'tune') {
    const { tuneModels } = await import('../../../learning/tuning/tune-models.ts');
    // One core is left to the desk.
    const threads = Math.max(1, availableParallelism() - 1);
    trained = (
      await tuneModels({
        ...options,
        threads,
        settings: context.tuning,
        onProgress: ({ message, share }) => report(message, share),
      })
    ).models;
  } else {
    trained = await trainModels({
      ...options,
      tasks,
      continue: !fromScratch,
      onProgress: ({ task, step, message, share }) => report(`${task}, ${step}: ${message}`, share),
    });
  }
  const models = trained.map(({ name }) => name!);
  const moderator = trained.find(({ manifest }) => manifest.task === 'moderation')?.name;
  return { notes, models, stops: moderator ? { [moderator]: await checkModerator(models, context) } : {} };
}
