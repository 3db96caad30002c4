// Each group turns its inputs into a hidden vector h, which attention reads, and a value for each of the two scores.
import type { Random } from '../../base/random.ts';
import { Dense, Relu } from '../../ml/nn/layers.ts';
import type { Matrix, SparseMatrix } from '../../ml/nn/matrix.ts';
import { type Parameters, parametersOf } from '../../ml/nn/parameter.ts';
import { RowSum } from '../../ml/nn/row-sum.ts';
import type { Columns } from './columns.ts';
import type { Inputs } from './inputs.ts';

/** The columns of a group's values. */
export const [WORTH, LIKES] = [0, 1];
export const SCORES = 2;

const FIRST_SLOPE = 0.2;

export interface GroupOutput {
  /** [posts, width] */
  h: Matrix;
  /** [posts, 2] */
  values: Matrix;
}

export interface InputGroup {
  readonly parameters: Parameters;
  forward(): GroupOutput;
  /** Adds to the parameters' gradients, given those of the last output. */
  backward(gradient: GroupOutput): void;
}

/** h = ReLU(W x + extra), and values = V h. */
export class TabularGroup implements InputGroup {
  readonly parameters: Parameters;
  readonly #x: SparseMatrix;
  readonly #table: RowSum;
  readonly #relu: Relu;
  readonly #values: Dense;

  constructor({ x, count }: Columns, width: number, random?: Random) {
    this.#x = x;
    this.#table = new RowSum(count, width, 'weight');
    this.#table.parameters.table.randomise(0.1, random);
    this.#relu = new Relu(width);
    this.#values = new Dense(width, SCORES, random);
    this.parameters = parametersOf({ hidden: this.#table, values: this.#values });
  }

  forward(extra?: Matrix): GroupOutput {
    const sum = this.#table.forward(this.#x);
    const h = this.#relu.forward(extra ? sum.add(extra) : sum);
    return { h, values: this.#values.forward(h) };
  }

  /** Returns the gradient of `extra`. */
  backward({ h, values }: GroupOutput): Matrix {
    const dSum = this.#relu.backward(this.#values.backward(values).add(h));
    this.#table.accumulate(dSum);
    return dSum;
  }
}

/** Followers and the author's usual likes go straight into the values, along curves that never fall. */
export class NumericalGroup implements InputGroup {
  readonly parameters: Parameters;
  readonly #rising: SparseMatrix;
  readonly #curves: RowSum;
  readonly #rest: TabularGroup;

  constructor({ numerical, rising }: Inputs, width: number, random?: Random) {
    this.#rising = rising.x;
    this.#curves = new RowSum(rising.count, SCORES, 'positive');
    // Start with a slope: a flat curve would get almost no attention, and so almost no gradient.
    for (let row = 0; random && row < rising.count; row++)
      this.#curves.parameters.table.data[row * SCORES + LIKES] = FIRST_SLOPE;
    this.#rest = new TabularGroup(numerical, width, random);
    this.parameters = parametersOf({ rest: this.#rest, rising: this.#curves });
  }

  forward(): GroupOutput {
    const { h, values } = this.#rest.forward();
    return { h, values: values.add(this.#curves.forward(this.#rising)) };
  }

  backward(gradient: GroupOutput) {
    this.#curves.accumulate(gradient.values);
    this.#rest.backward(gradient);
  }
}
