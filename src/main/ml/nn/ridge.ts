import { Matrix, type SparseMatrix } from './matrix.ts';
import { RowSum } from './row-sum.ts';
import { dot } from './vectors.ts';

const ITERATIONS = 40;

const inner = (a: Float32Array, b: Float32Array) => dot(a, 0, b, 0, a.length);

export function predictLinear(x: SparseMatrix, weights: Float32Array): number[] {
  const layer = new RowSum(weights.length, 1);
  layer.parameters.table.data.set(weights);
  return [...layer.forward(x).data];
}

/** Least squares on sparse rows, with a penalty on the weights' squared distance from `start`. */
export function fitRidge(
  x: SparseMatrix,
  targets: readonly number[],
  start: Float32Array,
  penalty: number,
): Float32Array {
  const layer = new RowSum(start.length, 1, 'weight');
  const { data: direction, gradient } = layer.parameters.table;
  /** Xᵀy, into `gradient`. */
  function backward(y: Matrix) {
    gradient.fill(0);
    layer.accumulate(y);
  }

  // Conjugate gradients on (XᵀX + penalty · I) d = Xᵀ(targets − X · start), for weights of start + d.
  const weights = start.slice();
  const errors = new Matrix(1).resize(x.rows);
  direction.set(start);
  const predicted = layer.forward(x).data;
  errors.data.set(targets.map((target, row) => target - predicted[row]!));
  backward(errors);
  const residual = gradient.slice();
  direction.set(residual);
  for (let step = 0, size = inner(residual, residual); step < ITERATIONS && size > 1e-9; step++) {
    backward(layer.forward(x));
    const length = size / (inner(direction, gradient) + penalty * inner(direction, direction));
    for (let i = 0; i < weights.length; i++) {
      weights[i]! += length * direction[i]!;
      residual[i]! -= length * (gradient[i]! + penalty * direction[i]!);
    }
    const turn = inner(residual, residual) / size;
    size *= turn;
    for (let i = 0; i < weights.length; i++) direction[i] = residual[i]! + turn * direction[i]!;
  }
  return weights;
}
