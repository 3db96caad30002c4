import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { byEngagement, pickTop } from '../../../src/main/ranking/pick-top.ts';

const words = fc.uniqueArray(fc.constantFrom(...'goal save cross pass shot corner keeper strike'.split(' ')), {
  minLength: 4,
});
const items = fc
  .array(
    fc.record({ words, author: fc.option(fc.constantFrom('a', 'b', 'c'), { nil: undefined }), engagement: fc.nat(5) }),
    { maxLength: 40 },
  )
  .map((list) => list.map((item, index) => ({ ...item, id: String(index) })).toSorted(byEngagement));

function overlap(a, b) {
  const [first, second] = [new Set(a.words), new Set(b.words)];
  return first.intersection(second).size / first.union(second).size;
}

test('picks keep their order, hold no two near-copies, and have at most two posts an author', async () => {
  await fc.assert(
    fc.property(items, fc.integer({ min: 1, max: 12 }), (ranked, limit) => {
      const picks = pickTop(ranked, limit, (item) => item.words.join(' ')).map(({ item }) => item);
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
