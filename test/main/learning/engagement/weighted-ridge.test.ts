import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitWeightedRidge } from '../../../../src/main/learning/engagement/weighted-ridge.ts';
import { SparseMatrix } from '../../../../src/main/ml/nn/matrix.ts';
import { predictLinear } from '../../../../src/main/ml/nn/ridge.ts';

const COLUMNS = 5;

it('ends where the weighted, penalised loss is flat in every column', async () => {
  const each = (min, max) => fc.array(fc.integer({ min, max }), { minLength: COLUMNS, maxLength: COLUMNS });
  const row = fc.record({ values: each(0, 2), target: fc.nat(4), weight: fc.constantFrom(0, 0.3, 1) });
  await fc.assert(
    fc.property(fc.array(row, { maxLength: 12 }), each(-2, 2), each(1, 20), (rows, start, penalties) => {
      const x = new SparseMatrix();
      for (const { values } of rows) {
        values.forEach((value, column) => value && x.add(column, value));
        x.endRow();
      }
      const weights = fitWeightedRidge({
        x,
        targets: rows.map(({ target }) => target),
        rowWeights: rows.map(({ weight }) => weight),
        start: Float32Array.from(start),
        penaltyOf: (column) => penalties[column],
      });
      const predicted = predictLinear(x, weights);
      for (let column = 0; column < COLUMNS; column++) {
        const slope = rows.reduce(
          (sum, { values, target, weight }, i) => sum + weight * values[column] * (predicted[i] - target),
          penalties[column] * (weights[column] - start[column]),
        );
        expect(slope).toBeCloseTo(0, 2);
      }
    }),
    { seed: 1 },
  );
});
