import type { Random } from '../../base/random.ts';
import { Matrix } from './matrix.ts';
import { multiplyInto } from './multiply.ts';
import { Parameter, type Parameters, parametersOf } from './parameter.ts';

/** One forward pass serves training and serving. A returned matrix is valid until the layer's next call. */
export interface Layer {
  readonly parameters: Parameters;
  /** `training` turns on dropout and batch statistics. */
  forward(x: Matrix, training?: Random): Matrix;
  /** Adds to the parameters' gradients for the last forward pass, and returns the input's. */
  backward(dy: Matrix): Matrix;
}

export class Dense implements Layer {
  readonly parameters: { weight: Parameter; bias: Parameter };
  #x: Matrix;
  readonly #y: Matrix;
  readonly #dx: Matrix;

  constructor(inputs: number, outputs: number, random?: Random) {
    this.parameters = {
      weight: new Parameter('weight', [outputs, inputs]).randomise(1 / Math.sqrt(inputs), random),
      bias: new Parameter('bias', [outputs]),
    };
    this.#x = this.#dx = new Matrix(inputs);
    this.#y = new Matrix(outputs);
  }

  forward(x: Matrix): Matrix {
    const { weight, bias } = this.parameters;
    const y = this.#y.resize(x.rows);
    const { data, columns } = y;
    for (let r = 0; r < x.rows; r++) for (let o = 0; o < columns; o++) data[r * columns + o] = bias.data[o]!;
    multiplyInto(data, x.rows, columns, x.columns, x.data, x.columns, 1, weight.data, x.columns, 1);
    this.#x = x;
    return y;
  }

  /** The half of `backward` that a first layer needs. */
  accumulate({ rows, columns, data }: Matrix) {
    const x = this.#x;
    const dBias = this.parameters.bias.gradient;
    for (let r = 0; r < rows; r++) for (let o = 0; o < columns; o++) dBias[o]! += data[r * columns + o]!;
    multiplyInto(this.parameters.weight.gradient, columns, x.columns, rows, data, 1, columns, x.data, 1, x.columns);
  }

  backward(dy: Matrix): Matrix {
    this.accumulate(dy);
    const dx = this.#dx.zeros(dy.rows);
    const weight = this.parameters.weight.data;
    multiplyInto(dx.data, dy.rows, dx.columns, dy.columns, dy.data, dy.columns, 1, weight, 1, dx.columns);
    return dx;
  }
}

/** ReLU, then dropout while training. */
export class Relu implements Layer {
  readonly parameters = {};
  readonly #dropout: number;
  readonly #y: Matrix;
  readonly #dx: Matrix;
  #scale = 1;

  constructor(width: number, dropout = 0) {
    this.#dropout = dropout;
    this.#y = new Matrix(width);
    this.#dx = new Matrix(width);
  }

  forward(x: Matrix, training?: Random): Matrix {
    const { data, size } = this.#y.resize(x.rows);
    const dropout = training ? this.#dropout : 0;
    const half = (this.#scale = 1 / (1 - dropout)) / 2;
    // The sign is unpredictable, so arithmetic is quicker than a branch.
    for (let i = 0; i < size; i++) data[i] = (x.data[i]! + Math.abs(x.data[i]!)) * half;
    if (dropout > 0) for (let i = 0; i < size; i++) if (training!() < dropout) data[i] = 0;
    return this.#y;
  }

  backward(dy: Matrix): Matrix {
    const { data, size } = this.#dx.resize(dy.rows);
    const y = this.#y.data;
    for (let i = 0; i < size; i++) data[i] = Number(y[i]! > 0) * dy.data[i]! * this.#scale;
    return this.#dx;
  }
}

export class Sequence implements Layer {
  readonly parameters: Parameters;
  readonly #layers: Layer[];

  constructor(layers: Layer[]) {
    this.#layers = layers;
    this.parameters = parametersOf(Object.fromEntries(layers.entries()));
  }

  forward(x: Matrix, training?: Random): Matrix {
    for (const layer of this.#layers) x = layer.forward(x, training);
    return x;
  }

  backward(dy: Matrix): Matrix {
    return this.#layers.reduceRight((gradient, layer) => layer.backward(gradient), dy);
  }
}

export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));
