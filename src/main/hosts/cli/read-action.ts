import { asDedicated, type Post } from '../../../shared/post.ts';
import type { TableMapping } from '../../../shared/table-mapping.ts';
import { userPath } from '../../base/paths.ts';
import { type ReadOptions, readPosts } from '../../posts/read-posts.ts';
import { oneLine, print, tell } from './output.ts';

const SKIPS_TOLD = 5;

export type TimeOptions = Pick<TableMapping, 'timeZone' | 'dateOrder'>;
type FileOptions = TimeOptions & Pick<ReadOptions, 'onDelete'> & { dedicated?: boolean };

/** Listens to the reading of one file. Skips are told by `finish`, so that a file with nothing in it gets just its one line. */
export function fileWarnings(file: string) {
  const skips: string[] = [];
  let skipped = 0;
  return {
    onWarning: (message: string) => tell(`Warning: ${message}`),
    onSkip: (message: string) => void (++skipped <= SKIPS_TOLD && skips.push(message)),
    /** Returns how many records were skipped. */
    finish() {
      for (const message of skips) tell(`Warning: skipped ${message}`);
      if (skipped > SKIPS_TOLD) tell(`Warning: skipped ${skipped} records of ${file} in all.`);
      return skipped;
    },
  };
}

async function* postsOf(files: string[], { timeZone, dateOrder, onDelete }: FileOptions): AsyncGenerator<Post[]> {
  for (const file of files) {
    const { finish, ...listeners } = fileWarnings(file);
    yield* readPosts(userPath(file), { ...listeners, mapping: { timeZone, dateOrder }, onDelete });
    finish();
  }
}

export const readFiles = async (files: string[] = [], options: FileOptions = {}) =>
  asDedicated((await Array.fromAsync(postsOf(files, options))).flat(), options.dedicated);

/** For a command that chooses posts to show: those that a saved stream deletes are left out. */
export async function readUndeleted(files: string[], options: FileOptions) {
  const deleted = new Set<string>();
  const posts = await readFiles(files, { ...options, onDelete: (id) => deleted.add(id) });
  return posts.filter(({ id }) => !deleted.has(id));
}

export function byline({ author, createdAt }: Pick<Post, 'author' | 'createdAt'>): string {
  const who = author?.handle ? `@${author.handle}` : author?.name;
  return oneLine([createdAt?.replace(/\.\d+Z$/, 'Z'), who].filter(Boolean).join(' '));
}

export async function read(files: string[], { json, ...options }: TimeOptions & { json?: boolean }) {
  for await (const batch of postsOf(files, options)) {
    for (const post of batch) await print(post, json, () => `${post.id}  ${byline(post)}  ${oneLine(post.text)}`);
  }
}
