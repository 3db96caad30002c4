import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MOST_LIKED, byMerit } from '../../../src/main/ranking/order.ts';
import { pickTop } from '../../../src/main/ranking/selection.ts';

const byEngagement = byMerit(MOST_LIKED);
const select = (ranked, limit) =>
  pickTop(ranked, { order: MOST_LIKED, limit, passes: () => true, textOf: (item) => item.words.join(' ') });

const words = fc.uniqueArray(fc.constantFrom(...'goal save cross pass shot corner keeper strike'.split(' ')), {
  minLength: 4,
});
const items = fc
  .array(
    fc.record({ words, author: fc.option(fc.constantFrom('a', 'b', 'c'), { nil: undefined }), engagement: fc.nat(5) }),
    { maxLength: 40 },
  )
  .map((list) =>
    list.map((item, index) => ({ ...item, id: String(index), duplicateGroup: index })).toSorted(byEngagement),
  );

function overlap(a, b) {
  const [first, second] = [new Set(a.words), new Set(b.words)];
  return first.intersection(second).size / first.union(second).size;
}

test('picks keep their order, hold no two near-duplicates, and have at most two posts an author', async () => {
  await fc.assert(
    fc.asyncProperty(items, fc.integer({ min: 1, max: 12 }), async (ranked, limit) => {
      const picks = (await select(ranked, limit)).map(({ item }) => item);
      expect(picks[0]).toBe(ranked[0]);
      expect(picks.length).toBeLessThanOrEqual(limit);
      expect(picks).toEqual(picks.toSorted(byEngagement));
      for (const [index, pick] of picks.entries()) {
        for (const earlier of picks.slice(0, index)) expect(overlap(pick, earlier)).toBeLessThanOrEqual(0.8);
        expect(picks.filter(({ author }) => author && author === pick.author).length).toBeLessThanOrEqual(2);
      }
    }),
  );
});

test('a pick stands for the same posts in a short list as in a long one', async () => {
  await fc.assert(
    fc.asyncProperty(items, fc.integer({ min: 1, max: 12 }), async (ranked, limit) => {
      expect(await select(ranked, limit)).toEqual((await select(ranked, 1000)).slice(0, limit));
    }),
  );
});
