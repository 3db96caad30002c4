import { Risk } from '../../../shared/risks.ts';
import type { Random } from '../../base/random.ts';
import type { StoredModel } from '../../ml/model-files/model-folder.ts';
import { Dense, Relu } from '../../ml/nn/layers.ts';
import { Matrix, SparseMatrix } from '../../ml/nn/matrix.ts';
import { Standardiser } from '../../ml/nn/normalise.ts';
import { type Parameters, parametersOf, restore } from '../../ml/nn/parameter.ts';
import { RowSum } from '../../ml/nn/row-sum.ts';
import { readPost, type TextFeatures } from '../classifier/text-features.ts';
import { CUES, cuesOf } from './cues.ts';

/** A name is no part of the text, and has rules of its own. */
export const LEARNT_RISKS = Risk.exclude(['name']).options;
export const CLASS_NAMES = ['clean', ...LEARNT_RISKS] as const;

const NGRAM_ROWS = 2 ** 17;
const NGRAM_DROPOUT = 0.5;
const CHARACTER_WEIGHT = 0.5;
const EMBEDDING_WEIGHT = 0.25;
const CUE_WEIGHT = 2;
const WORDING_WIDTH = 24;
/** Of the full lane's logits. Chosen on validation rows. */
const MEANING_SHARE = 0.7;

export interface RiskInput {
  features: TextFeatures;
  cues: number[];
  embedding?: ArrayLike<number>;
}

export const inputOf = (text: string, embedding?: RiskInput['embedding']): RiskInput => ({
  features: readPost(text),
  cues: cuesOf(text),
  embedding,
});

/** inputs → logits [rows, classes]. Each is trained alone, so that none relies on another's overfitting. */
export interface Member {
  readonly parameters: Parameters;
  forward(inputs: readonly RiskInput[], training?: Random): Matrix;
  backward(dLogits: Matrix): void;
}

/** One hidden layer on the cues and, if it has a size for one, the embedding. */
class Head implements Member {
  readonly parameters: Parameters;
  readonly standardiser: Standardiser;
  readonly #size: number;
  readonly #dropout: number;
  readonly #x: Matrix;
  readonly #hidden: Dense;
  readonly #relu: Relu;
  readonly #output: Dense;

  constructor(embeddingSize: number, width: number, dropout: number, random?: Random) {
    this.#size = embeddingSize;
    this.#dropout = dropout;
    this.#x = new Matrix(embeddingSize + CUES.length);
    this.standardiser = new Standardiser(embeddingSize);
    this.#hidden = new Dense(this.#x.columns, width, random);
    this.#relu = new Relu(width, dropout);
    this.#output = new Dense(width, CLASS_NAMES.length, random);
    this.parameters = parametersOf({ embedding: this.standardiser, hidden: this.#hidden, output: this.#output });
  }

  forward(inputs: readonly RiskInput[], training?: Random): Matrix {
    const x = this.#x.resize(inputs.length);
    const dropout = training ? this.#dropout : 0;
    inputs.forEach(({ cues, embedding }, row) => {
      const at = row * x.columns;
      const { mean, scale } = this.standardiser.parameters;
      const weight = EMBEDDING_WEIGHT / (1 - dropout);
      for (let i = 0; i < this.#size; i++) {
        x.data[at + i] =
          dropout && training!() < dropout ? 0 : (embedding![i]! - mean.data[i]!) * scale.data[i]! * weight;
      }
      for (let i = 0; i < cues.length; i++) x.data[at + this.#size + i] = CUE_WEIGHT * cues[i]!;
    });
    return this.#output.forward(this.#relu.forward(this.#hidden.forward(x), training));
  }

  backward(dLogits: Matrix) {
    this.#hidden.accumulate(this.#relu.backward(this.#output.backward(dLogits)));
  }
}

/** Hashed n-grams, beside a small head on the cues. */
class Wording implements Member {
  readonly parameters: Parameters;
  readonly #ngrams = new RowSum(NGRAM_ROWS, CLASS_NAMES.length);
  readonly #x = new SparseMatrix();
  readonly #cues: Head;

  constructor(random?: Random) {
    this.#cues = new Head(0, WORDING_WIDTH, 0, random);
    this.parameters = parametersOf({ ngrams: this.#ngrams, cues: this.#cues });
  }

  forward(inputs: readonly RiskInput[], training?: Random): Matrix {
    const x = this.#x.clear();
    const dropout = training ? NGRAM_DROPOUT : 0;
    for (const { features } of inputs) {
      const { ngrams, wordFeatures } = features;
      const scale = 2 / Math.sqrt(wordFeatures + 8) / (1 - dropout);
      for (let i = 0; i < ngrams.length; i++) {
        if (dropout && training!() < dropout) continue;
        x.add(ngrams[i]! % NGRAM_ROWS, i < wordFeatures ? scale : scale * CHARACTER_WEIGHT);
      }
      x.endRow();
    }
    return this.#ngrams.forward(x).add(this.#cues.forward(inputs));
  }

  backward(dLogits: Matrix) {
    this.#ngrams.accumulate(dLogits);
    this.#cues.backward(dLogits);
  }
}

/** The fast lane is `wording` alone. The full lane blends its logits with those of `meaning`. */
export class RiskNetwork {
  readonly wording: Wording;
  readonly meaning: Head;

  constructor(embeddingSize: number, width: number, dropout = 0, random?: Random) {
    this.wording = new Wording(random);
    this.meaning = new Head(embeddingSize, width, dropout, random);
  }

  static from({ manifest, tensors }: StoredModel, dropout = 0, embeddingSize = manifest.encoder.size): RiskNetwork {
    const network = new RiskNetwork(embeddingSize, tensors['meaning.hidden.bias']?.shape[0] ?? 0, dropout);
    restore(network.parameters, tensors);
    return network;
  }

  get parameters() {
    return parametersOf({ wording: this.wording, meaning: this.meaning });
  }

  /** By the order of CLASS_NAMES. */
  chances(input: RiskInput): Float32Array {
    const logits = this.wording.forward([input]);
    if (input.embedding) {
      const { data } = this.meaning.forward([input]);
      for (let i = 0; i < logits.size; i++) logits.data[i]! += MEANING_SHARE * (data[i]! - logits.data[i]!);
    }
    return logits.softmax().row(0);
  }
}
