import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ToxicityRow, readLabels, sourceOf, trainingFiles } from '../../../learning/classifier/label-files.ts';
import { splitOf } from '../../../learning/training/split.ts';
import { OWN_LABELS } from './job-data.ts';

export interface Judged {
  text: string;
  toxic: boolean;
  /** Set where it is a stored post. */
  postId?: string;
}

const TEST_FILE = /\.test\.(jsonl|ndjson|csv)(\.gz)?$/i;

async function rowsIn(paths: string[]) {
  const sets = paths.map(async (path) => {
    const { rows } = await readLabels(path, 'toxic', ToxicityRow);
    return rows.map(({ key, text, toxic }) => ({
      key,
      text,
      toxic,
      postId: sourceOf(path) === OWN_LABELS ? key : undefined,
    }));
  });
  return (await Promise.all(sets)).flat();
}

/** The rows that no model fits: the files named as tests if there are any, and else the validation and test splits. */
export async function moderationSets(data: string): Promise<Record<'train' | 'heldOut', Judged[]>> {
  const names = readdirSync(data, { recursive: true, encoding: 'utf8' }).filter((name) =>
    TEST_FILE.test(basename(name)),
  );
  const tests = await rowsIn(names.toSorted().map((name) => join(data, name)));
  const rows = await rowsIn(trainingFiles(data));
  if (tests.length > 0) return { train: rows, heldOut: tests };
  const { train = [], heldOut = [] } = Object.groupBy(rows, ({ key }) =>
    splitOf(key) === 'train' ? 'train' : 'heldOut',
  );
  return { train, heldOut };
}
