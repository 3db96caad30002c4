import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { NearDuplicates } from '../../../../src/main/stages/quality/near-duplicates/near-duplicates.ts';

function groupsOf(texts) {
  const nearDuplicates = new NearDuplicates();
  return texts.map((text) => nearDuplicates.add(text));
}

const wordsFrom = (first, count) => Array.from({ length: count }, (_, i) => `w${first + i}`);

it('folds copies whatever their case, accents, links, tags and mentions', () => {
  const texts = [
    'Ødegaard runs this midfield',
    'What a save',
    '@fan ODEGAARD runs this midfield! #AFC https://t.co/a',
    'What a miss',
  ];
  expect(groupsOf(texts)).toEqual([0, 1, 0, 2]);
});

it('folds a post that is another cut short, but not one that only opens the same way', () => {
  const opening = 'Saka cuts in from the left and finds';
  const texts = [
    `${opening} the far corner with a low drive`,
    `${opening} the…`,
    `${opening} nobody, which sums up our afternoon`,
  ];
  expect(groupsOf(texts)).toEqual([0, 0, 1]);
});

it('keeps apart different goals, and different posts with no words', () => {
  expect(groupsOf(['Arsenal 1-0 Newcastle, Saka', 'Arsenal 2-0 Newcastle, Martinelli', '😍', '😡', '😍'])).toEqual([
    0, 1, 2, 3, 2,
  ]);
});

it('never starts a group for a near-duplicate of an earlier first text, at any length', async () => {
  const edit = fc.record({
    size: fc.integer({ min: 1, max: 70 }),
    drop: fc.array(fc.nat(70), { maxLength: 8 }),
    add: fc.array(fc.nat(90), { maxLength: 6 }),
  });
  let nearCopies = 0;
  await fc.assert(
    fc.property(fc.array(edit, { minLength: 20, maxLength: 40 }), (edits) => {
      const nearDuplicates = new NearDuplicates();
      const firsts = [];
      for (const { size, drop, add } of edits) {
        const words = new Set([
          ...add.map((i) => `w${i}`),
          ...wordsFrom(0, size)
            .filter((_, i) => !drop.includes(i))
            .reverse(),
        ]);
        const isNearCopy = firsts.some((first) => first.intersection(words).size > 0.8 * first.union(words).size);
        const group = nearDuplicates.add([...words].join(' '));
        expect(group).toBeLessThan(firsts.length + (isNearCopy ? 0 : 1));
        if (group === firsts.length) firsts.push(words);
        if (isNearCopy) nearCopies++;
      }
    }),
  );
  expect(nearCopies).toBeGreaterThan(200);
});

it('finds early groups after its table has grown', () => {
  const texts = Array.from({ length: 5000 }, (_, i) => wordsFrom(i * 12, 12).join(' '));
  const copies = texts.map((text) => `wow ${text}`);
  expect(groupsOf([...texts, ...copies]).slice(5000)).toEqual(texts.map((_, i) => i));
});
