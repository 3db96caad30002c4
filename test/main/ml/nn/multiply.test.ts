import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { multiplyInto } from '../../../../src/main/ml/nn/multiply.ts';

it('agrees with the plain product at any size, transposed or not', async () => {
  const side = fc.integer({ min: 1, max: 11 });
  await fc.assert(
    fc.property(side, side, side, fc.boolean(), fc.boolean(), (rows, columns, depth, flipA, flipB) => {
      const random = seededRandom(rows);
      const [a, b] = [rows, columns].map((size) => Float32Array.from({ length: size * depth }, random));
      const [aRow, aStep] = flipA ? [1, rows] : [depth, 1];
      const [bRow, bStep] = flipB ? [1, columns] : [depth, 1];
      const c = new Float32Array(rows * columns).fill(1);
      multiplyInto(c, rows, columns, depth, a, aRow, aStep, b, bRow, bStep);
      c.forEach((value, at) => {
        const [i, j] = [Math.floor(at / columns), at % columns];
        let sum = 1;
        for (let k = 0; k < depth; k++) sum += a[i * aRow + k * aStep] * b[j * bRow + k * bStep];
        expect(value).toBeCloseTo(sum, 4);
      });
    }),
  );
});
