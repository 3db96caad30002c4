import { constants, cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { anyOf } from '../../../../shared/any-of.ts';
import type { JobKind } from '../../../../shared/lab-training.ts';
import { InputError } from '../../../base/errors.ts';
import { SentimentRow, ToxicityRow, readLabels } from '../../../learning/classifier/label-files.ts';
import { readWorthLabels } from '../../../learning/engagement/worth-labels.ts';
import { readPosts } from '../../../posts/read-posts.ts';

type Column = 'likes' | 'airable' | 'toxic' | 'sentiment';
type Labels = { rows: unknown[]; skipped: number };

const ANY_COLUMN: Column[] = ['likes', 'airable', 'toxic', 'sentiment'];
const COLUMNS_USED: Record<JobKind, Column[]> = {
  train: ANY_COLUMN,
  tune: ANY_COLUMN,
  'engagement-models': ['likes'],
  moderators: ['toxic'],
};

const READERS: Record<Column, (file: string) => Promise<Labels>> = {
  likes: firstLikedPosts,
  airable: readWorthLabels,
  toxic: (file) => readLabels(file, 'toxic', ToxicityRow),
  sentiment: (file) => readLabels(file, 'sentiment', SentimentRow),
};

async function firstLikedPosts(file: string): Promise<Labels> {
  try {
    for await (const posts of readPosts(file, { onSkip() {} })) {
      const rows = posts.filter(({ likes }) => likes !== undefined);
      if (rows.length > 0) return { rows, skipped: 0 };
    }
  } catch (error) {
    // It may be a file of labels.
    if (!(error instanceof InputError)) throw error;
  }
  return { rows: [], skipped: 0 };
}

const copy = (from: string, to: string) =>
  cpSync(from, to, { recursive: true, dereference: true, mode: constants.COPYFILE_FICLONE });

const filesAt = (path: string) =>
  statSync(path).isDirectory()
    ? readdirSync(path, { recursive: true, encoding: 'utf8' })
        .map((name) => join(path, name))
        .filter((each) => statSync(each).isFile())
    : [path];

/**
 * Copies the user's files and folders into a job's data, and returns notes on any rows that cannot be read. One that
 * the job could learn nothing from is refused, or it would be dropped without a word.
 */
export async function addGivenFiles(paths: string[], data: string, kind: JobKind): Promise<string[]> {
  const notes: string[] = [];
  for (const [index, path] of paths.entries()) {
    // A folder that is laid out for `train` keeps its layout. Other files may share a name, so each gets a folder.
    const isLaidOut = ['engagement', 'matches'].some((name) => existsSync(join(path, name)));
    copy(path, isLaidOut ? data : join(data, 'matches', String(index), basename(path)));
    if (isLaidOut) continue;

    let isUsed = false;
    for (const [place, file] of filesAt(path).entries()) {
      for (const column of COLUMNS_USED[kind]) {
        const { rows, skipped } = await READERS[column](file);
        isUsed ||= rows.length > 0;
        if (skipped > 0)
          notes.push(`${basename(file)}: rows left out, as their "${column}" is not understood: ${skipped}.`);
        if (column === 'airable' && rows.length > 0)
          copy(file, join(data, 'worth', `${index}-${place}`, basename(file)));
      }
    }
    if (!isUsed) {
      const wanted = anyOf(COLUMNS_USED[kind].map((column) => `"${column}"`));
      throw new InputError(
        [`${basename(path)} has nothing to learn from: it needs "text" with ${wanted}.`, ...notes].join(' '),
      );
    }
  }
  return notes;
}
