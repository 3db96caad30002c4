import type { Random } from '../../base/random.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import { Parameter } from '../../ml/nn/parameter.ts';
import { addScaled, dot } from '../../ml/nn/vectors.ts';
import type { GroupOutput } from './groups.ts';

const GROUPS = 3;
const NUMERICAL = 2;
const LEAK = 0.2;
const BOUND = 4;
/** An L2 penalty on the values, so that what all posts share goes to the base and not to one group. */
const SHRINKAGE = 0.3;

/**
 * One score, from the hidden vector h_j and the value v_j of each group j of text, categorical and numerical:
 *
 *     score = base + Σ_j α_j v_j
 *     α_j   = softmax_j (LeakyReLU(aᵀ [h_t, h_j]) + b_j + |v_j| / B)
 *
 * The first term of α is the thesis's. The last lets followers, which are in v_n alone, draw attention. With v_t and
 * v_c kept within ±B, the score still rises with v_n: ∂score/∂v_n = α_n (1 ± (v_n − Σ_j α_j v_j) / B) ≥ 0.
 */
export class AttentionHead {
  readonly parameters: Record<'a' | 'b' | 'base', Parameter>;
  /** α and v for the last batch: [posts, 3]. */
  readonly weights = new Matrix(GROUPS);
  readonly values = new Matrix(GROUPS);
  readonly #slopes = new Matrix(GROUPS);
  readonly #scores = new Matrix(1);
  readonly #column: number;
  #groups: GroupOutput[] = [];

  /** It reads one `column` of the groups' values. */
  constructor(column: number, width: number, random?: Random) {
    this.#column = column;
    // A `bias`, to escape weight decay, which would push every post's α towards uniform.
    const a = new Parameter('bias', [2, width]).randomise(1 / Math.sqrt(width), random);
    this.parameters = { a, b: new Parameter('bias', [GROUPS]), base: new Parameter('bias', [1]) };
  }

  get base(): number {
    return this.parameters.base.data[0]!;
  }

  /** Returns [posts, 1]. */
  forward(groups: GroupOutput[]): Matrix {
    const { rows, columns: width } = (this.#groups = groups)[0]!.h;
    const a = this.parameters.a.data;
    const [alpha, v, slopes] = [this.weights, this.values, this.#slopes].map((matrix) => matrix.resize(rows).data) as [
      Float32Array,
      Float32Array,
      Float32Array,
    ];
    for (let r = 0; r < rows; r++) {
      const query = dot(a, 0, groups[0]!.h.data, r * width, width);
      for (let j = 0, at = r * GROUPS; j < GROUPS; j++, at++) {
        const { h, values } = groups[j]!;
        const value = values.data[r * values.columns + this.#column]!;
        v[at] = j === NUMERICAL ? value : BOUND * Math.tanh(value / BOUND);
        const match = query + dot(a, width, h.data, r * width, width);
        slopes[at] = match > 0 ? 1 : LEAK;
        alpha[at] = match * slopes[at]! + this.parameters.b.data[j]! + Math.abs(v[at]!) / BOUND;
      }
    }
    this.weights.softmax();
    const scores = this.#scores.resize(rows);
    for (let r = 0; r < rows; r++) scores.data[r] = this.base + dot(alpha, r * GROUPS, v, r * GROUPS, GROUPS);
    return scores;
  }

  /**
   * Adds to `gradients`, given those of the scores. High attention on a group that contributes nothing would mislead a
   * reader, so `alignment` weights an extra loss: the cross-entropy between α and each group's share of Σ |α_j v_j|.
   */
  backward(dScores: ArrayLike<number>, alignment: number, gradients: GroupOutput[]) {
    const { rows, columns: width } = this.#groups[0]!.h;
    const { data: a, gradient: da } = this.parameters.a;
    const [alpha, v] = [this.weights.data, this.values.data];
    for (let r = 0; r < rows; r++) {
      const [dScore, first, row] = [dScores[r]!, r * GROUPS, r * width];
      this.parameters.base.gradient[0]! += dScore;
      const sum = dot(alpha, first, v, first, GROUPS);
      let sizes = 1e-9;
      for (let at = first; at < first + GROUPS; at++) sizes += Math.abs(alpha[at]! * v[at]!);
      for (let j = 0, at = first; j < GROUPS; j++, at++) {
        const dLogit = alpha[at]! * (dScore * (v[at]! - sum) + alignment * (1 - Math.abs(v[at]!) / sizes));
        const dValue = alpha[at]! * (dScore + alignment * SHRINKAGE * v[at]!) + (dLogit * Math.sign(v[at]!)) / BOUND;
        const { h, values } = gradients[j]!;
        values.data[r * values.columns + this.#column] = dValue * (j === NUMERICAL ? 1 : 1 - (v[at]! / BOUND) ** 2);
        this.parameters.b.gradient[j]! += dLogit;
        const dMatch = dLogit * this.#slopes.data[at]!;
        addScaled(gradients[0]!.h.data, row, dMatch, a, 0, width);
        addScaled(da, 0, dMatch, this.#groups[0]!.h.data, row, width);
        addScaled(h.data, row, dMatch, a, width, width);
        addScaled(da, width, dMatch, this.#groups[j]!.h.data, row, width);
      }
    }
  }
}
