import type { Random } from '../../base/random.ts';
import { Dense } from '../../ml/nn/layers.ts';
import { Matrix, type SparseMatrix } from '../../ml/nn/matrix.ts';
import { type Parameters, parametersOf } from '../../ml/nn/parameter.ts';
import { RowSum } from '../../ml/nn/row-sum.ts';
import { USUAL_GRADE, VERDICTS, expectedGrade } from './grades.ts';
import { type GroupOutput, type InputGroup, LIKES, SCORES, TabularGroup, WORTH } from './groups.ts';
import type { Inputs } from './inputs.ts';
import type { EngagementSettings } from './settings.ts';

/** A linear map of a text's n-grams and its embedding together. The fast lane has the n-grams alone. */
class TextProjection {
  readonly parameters: Parameters;
  readonly #nGrams: RowSum;
  readonly #embedding: Dense;

  constructor(buckets: number, embeddingSize: number, outputs: number, random?: Random) {
    this.#nGrams = new RowSum(buckets, outputs);
    this.#embedding = new Dense(embeddingSize, outputs, random);
    this.parameters = parametersOf({ nGrams: this.#nGrams, embedding: this.#embedding });
  }

  forward(nGrams: SparseMatrix, embedding?: Matrix): Matrix {
    const y = this.#nGrams.forward(nGrams);
    return embedding ? y.add(this.#embedding.forward(embedding)) : y.addToRows(this.#embedding.parameters.bias.data);
  }

  accumulate(dy: Matrix, isEmbedded: boolean) {
    this.#nGrams.accumulate(dy);
    if (isEmbedded) this.#embedding.accumulate(dy);
  }
}

/**
 * Reads the words in three ways:
 *
 * - an editor's verdict, whose expected grade adds to the value for worth;
 * - the wording, which adds to the value for likes;
 * - a few latent (`free`) features of the text and the bio. Only posts with a profile have enough likes to learn these from.
 */
export class TextGroup implements InputGroup {
  readonly parameters: Parameters;
  /** The probability of each of `VERDICTS`, for the last batch. */
  verdicts = new Matrix(VERDICTS.length);
  /** While set, the latent features are not trained. */
  isFrozen = false;
  readonly #inputs: Inputs;
  readonly #verdict: { ofWords: TextProjection; ofStyle: RowSum };
  readonly #free: Record<'text' | 'bio', TextProjection>;
  readonly #hidden: Record<'wording' | 'text' | 'bio', Dense>;
  readonly #wordingValue: Dense;
  readonly #style: TabularGroup;

  constructor(inputs: Inputs, { width, embeddingRank: rank, hashBits }: EngagementSettings, random?: Random) {
    const [size, bioSize] = [inputs.embedding.columns, inputs.bioEmbedding.columns];
    this.#inputs = inputs;
    this.#verdict = {
      ofWords: new TextProjection(2 ** hashBits, size, VERDICTS.length),
      ofStyle: new RowSum(inputs.style.count, VERDICTS.length, 'weight'),
    };
    this.#free = {
      text: new TextProjection(2 ** hashBits, size, rank, random),
      bio: new TextProjection(2 ** (hashBits - 2), bioSize, rank, random),
    };
    this.#hidden = {
      wording: new Dense(2, width, random),
      text: new Dense(rank, width, random),
      bio: new Dense(rank, width, random),
    };
    this.#style = new TabularGroup(inputs.style, width, random);
    this.#wordingValue = new Dense(2, SCORES);
    // Start at 2: text gets about half the attention, so with no profile the wording passes through unscaled.
    this.#wordingValue.parameters.weight.data[2 * LIKES] = 2;
    this.parameters = parametersOf({
      verdict: { parameters: parametersOf(this.#verdict) },
      free: { parameters: parametersOf(this.#free) },
      hidden: { parameters: parametersOf(this.#hidden) },
      style: this.#style,
      wording: this.#wordingValue,
    });
  }

  forward(): GroupOutput {
    const { nGrams, bioNGrams, embedding, bioEmbedding, isEmbedded, wordings, hasProfile, style } = this.#inputs;
    const [ofText, ofBio] = isEmbedded ? [embedding, bioEmbedding] : [];
    const { ofWords, ofStyle } = this.#verdict;
    this.verdicts = ofWords.forward(nGrams, ofText).add(ofStyle.forward(style.x)).softmax();

    const { h, values } = this.#style.forward(
      this.#hidden.wording
        .forward(wordings)
        .add(this.#hidden.text.forward(this.#free.text.forward(nGrams, ofText).scaleRows(hasProfile)))
        .add(this.#hidden.bio.forward(this.#free.bio.forward(bioNGrams, ofBio))),
    );
    values.add(this.#wordingValue.forward(wordings));
    for (let row = 0; row < values.rows; row++)
      values.data[row * SCORES + WORTH]! += expectedGrade(this.verdicts.data, row * VERDICTS.length) - USUAL_GRADE;
    return { h, values };
  }

  /** No gradient goes into the verdicts from here: they learn from labels alone, in `teach`. */
  backward(gradient: GroupOutput) {
    this.#wordingValue.accumulate(gradient.values);
    const dSum = this.#style.backward(gradient);
    this.#hidden.wording.accumulate(dSum);
    const [dText, dBio] = [this.#hidden.text.backward(dSum), this.#hidden.bio.backward(dSum)];
    if (this.isFrozen) return;
    const { hasProfile, isEmbedded } = this.#inputs;
    this.#free.text.accumulate(dText.scaleRows(hasProfile), isEmbedded);
    this.#free.bio.accumulate(dBio, isEmbedded);
  }

  /** Given the gradient of the verdicts' logits. */
  teach(dLogits: Matrix) {
    this.#verdict.ofWords.accumulate(dLogits, this.#inputs.isEmbedded);
    this.#verdict.ofStyle.accumulate(dLogits);
  }
}
