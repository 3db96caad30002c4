import type { Random } from '../../base/random.ts';
import type { Embedding } from '../../ml/encoder/encoder.ts';
import { Dense, Relu } from '../../ml/nn/layers.ts';
import { Matrix, SparseMatrix } from '../../ml/nn/matrix.ts';
import { Standardiser } from '../../ml/nn/normalise.ts';
import { type Parameters, parametersOf } from '../../ml/nn/parameter.ts';
import { RowSum } from '../../ml/nn/row-sum.ts';
import { CUES, NGRAM_BITS, type TextFeatures } from './text-features.ts';

export const CLASSES = 3;
/** A word has about ten character n-grams, which would otherwise drown it. */
const CHARACTER_WEIGHT = 0.5;
/** Scales down the hundreds of embedding inputs, so that they do not outweigh the few cues. */
const EMBEDDING_WEIGHT = 0.25;

/** Multinomial logistic regression on hashed n-grams. */
export class NgramModel {
  readonly #table = new RowSum(2 ** NGRAM_BITS, CLASSES);
  readonly #x = new SparseMatrix();
  readonly parameters = this.#table.parameters;

  /** texts → logits [rows, CLASSES] */
  forward(texts: readonly TextFeatures[]): Matrix {
    const x = this.#x.clear();
    for (const { ngrams, wordFeatures } of texts) {
      const scale = 2 / Math.sqrt(wordFeatures + 8);
      for (let i = 0; i < ngrams.length; i++) x.add(ngrams[i]!, i < wordFeatures ? scale : scale * CHARACTER_WEIGHT);
      x.endRow();
    }
    return this.#table.forward(x);
  }

  backward(dLogits: Matrix) {
    this.#table.accumulate(dLogits);
  }
}

export interface HeadInput {
  features: TextFeatures;
  ngramLogits: ArrayLike<number>;
  embedding?: Embedding;
}

/** Corrects and calibrates the n-gram logits, from them, the cues and (on the full lane) the embedding. */
export class Head {
  readonly parameters: Parameters;
  readonly standardiser: Standardiser;
  readonly #embeddingSize: number;
  readonly #dropout: number;
  readonly #x: Matrix;
  readonly #hidden: Dense;
  readonly #relu: Relu;
  readonly #output: Dense;

  constructor(embeddingSize: number, width: number, dropout = 0, random?: Random) {
    this.#embeddingSize = embeddingSize;
    this.#dropout = dropout;
    this.#x = new Matrix(embeddingSize + CLASSES + CUES.length);
    this.standardiser = new Standardiser(embeddingSize);
    this.#hidden = new Dense(this.#x.columns, width, random);
    this.#relu = new Relu(width, dropout / 2);
    this.#output = new Dense(width, CLASSES, random);
    this.parameters = parametersOf({ embedding: this.standardiser, hidden: this.#hidden, output: this.#output });
  }

  /** inputs → logits [rows, CLASSES] */
  forward(inputs: readonly HeadInput[], training?: Random): Matrix {
    const x = this.#x.resize(inputs.length);
    for (let row = 0; row < inputs.length; row++) this.#write(inputs[row]!, row * x.columns, training);
    const logits = this.#output.forward(this.#relu.forward(this.#hidden.forward(x), training));
    for (let i = 0; i < logits.size; i++) logits.data[i]! += inputs[(i / CLASSES) | 0]!.ngramLogits[i % CLASSES]!;
    return logits;
  }

  backward(dLogits: Matrix) {
    this.#hidden.accumulate(this.#relu.backward(this.#output.backward(dLogits)));
  }

  #write({ features, ngramLogits, embedding }: HeadInput, at: number, training?: Random) {
    const x = this.#x.data;
    const mean = this.standardiser.parameters.mean.data;
    const scale = this.standardiser.parameters.scale.data;
    const dropout = training ? this.#dropout : 0;
    const weight = EMBEDDING_WEIGHT / (1 - dropout);
    for (let i = 0; i < this.#embeddingSize; i++) {
      x[at++] = dropout && training!() < dropout ? 0 : (embedding![i]! - mean[i]!) * scale[i]! * weight;
    }
    for (let i = 0; i < CLASSES; i++) x[at++] = ngramLogits[i]!;
    for (const cue of features.cues) x[at++] = 2 * cue;
  }
}

export type Probabilities = [number, number, number];
