import { SparseMatrix } from '../../ml/nn/matrix.ts';
import { fitRidge, predictLinear } from '../../ml/nn/ridge.ts';

export interface RidgeProblem {
  x: SparseMatrix;
  targets: readonly number[];
  /** How much each row counts. A row of 0 is not read at all. */
  rowWeights: readonly number[];
  start: Float32Array;
  /** The L2 penalty on the distance of a column's weight from `start`. */
  penaltyOf: (column: number) => number;
}

/**
 * Ridge regression with a weight for each row and a penalty for each column. Common n-grams outnumber rare ones by
 * thousands to one, which stalls the solver, so it is given only the columns in use, each scaled to length 1.
 */
export function fitWeightedRidge({ x, targets, rowWeights, start, penaltyOf }: RidgeProblem): Float32Array {
  const { starts, indices, values } = x;
  const rows = [...rowWeights.keys()].filter((row) => rowWeights[row]! > 0);
  const squares = new Float64Array(start.length);
  for (const row of rows)
    for (let e = starts[row]!; e < starts[row + 1]!; e++) squares[indices[e]!]! += rowWeights[row]! * values[e]! ** 2;

  const used: number[] = [];
  const places = new Int32Array(start.length);
  for (let column = 0; column < start.length; column++)
    if (squares[column]! > 0) places[column] = used.push(column) - 1;
  const scales = used.map((column) => 1 / Math.sqrt(squares[column]! + penaltyOf(column)));

  const scaled = new SparseMatrix();
  const predicted = predictLinear(x, start);
  const errors = rows.map((row) => {
    const root = Math.sqrt(rowWeights[row]!);
    for (let e = starts[row]!; e < starts[row + 1]!; e++) {
      const place = places[indices[e]!]!;
      scaled.add(place, root * values[e]! * scales[place]!);
    }
    scaled.endRow();
    return root * (targets[row]! - predicted[row]!);
  });
  // Each penalty is written as an extra row with a target of zero.
  used.forEach((column, place) => {
    scaled.add(place, Math.sqrt(penaltyOf(column)) * scales[place]!);
    scaled.endRow();
    errors.push(0);
  });

  const changes = fitRidge(scaled, errors, new Float32Array(used.length), 0);
  const weights = start.slice();
  used.forEach((column, place) => (weights[column]! += changes[place]! * scales[place]!));
  return weights;
}
