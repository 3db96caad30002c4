import { Labelled, readLabels, sourceOf, testFiles } from '../classifier/label-files.ts';
import { nearDuplicateTest } from '../engagement/clean-rows.ts';
import { isAboutFootball, readRows, sideOf } from '../engagement/rows.ts';
import type { Context } from './example.ts';

/** Every post of the training split, but for the near-duplicates of any test row. */
export async function unlabelledTexts(data: string, { progress }: Context) {
  const rows = await readRows({ data, progress, count() {} });
  const tests = rows.filter((row) => row.isGradedTest || sideOf(row) === 'test').map(({ post }) => post);
  for (const path of testFiles(data)) {
    for (const { key, text } of (await readLabels(path, 'text', Labelled)).rows) tests.push({ id: key, text });
  }
  await progress('leaving out the near-duplicates of test rows');
  const isNearTest = nearDuplicateTest(tests.map((post) => ({ post })));
  return rows
    .filter((row) => sideOf(row) === 'train' && !isNearTest(row))
    .map((row) => ({ text: row.post.text, source: sourceOf(row.collection), isAboutFootball: isAboutFootball(row) }));
}
