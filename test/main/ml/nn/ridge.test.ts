import { expect, it } from 'vitest';
import { SparseMatrix } from '../../../../src/main/ml/nn/matrix.ts';
import { fitRidge } from '../../../../src/main/ml/nn/ridge.ts';

function sparse(rows) {
  const x = new SparseMatrix();
  for (const row of rows) {
    row.forEach((value, column) => value && x.add(column, value));
    x.endRow();
  }
  return x;
}

it('solves the normal equations', () => {
  // (XᵀX + I) w = Xᵀy is [[3, 1], [1, 3]] w = [4, 5].
  const weights = fitRidge(
    sparse([
      [1, 0],
      [0, 1],
      [1, 1],
    ]),
    [1, 2, 3],
    new Float32Array(2),
    1,
  );
  expect([...weights]).toEqual([expect.closeTo(7 / 8, 5), expect.closeTo(11 / 8, 5)]);
});

it('leaves a weight where it started when no row says otherwise', () => {
  const weights = fitRidge(sparse([[1, 0]]), [3], Float32Array.of(1, 5), 1);
  expect([...weights]).toEqual([expect.closeTo(2, 5), 5]);
});
