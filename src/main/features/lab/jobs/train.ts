import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { FEWEST_ROWS, TaskName } from '../../../../shared/models.ts';
import { InputError } from '../../../base/errors.ts';
import { SentimentRow, ToxicityRow, readLabels, trainingFiles } from '../../../learning/classifier/label-files.ts';
import { hasLikes, loadRows } from '../../../learning/engagement/rows.ts';
import { splitOf } from '../../../learning/training/split.ts';
import { type TrainedModel, trainModels } from '../../../learning/training/train-models.ts';
import { shippedFolder } from '../../../ml/model-files/catalogue.ts';
import { readManifest } from '../../../ml/model-files/model-folder.ts';
import { loadModels } from '../../../stages/active-models.ts';
import { checkModerator } from './check-moderator.ts';
import { addRehearsal } from './rehearsal.ts';
import type { JobContext, JobResult } from './run-job.ts';

const WANTS = {
  engagement: 'posts with like counts',
  /** A model that continues knows likes already, so labels of worth alone can teach it. */
  'continued engagement': 'posts with like counts, or approvals and rejections',
  moderation: 'labels of fitness to air',
  sentiment: 'labels of mood',
};

/** The keys that the split goes by, of the rows that can teach a task. */
async function keysFor(task: TaskName, data: string, continues: boolean): Promise<string[]> {
  if (task === 'engagement') {
    const rows = await loadRows({ data, count() {}, progress: async () => {} });
    return rows.filter((row) => continues || hasLikes(row)).map(({ post }) => post.id);
  }
  const read = (path: string) =>
    task === 'moderation' ? readLabels(path, 'toxic', ToxicityRow) : readLabels(path, 'sentiment', SentimentRow);
  return (await Promise.all(trainingFiles(data).map(read))).flatMap(({ rows }) => rows.map(({ key }) => key));
}

/** Why a task cannot be trained, if it cannot. */
function shortfallOf(task: TaskName, wants: string, keys: string[], rehearsed: number): string | undefined {
  if (keys.length === 0) return `There are no ${wants}, so the ${task} model stays as it is.`;
  const { train: training = [], validation = [], test = [] } = Object.groupBy(keys, splitOf);
  const lack = `The ${task} model needs more ${wants}`;
  if (Math.min(validation.length, test.length) < FEWEST_ROWS.heldOut) {
    return `${lack}: of ${keys.length}, ${validation.length} fall to validation and ${test.length} to testing, and each needs ${FEWEST_ROWS.heldOut}.`;
  }
  const rows = training.length + rehearsed;
  return rows < FEWEST_ROWS.train
    ? `${lack}: it has ${rows} rows to train on, and needs ${FEWEST_ROWS.train}.`
    : undefined;
}

/** The shipped model is continued in place of an outdated one, but only on its own encoder. */
function hasEngagementParent(home: string) {
  const { outdated, encoder } = loadModels(home);
  return !outdated || encoder === readManifest(shippedFolder('engagement', encoder)).encoder.source;
}

/** Trains each model that the data can teach or, to tune, the encoder and all three. */
export async function train(context: JobContext): Promise<JobResult> {
  const { kind, home, data, folder, fromScratch, labels, report } = context;
  const tasks: TaskName[] = [];
  const notes: string[] = [];
  for (const task of TaskName.options) {
    const continues = kind === 'train' && !fromScratch && (task !== 'engagement' || hasEngagementParent(home));
    const keys = await keysFor(task, data, continues);
    const rehearses = continues && labels && keys.length > 0;
    const wants = WANTS[task === 'engagement' && continues ? 'continued engagement' : task];
    const shortfall = shortfallOf(task, wants, keys, rehearses ? addRehearsal(context, task) : 0);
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
