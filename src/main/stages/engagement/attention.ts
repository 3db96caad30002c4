import type { Random } from '../../base/random.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import { Parameter } from '../../ml/nn/parameter.ts';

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
      const highest = Math.max(alpha[at]!, alpha[at + 1]!, alpha[at + 2]!);
      let total = 0;
      for (let j = 0; j < GROUPS; j++) total += alpha[at + j] = Math.exp(alpha[at + j]! - highest);
      for (let j = 0; j < GROUPS; j++) addScaled(m, row, (alpha[at + j]! /= total), h[j]!.data, row, width);
    }
    return this.#m;
  }

  /** `balance` adds that much of Σ_j −log α_j to the loss, which stops one group from taking all the weight. */
  backward({ rows, columns: width, data: dm }: Matrix, balance = 0): Matrix[] {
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
        const dActivated = weight * (dot(dm, row, h[j]!, row, width) - meanPull) + balance * (GROUPS * weight - 1);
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

function dot(x: Float32Array, xAt: number, y: Float32Array, yAt: number, length: number): number {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += x[xAt + i]! * y[yAt + i]!;
  return sum;
}

function addScaled(into: Float32Array, intoAt: number, scale: number, x: Float32Array, xAt: number, length: number) {
  for (let i = 0; i < length; i++) into[intoAt + i]! += scale * x[xAt + i]!;
}
