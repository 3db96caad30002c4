import type { Random } from '../../base/random.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import { Parameter } from '../../ml/nn/parameter.ts';
import { addScaled, dot } from '../../ml/nn/vectors.ts';

const LEAK = 0.2;
const GROUPS = 3;

/**
 * The thesis's fusion of h_j = W_j x_j, for j of text, categorical and numerical:
 *
 *     m   = Σ_j α_j h_j
 *     α_j = softmax_j LeakyReLU(aᵀ [h_t, h_j])
 */
export class AttentionFusion {
  readonly parameters: { a: Parameter };
  /** α for the last forward pass: [posts, 3]. */
  readonly weights = new Matrix(GROUPS);
  readonly #slopes = new Matrix(GROUPS);
  readonly #m: Matrix;
  readonly #dh: Matrix[];
  #h: Matrix[] = [];

  constructor(width: number, random?: Random) {
    // Decay would draw every post's weights towards a third each.
    this.parameters = { a: new Parameter('bias', [2, width]).randomise(1 / Math.sqrt(width), random) };
    this.#m = new Matrix(width);
    this.#dh = Array.from({ length: GROUPS }, () => new Matrix(width));
  }

  forward(h: Matrix[]): Matrix {
    const { rows, columns: width } = (this.#h = h)[0]!;
    const a = this.parameters.a.data;
    const alpha = this.weights.resize(rows).data;
    const slopes = this.#slopes.resize(rows).data;
    const m = this.#m.zeros(rows).data;
    for (let r = 0; r < rows; r++) {
      const row = r * width;
      const at = r * GROUPS;
      const query = dot(a, 0, h[0]!.data, row, width);
      for (let j = 0; j < GROUPS; j++) {
        const score = query + dot(a, width, h[j]!.data, row, width);
        slopes[at + j] = score > 0 ? 1 : LEAK;
        alpha[at + j] = score * slopes[at + j]!;
      }
    }
    this.weights.softmax();
    for (let r = 0; r < rows; r++)
      for (let j = 0; j < GROUPS; j++) addScaled(m, r * width, alpha[r * GROUPS + j]!, h[j]!.data, r * width, width);
    return this.#m;
  }

  backward({ rows, columns: width, data: dm }: Matrix): Matrix[] {
    const { data: a, gradient: da } = this.parameters.a;
    const h = this.#h.map(({ data }) => data);
    const dh = this.#dh.map((matrix) => matrix.zeros(rows).data);
    const alpha = this.weights.data;
    for (let r = 0; r < rows; r++) {
      const row = r * width;
      const meanPull = dot(dm, row, this.#m.data, row, width);
      let dQuery = 0;
      for (let j = 0; j < GROUPS; j++) {
        const weight = alpha[r * GROUPS + j]!;
        const dActivated = weight * (dot(dm, row, h[j]!, row, width) - meanPull);
        const dScore = dActivated * this.#slopes.data[r * GROUPS + j]!;
        addScaled(dh[j]!, row, weight, dm, row, width);
        addScaled(dh[j]!, row, dScore, a, width, width);
        addScaled(da, width, dScore, h[j]!, row, width);
        dQuery += dScore;
      }
      addScaled(dh[0]!, row, dQuery, a, 0, width);
      addScaled(da, 0, dQuery, h[0]!, row, width);
    }
    return this.#dh;
  }
}
