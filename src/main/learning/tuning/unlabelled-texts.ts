import { sourceOf } from '../classifier/label-files.ts';
import { nearAnyOf, testTexts } from '../classifier/test-texts.ts';
import { isAboutFootball, readRows, sideOf } from '../engagement/rows.ts';
import type { Context } from './example.ts';

/** Every post of the training split, but for the near-duplicates of any test row. */
export async function unlabelledTexts(data: string, { progress }: Context) {
  const rows = await readRows({ data, progress, count() {} });
  const heldOut = rows.filter((row) => sideOf(row) === 'test').map(({ post }) => post.text);
  await progress('leaving out the near-duplicates of test rows');
  const isNearTest = nearAnyOf([...heldOut, ...(await testTexts(data))]);
  return rows
    .filter((row) => sideOf(row) === 'train' && !isNearTest(row.post))
    .map((row) => ({ text: row.post.text, source: sourceOf(row.collection), isAboutFootball: isAboutFootball(row) }));
}
