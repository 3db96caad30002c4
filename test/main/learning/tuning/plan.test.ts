import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { planEpochs } from '../../../../src/main/learning/tuning/plan.ts';

test('a row is in its share of the epochs, at most once in each, in batches no larger than asked', async () => {
  const row = fc.record({ tokens: fc.integer({ min: 2, max: 64 }), rate: fc.constantFrom(0, 0.25, 0.5, 1) });
  await fc.assert(
    fc.property(fc.array(row, { maxLength: 80 }), fc.integer({ min: 2, max: 33 }), (rows, batchSize) => {
      const epochs = planEpochs(rows, { epochs: 4, batchSize }, seededRandom(1));
      for (const each of rows) expect(epochs.flat(2).filter((seen) => seen === each)).toHaveLength(4 * each.rate);
      for (const batches of epochs) expect(new Set(batches.flat()).size).toBe(batches.flat().length);
      for (const { length } of epochs.flat()) expect(length).toBeLessThanOrEqual(batchSize);
    }),
  );
});
