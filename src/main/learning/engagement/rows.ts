import { readdirSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { Post } from '../../../shared/post.ts';
import { InputError } from '../../base/errors.ts';
import { readPosts } from '../../posts/read-posts.ts';
import { isTestFile, sourceOf } from '../classifier/label-files.ts';
import { type Split, splitOf } from '../training/split.ts';
import type { StepContext } from '../training/task.ts';
import {
  type Labelling,
  type WorthLabel,
  readWorthLabels,
  shippedLabelsFor,
  testGrades,
  writtenLabels,
} from './worth-labels.ts';

/** The collection of all posts about matches, which are the model's target. */
export const MATCHES = 'matches';
/** The collection of all match threads, whose likes are votes on the text alone. */
export const THREADS = 'threads';
/** The collection of texts that are labelled for worth. */
const WORTH = 'worth';
/** Each file of these folders is a collection of its own. Any other file is taken to be about a match. */
const GENERAL = ['engagement', 'world'];

const topFolder = (path: string) => path.split(/[\\/]/)[0]!;

export interface Row extends Labelling {
  post: Post;
  /** Its file, MATCHES, THREADS or WORTH. Each collection has a level of likes of its own. */
  collection: string;
  file: string;
  /** Whether the post is in the test set for worth. */
  isGradedTest?: boolean;
}

export const isMatch = ({ collection }: Row) => collection === MATCHES;
export const isAboutFootball = ({ file }: Row) => topFolder(file) !== 'engagement';
export const hasLikes = ({ post }: Row) => post.likes !== undefined;

/** A fifth of the threads are left out whole, so that worth can be evaluated on unseen votes. */
export const isLeftOutThread = (file: string) => splitOf(sourceOf(file)) !== 'train';

export const sideOf = ({ post, collection, file }: Row): Split =>
  collection === THREADS && isLeftOutThread(file) ? 'test' : splitOf(post.id);

export type RowContext = Pick<StepContext<unknown>, 'data' | 'count' | 'progress'>;

const filesUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'))
    .map((entry) => join(entry.parentPath, entry.name))
    .toSorted();

/** The files to read. A folder with `engagement` or `matches` gives its known subfolders; any other, all but other tasks' labels. */
function filesOf(data: string): string[] {
  const stats = statSync(data, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`${data}: no such file or folder`);
  if (!stats.isDirectory()) return [data];
  const within = (names: string[]) => (file: string) => names.includes(topFolder(relative(data, file)));
  const files = filesUnder(data).filter((file) => !isTestFile(file));
  return files.some(within(['engagement', MATCHES]))
    ? files.filter(within([...GENERAL, MATCHES, THREADS, WORTH]))
    : files.filter((file) => !within(['moderation', 'sentiment'])(file));
}

const labelRows = (file: string, labels: { key: string; text: string; label: WorthLabel }[]) =>
  labels.map(({ key, text, label }): Row => ({ post: { id: key, text }, collection: WORTH, file, label }));

/** The posts that have like counts or labels of worth. */
export const loadRows = (context: RowContext) =>
  readRows(context, (row) => hasLikes(row) || Boolean(row.label ?? row.isGradedTest));

export async function readRows(
  { data, count, progress }: RowContext,
  isWanted: (row: Row) => boolean = () => true,
): Promise<Row[]> {
  const files: Row[][] = [];
  const testIds = new Set(testGrades(data).map(({ id }) => id));
  for (const path of filesOf(data)) {
    const file = relative(data, path) || basename(path);
    await progress(`reading ${file}`);
    try {
      const rows =
        topFolder(file) === WORTH
          ? labelRows(file, (await readWorthLabels(path)).rows)
          : (await postRows(path, file, testIds)).filter(isWanted);
      count(file, rows.length);
      files.push(rows);
    } catch (error) {
      // A folder may also hold match files and notes.
      if (!(error instanceof InputError) || path === data) throw error;
      count('files without posts', 1);
    }
  }
  const rows = files.flat();
  const hasShippedLabels = rows.some(({ label, collection }) => label && collection !== WORTH);
  return hasShippedLabels ? [...rows, ...labelRows('written', writtenLabels())] : rows;
}

async function postRows(path: string, file: string, testIds: Set<string>): Promise<Row[]> {
  const folder = topFolder(file);
  const collection = GENERAL.includes(folder) ? file : folder === THREADS ? THREADS : MATCHES;
  const labels = shippedLabelsFor(file);
  const posts = (await Array.fromAsync(readPosts(path, { onSkip: () => {} }))).flat();
  return posts.map((post) => ({ post, collection, file, ...labels.get(post.id), isGradedTest: testIds.has(post.id) }));
}
