import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { inBatches } from '../../../src/main/ranking/batches.ts';
import { Scorer } from '../../../src/main/ranking/scorer.ts';
import { loadModels } from '../../../src/main/stages/active-models.ts';
import { tempFolder } from '../../support/files.ts';

const words = fc.array(fc.constantFrom('What', 'a', 'goal', 'clown', 'sh1t', 'not', '#AFC', '😂', 'acca', '5-1'));
const author = fc.record({ handle: fc.string(), bio: fc.string(), followers: fc.nat() }, { requiredKeys: [] });
const post = fc.record({ id: fc.uuid(), text: words.map((parts) => parts.join(' ')), author });

test('a post scores the same in any batch as alone', async () => {
  const scorer = new Scorer({ models: loadModels(tempFolder()) });
  const isSame = async (posts) =>
    void expect(await scorer.scoreAll(posts)).toEqual(posts.map((one) => scorer.score(one)));

  await fc.assert(fc.asyncProperty(fc.array(post, { maxLength: 150, size: 'max' }), isSame), { numRuns: 10 });
});

test('long posts make short batches', () => {
  const sizesOf = (one) => [...inBatches(Array(70).fill(one), (same) => same)].map(({ length }) => length);

  expect(sizesOf({ text: 'Goal' })).toEqual([64, 6]);
  expect(new Set(sizesOf({ text: 'Goal '.repeat(2000) }))).toEqual(new Set([1]));
  expect(new Set(sizesOf({ text: 'Goal', media: [{ alt: 'A goal '.repeat(500) }] }))).toEqual(new Set([2]));
});
