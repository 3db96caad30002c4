import { readdirSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { Post } from '../../../shared/post.ts';
import { InputError } from '../../base/errors.ts';
import { readPosts } from '../../posts/read-posts.ts';
import { isForeign, isRepost, isTruncated } from '../../stages/quality/quality.ts';
import { splitOf } from '../training/split.ts';
import type { StepContext } from '../training/task.ts';

/** Posts about matches are what the model is for, and count as one collection. */
export const MATCHES = 'matches';

/** Each file of this folder is a general collection. Any other file is taken to be about a match. */
const GENERAL = 'engagement';

const topFolder = (path: string) => path.split(/[\\/]/)[0]!;

export interface Row {
  /** One without likes is from a match, and serves only to teach the fast lane. */
  post: Post;
  /** Its file, or MATCHES. Each collection has a level of likes of its own. */
  collection: string;
  file: string;
}

export const isMatch = ({ collection }: Row) => collection === MATCHES;
export const isLabelled = ({ post }: Row) => post.likes !== undefined;

type Context = Pick<StepContext<unknown>, 'data' | 'count' | 'progress'>;

const filesUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'))
    .map((entry) => join(entry.parentPath, entry.name))
    .toSorted();

/** A file; or a folder's `engagement` and `matches`, if it has either; or else all but its other tasks' labels. */
function postFiles(data: string): string[] {
  const stats = statSync(data, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`${data}: no such file or folder`);
  if (!stats.isDirectory()) return [data];
  const within = (names: string[]) => (file: string) => names.includes(topFolder(relative(data, file)));
  const files = filesUnder(data);
  const laidOut = files.filter(within([GENERAL, MATCHES]));
  return laidOut.length > 0 ? laidOut : files.filter((file) => !within(['moderation', 'sentiment'])(file));
}

export async function loadRows({ data, count, progress }: Context): Promise<Row[]> {
  const rows: Row[] = [];
  for (const file of postFiles(data)) {
    const name = relative(data, file) || basename(file);
    const collection = topFolder(name) === GENERAL ? name : MATCHES;
    try {
      for await (const posts of readPosts(file, { onSkip: () => {} })) {
        const kept = collection === MATCHES ? posts : posts.filter((post) => post.likes !== undefined);
        for (const post of kept) rows.push({ post, collection, file: name });
        count(name, kept.length);
        await progress(`reading ${name}`);
      }
    } catch (error) {
      // A folder may also hold match files and notes.
      if (!(error instanceof InputError) || file === data) throw error;
      count('files without posts', 1);
    }
  }
  return rows.some(isLabelled) ? rows : [];
}

const FAULTS = Object.entries({ truncated: isTruncated, 'not English': isForeign, repost: isRepost });

/** Held-out rows lose only their duplicates, so that figures are for posts as they come. */
export function cleanRows(rows: Row[], { count }: Pick<Context, 'count'>): Row[] {
  const labelled = new Set(rows.filter(isLabelled).map(({ post }) => post.id));
  const seen = new Set<string>();
  function faultOf(row: Row): string | undefined {
    const { post } = row;
    if (seen.has(post.id) || (!isLabelled(row) && labelled.has(post.id))) return 'duplicate';
    seen.add(post.id);
    if (isLabelled(row) && splitOf(post.id) !== 'train') return undefined;
    // A liked match post goes by its own fields alone: bots' cut-off copies teach what tells them from the original.
    const judged = isLabelled(row) && isMatch(row) ? { ...post, text: '' } : post;
    return FAULTS.find(([, has]) => has(judged))?.[0];
  }
  for (const fault of ['duplicate', ...FAULTS.map(([name]) => name)]) count(fault, 0);
  return rows.filter((row) => {
    const fault = faultOf(row);
    if (fault) count(fault, 1);
    return !fault;
  });
}
