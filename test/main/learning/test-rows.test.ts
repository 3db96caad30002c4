import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/main/base/random.ts';
import { moderationTask } from '../../../src/main/learning/moderation/task.ts';
import { risksTask } from '../../../src/main/learning/risks/task.ts';
import { sentimentTask } from '../../../src/main/learning/sentiment/task.ts';
import { splitOf } from '../../../src/main/learning/training/split.ts';
import { jsonLines, tempFolder } from '../../support/files.ts';

const GRADED = 'What a save that was from the big man in goal';
const TESTED = 'Nobody has ever run the line so badly as this';
const OTHER = 'The away end has not stopped singing all day';

test.each([moderationTask, sentimentTask, risksTask])('$name learns from no near-copy of a test row', async (task) => {
  const ids = Array.from({ length: 99 }, (_, id) => `post-${id}`).filter((id) => splitOf(id) === 'train');
  const labels = { toxic: false, sentiment: 'neutral', risk: 'clean' };
  const rows = [`${GRADED}!!`, TESTED.toUpperCase(), OTHER].map((text, at) => ({ id: ids[at], text, ...labels }));
  const data = tempFolder();
  mkdirSync(join(data, 'matches'));
  writeFileSync(join(data, 'matches', 'derby.jsonl'), jsonLines([{ id: '7', text: GRADED }]));
  writeFileSync(join(data, 'worth.test.tsv'), 'match\tid\tgrade\tcause\nderby\t7\t2\t\n');
  writeFileSync(join(data, 'other.test.jsonl'), jsonLines([{ text: TESTED }]));
  writeFileSync(join(data, 'labels.jsonl'), jsonLines(rows));

  const context = { data, random: seededRandom(1), isRowsOnly: true, count() {}, progress: async () => {} };
  const splits = task.split(await task.preprocess(await task.load(context), context), context);
  const { train } = await task.batch(splits, context);
  expect(rows.map(({ text }) => train.some((row) => row.text === text))).toEqual([false, false, true]);
});
