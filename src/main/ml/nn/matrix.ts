/** A row for each example. Layers reuse their matrices, so `data` may be longer than rows × columns. */
export class Matrix {
  readonly columns: number;
  rows = 0;
  data = new Float32Array(0);

  constructor(columns: number) {
    this.columns = columns;
  }

  get size() {
    return this.rows * this.columns;
  }

  /** Makes room for `rows`, whose values the caller then writes. */
  resize(rows: number): this {
    this.rows = rows;
    if (this.data.length < this.size) this.data = new Float32Array(this.size);
    return this;
  }

  zeros(rows: number): this {
    this.resize(rows);
    // For a single row, a loop is several times quicker than a call to fill.
    for (let i = 0, { data, size } = this; i < size; i++) data[i] = 0;
    return this;
  }

  /** A copy. */
  row(row: number): Float32Array {
    return this.data.slice(row * this.columns, (row + 1) * this.columns);
  }

  setRow(row: number, values: ArrayLike<number>) {
    this.data.set(values, row * this.columns);
  }

  add({ data: other }: Matrix): this {
    for (let i = 0, { data, size } = this; i < size; i++) data[i]! += other[i]!;
    return this;
  }

  addToRows(row: Float32Array): this {
    for (let i = 0, { data, size, columns } = this; i < size; i++) data[i]! += row[i % columns]!;
    return this;
  }

  /** By the one column of `factors`. */
  scaleRows({ data: factors }: Matrix): this {
    const { data, rows, columns } = this;
    for (let r = 0; r < rows; r++) for (let i = r * columns; i < (r + 1) * columns; i++) data[i]! *= factors[r]!;
    return this;
  }

  /** Turns each row of logits into probabilities, in place. */
  softmax(): this {
    const { data, size, columns } = this;
    for (let from = 0, to = columns; from < size; from = to, to += columns) {
      let highest = -Infinity;
      let total = 0;
      for (let i = from; i < to; i++) highest = Math.max(highest, data[i]!);
      for (let i = from; i < to; i++) total += data[i] = Math.exp(data[i]! - highest);
      for (let i = from; i < to; i++) data[i]! /= total;
    }
    return this;
  }
}

/** Rows that are mostly zero, such as hashed n-grams: `add` a row's entries, then `endRow`. */
export class SparseMatrix {
  rows = 0;
  /** The number of entries so far. */
  size = 0;
  /** Row r has the entries from starts[r] up to starts[r + 1]. */
  readonly starts = [0];
  indices = new Int32Array(256);
  values = new Float32Array(256);

  clear(): this {
    this.rows = this.size = 0;
    return this;
  }

  add(index: number, value = 1) {
    if (this.size === this.indices.length) this.#grow();
    this.indices[this.size] = index;
    this.values[this.size++] = value;
  }

  endRow() {
    this.starts[++this.rows] = this.size;
  }

  #grow() {
    const { indices, values, size } = this;
    (this.indices = new Int32Array(2 * size)).set(indices);
    (this.values = new Float32Array(2 * size)).set(values);
  }
}
