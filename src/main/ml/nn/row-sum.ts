import { Matrix, SparseMatrix } from './matrix.ts';
import { Parameter, type ParameterKind } from './parameter.ts';

/** A linear layer on sparse input: each example's output is a weighted sum of a few rows of a table. */
export class RowSum {
  readonly parameters: { table: Parameter };
  #x = new SparseMatrix();
  readonly #y: Matrix;

  /** The table starts at zero. Give a small one the kind `weight`, and Adam updates all of it at each step. */
  constructor(rows: number, width: number, kind: ParameterKind = 'rows') {
    this.parameters = { table: new Parameter(kind, [rows, width]) };
    this.#y = new Matrix(width);
  }

  forward(x: SparseMatrix): Matrix {
    const { data: y, columns: width } = this.#y.resize(x.rows);
    const { starts, indices, values } = (this.#x = x);
    const table = this.parameters.table.data;
    for (let r = 0; r < x.rows; r++) {
      const from = starts[r]!;
      const to = starts[r + 1]!;
      let d = 0;
      // Four sums at a time stay in registers.
      // prettier-ignore
      for (; d + 4 <= width; d += 4) {
        let s0 = 0, s1 = 0, s2 = 0, s3 = 0;
        for (let e = from; e < to; e++) {
          const at = indices[e]! * width + d, value = values[e]!;
          s0 += value * table[at]!; s1 += value * table[at + 1]!; s2 += value * table[at + 2]!; s3 += value * table[at + 3]!;
        }
        const at = r * width + d;
        y[at] = s0; y[at + 1] = s1; y[at + 2] = s2; y[at + 3] = s3;
      }
      if (d === width) continue;
      // The rest take one pass too, since fetching a row costs more than adding it. A column may be summed twice.
      const [second, last] = [Math.min(1, width - 1 - d), width - 1 - d];
      let [s0, s1, s2] = [0, 0, 0];
      for (let e = from; e < to; e++) {
        const at = indices[e]! * width + d;
        const value = values[e]!;
        s0 += value * table[at]!;
        s1 += value * table[at + second]!;
        s2 += value * table[at + last]!;
      }
      const at = r * width + d;
      y[at] = s0;
      y[at + second] = s1;
      y[at + last] = s2;
    }
    return this.#y;
  }

  /** Adds to the table's gradient for the last forward pass. */
  accumulate({ rows, columns: width, data: dy }: Matrix) {
    const { starts, indices, values } = this.#x;
    const { gradient, touched, kind } = this.parameters.table;
    for (let r = 0; r < rows; r++) {
      for (let e = starts[r]!; e < starts[r + 1]!; e++) {
        const at = indices[e]! * width;
        const value = values[e]!;
        for (let d = 0; d < width; d++) gradient[at + d]! += value * dy[r * width + d]!;
        if (kind === 'rows') touched.push(indices[e]!);
      }
    }
  }
}
