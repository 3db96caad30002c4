import type { Random } from '../../base/random.ts';
import { Dense } from '../../ml/nn/layers.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import { Standardiser } from '../../ml/nn/normalise.ts';
import { type Parameters, parametersOf } from '../../ml/nn/parameter.ts';
import { rowOf } from './trainable-encoder.ts';

/** Keeps the first outputs small, as hundreds of standardised values move together. */
const INPUT_WEIGHT = 0.25;

/** A linear layer on standardised embeddings, with dropout, that gives the embeddings' gradient too. */
export class Readout {
  readonly parameters: Parameters;
  readonly standardiser: Standardiser;
  readonly #dense: Dense;
  readonly #dropout: number;
  readonly #x: Matrix;
  /** What each value was multiplied by. */
  readonly #gains: Matrix;
  #embeddingSize = 0;

  /** It reads the first `size` values of an embedding. */
  constructor(size: number, outputs: number, dropout: number, random: Random) {
    this.standardiser = new Standardiser(size);
    this.#dense = new Dense(size, outputs, random);
    this.#dropout = dropout;
    this.#x = new Matrix(size);
    this.#gains = new Matrix(size);
    this.parameters = parametersOf({ standardiser: this.standardiser, dense: this.#dense });
  }

  forward({ rows, columns, data }: Matrix, training?: Random): Matrix {
    const [x, gains] = [this.#x.resize(rows).data, this.#gains.resize(rows).data];
    const { mean, scale } = this.standardiser.parameters;
    const dropout = training ? this.#dropout : 0;
    this.#embeddingSize = columns;
    for (let row = 0, i = 0; row < rows; row++) {
      for (let c = 0; c < this.#x.columns; c++, i++) {
        gains[i] = dropout && training!() < dropout ? 0 : (INPUT_WEIGHT * scale.data[c]!) / (1 - dropout);
        x[i] = (data[row * columns + c]! - mean.data[c]!) * gains[i]!;
      }
    }
    return this.#dense.forward(this.#x);
  }

  backward(dy: Matrix): Matrix {
    const dx = this.#dense.backward(dy);
    const dEmbeddings = new Matrix(this.#embeddingSize).zeros(dx.rows);
    for (let row = 0, i = 0; row < dx.rows; row++) {
      const gradient = rowOf(dEmbeddings, row);
      for (let c = 0; c < dx.columns; c++, i++) gradient[c] = dx.data[i]! * this.#gains.data[i]!;
    }
    return dEmbeddings;
  }
}
