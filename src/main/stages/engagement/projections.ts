// The parts that give h_j = W_j x_j. Each reads one input of a batch, and returns [posts, width].
import type { Random } from '../../base/random.ts';
import { Dense, type Layer, Relu, Sequence } from '../../ml/nn/layers.ts';
import { Matrix, type SparseMatrix } from '../../ml/nn/matrix.ts';
import { BatchNorm, Standardiser } from '../../ml/nn/normalise.ts';
import { type Parameters, parametersOf } from '../../ml/nn/parameter.ts';
import { RowSum } from '../../ml/nn/row-sum.ts';
import type { Example } from './inputs.ts';

export interface Projection {
  readonly parameters: Parameters;
  forward(examples: readonly Example[], training?: Random): Matrix;
  /** With `keepText`, the layers that read words and embeddings get no gradient. */
  accumulate(dh: Matrix, keepText: boolean): void;
}

/** The thesis's MLP from its first batch norm on: a quarter as wide at each layer, down to `outputs`. */
export function narrowing(width: number, outputs: number, dropout: number, random?: Random): Layer[] {
  const next = Math.floor(width / 4);
  const layers = [new BatchNorm(width), new Relu(width, dropout)];
  if (next < 2 * outputs + 2) return [...layers, new Dense(width, outputs, random)];
  return [...layers, new Dense(width, next, random), ...narrowing(next, outputs, dropout, random)];
}

export function sparseProjection(x: SparseMatrix, table: RowSum, layers: Layer[] = []): Projection {
  const above = new Sequence(layers);
  return {
    parameters: parametersOf({ rows: table, above }),
    forward: (_, training) => above.forward(table.forward(x), training),
    accumulate(dh, keepText) {
      const dRows = above.backward(dh);
      if (!keepText || table.parameters.table.kind !== 'rows') table.accumulate(dRows);
    },
  };
}

/** A linear map of low rank, which trains several times faster than a full one, and overfits less. */
export class EmbeddingProjection implements Projection {
  readonly parameters: Parameters;
  readonly #field: 'text' | 'bio';
  readonly #x: Matrix;
  readonly #standardiser: Standardiser;
  readonly #down: Dense;
  readonly #up: Dense;

  /** It reads the first `size` values of the embedding. */
  constructor(field: 'text' | 'bio', size: number, rank: number, width: number, random?: Random) {
    this.#field = field;
    this.#x = new Matrix(size);
    this.#standardiser = new Standardiser(size);
    this.#down = new Dense(size, rank, random);
    this.#up = new Dense(rank, width, random);
    this.parameters = parametersOf({ standardiser: this.#standardiser, down: this.#down, up: this.#up });
  }

  standardiseOn(examples: readonly Example[]) {
    this.#standardiser.fit(
      examples.flatMap(({ embeddings }) => (embeddings?.[this.#field] ? [embeddings[this.#field]!] : [])),
    );
  }

  forward(examples: readonly Example[]): Matrix {
    const { data, columns } = this.#x.resize(examples.length);
    examples.forEach(({ embeddings, gains }, row) => {
      this.#standardiser.write(embeddings?.[this.#field], this.#x, row);
      if (gains) for (let i = row * columns; i < (row + 1) * columns; i++) data[i]! *= gains.embeddings;
    });
    return this.#up.forward(this.#down.forward(this.#x));
  }

  accumulate(dh: Matrix, keepText: boolean) {
    if (keepText) this.#up.accumulate(dh);
    else this.#down.accumulate(this.#up.backward(dh));
  }
}

export function sumOf(parts: Record<string, Projection>): Projection {
  const [first, ...rest] = Object.values(parts);
  return {
    parameters: parametersOf(parts),
    forward(examples, training) {
      const h = first!.forward(examples, training);
      for (const part of rest) h.add(part.forward(examples, training));
      return h;
    },
    accumulate: (dh, keepText) => [first!, ...rest].forEach((part) => part.accumulate(dh, keepText)),
  };
}
