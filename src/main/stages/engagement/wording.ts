import { bucketOf } from '../../base/text/hashing.ts';
import { SparseMatrix } from '../../ml/nn/matrix.ts';
import { Parameter } from '../../ml/nn/parameter.ts';
import type { TextCounts } from './text-scan.ts';

export const COUNT_COLUMNS = 6;
/** About as many as 140 characters give. Only a post with more n-grams than this is scaled down. */
const USUAL_N_GRAMS = 120;
/** The value of an n-gram's form-specific column, where its general column has 1. */
const WITHIN_FORM = 0.7;

/**
 * One input of the text group: the log likes that a post's wording would earn in a match. It is a ridge regression,
 * because match posts with likes are too few and too noisy for gradient descent to find the n-grams that mark the best.
 */
export class Wording {
  readonly parameters: { weights: Parameter };
  readonly #bits: number;
  readonly #row = new SparseMatrix();

  constructor(bits: number) {
    this.#bits = bits;
    this.parameters = { weights: new Parameter('statistic', [COUNT_COLUMNS + 2 * 2 ** bits]) };
  }

  /** For the open row of `nGrams`. */
  of(nGrams: SparseMatrix, counts: TextCounts): number {
    this.write(this.#row.clear(), nGrams, counts);
    const { size, indices, values } = this.#row;
    const weights = this.parameters.weights.data;
    let sum = 0;
    for (let e = 0; e < size; e++) sum += weights[indices[e]!]! * values[e]!;
    return sum;
  }

  /**
   * Adds the regression's inputs to the open row of `x`. Each n-gram has a second column that depends on the post's
   * form (media, a link, several tags): a club's words with a link or a string of tags added are usually a copy.
   */
  write(x: SparseMatrix, { starts, rows, size, indices }: SparseMatrix, counts: TextCounts) {
    x.add(0);
    x.add(1, Math.min(counts.mediaLinks, 1));
    x.add(2, Math.min(counts.hashtags, 6) / 2);
    x.add(3, Math.min(counts.links, 2));
    x.add(4, Math.min(counts.mentions, 4) / 2);
    x.add(5, Math.min(counts.length, 120) / 100);
    const form = Number(counts.mediaLinks > 0) + 2 * Number(counts.links > 0) + 4 * Number(counts.hashtags > 1);
    const firstInForm = COUNT_COLUMNS + 2 ** this.#bits;
    const value = 1.2 / Math.sqrt(Math.max(size - starts[rows]!, USUAL_N_GRAMS));
    for (let e = starts[rows]!; e < size; e++) {
      x.add(COUNT_COLUMNS + indices[e]!, value);
      x.add(firstInForm + bucketOf(8 * indices[e]! + form, this.#bits), WITHIN_FORM * value);
    }
  }
}
