import type { Random } from '../../../base/random.ts';
import { multiplyInto } from '../../../ml/nn/multiply.ts';
import { Parameter } from '../../../ml/nn/parameter.ts';

/**
 * X̄ = WᵀW X. The inputs are sparse, so the network reads single entries of G = WᵀW, and adds to single entries of
 * its gradient.
 */
export class Bottleneck {
  readonly parameters: { weight: Parameter }; // W: L × J
  readonly gram: Float32Array; // G: J × J
  readonly dGram: Float32Array;

  constructor(topics: number, width: number, random?: Random) {
    this.parameters = { weight: new Parameter('weight', [width, topics]).randomise(1 / Math.sqrt(topics), random) };
    this.gram = new Float32Array(topics * topics);
    this.dGram = new Float32Array(topics * topics);
  }

  refresh() {
    const { data, shape } = this.parameters.weight;
    const [L, J] = shape as [number, number];
    multiplyInto(this.gram.fill(0), J, J, L, data, 1, J, data, 1, J);
  }

  /** dW = W (dG + dGᵀ) */
  backward() {
    const { data, shape, gradient } = this.parameters.weight;
    const [L, J] = shape as [number, number];
    multiplyInto(gradient, L, J, J, data, J, 1, this.dGram, 1, J);
    multiplyInto(gradient, L, J, J, data, J, 1, this.dGram, J, 1);
    this.dGram.fill(0);
  }
}
