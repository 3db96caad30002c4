import type { Post } from '../../../shared/post.ts';
import { InputError } from '../../base/errors.ts';
import type { Report } from '../../base/work-process.ts';
import type { SavedModel } from './choice/saved-model.ts';
import { type ChoiceTraining, trainChoice } from './choice/train-choice.ts';
import { clusterPosts, publicationsOf, withTopics } from './file-log.ts';
import type { WrittenEvent } from './log/log-row.ts';
import { buildLog, topicsIn } from './log/log.ts';

export interface FileTraining extends Omit<ChoiceTraining, 'published'> {
  posts?: Post[];
  mostTopics: number;
  /** Only this span of the log, and of the posts that it names or that were published in it, is read. */
  fromMs?: number;
  toMs?: number;
}

/** A file's log with its topics, which are its own where it has them, and otherwise those of its posts. */
export function prepareLog(written: WrittenEvent[], training: FileTraining) {
  const { fromMs = -Infinity, toMs = Infinity, mostTopics, seed } = training;
  const isWithin = (atMs: number) => atMs >= fromMs && atMs < toMs;
  const within = written.filter(({ atMs }) => isWithin(atMs));
  if (within.length === 0) throw new InputError('it has nothing between --from and --to');
  const named = new Set(within.map(({ post }) => post));
  const hasOwnTopics = within.every(({ topic }) => topic !== undefined);
  const posts = (hasOwnTopics ? undefined : training.posts)?.filter(
    ({ id, createdAt }) => named.has(id) || !createdAt || isWithin(Date.parse(createdAt)),
  );
  const postTopics = posts && clusterPosts(posts, mostTopics, seed);
  const events = withTopics(within, postTopics);
  const published = postTopics && publicationsOf(posts, postTopics);
  const log = buildLog(events, training, topicsIn([...events, ...(published ?? [])]));
  return { log, published, postTopics, withoutTopic: within.length - events.length };
}

export async function trainOnFile(
  prepared: ReturnType<typeof prepareLog>,
  training: FileTraining,
  progress: Report,
): Promise<SavedModel> {
  const { log, published, postTopics } = prepared;
  return {
    ...(await trainChoice(log, { ...training, published }, progress)),
    postTopics: postTopics && [...postTopics],
  };
}
