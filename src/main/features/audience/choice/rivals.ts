import type { Parameter } from '../../../ml/nn/parameter.ts';
import type { Bottleneck } from './bottleneck.ts';
import type { Offer } from './choice-model.ts';

const [OWN_BIAS, BIAS, RECENT, HITS, MISSES] = [0, 1, 2, 3, 4];
export const RIVAL_INPUTS = 5;

/**
 * Not in the paper. R̄ counts a topic's competitors and ignores their strength. These inputs pass R ⊙ X through the same
 * bottleneck, for the other topics' biases and the viewer's history with them.
 */
export class Rivals {
  readonly #pool: Bottleneck;
  readonly #bias: Parameter;

  constructor(pool: Bottleneck, bias: Parameter) {
    this.#pool = pool;
    this.#bias = bias;
  }

  forward({ history, shown }: Offer, scale: number, j: number, z: Float32Array, at: number) {
    const [{ gram }, bias] = [this.#pool, this.#bias.data];
    const row = j * bias.length;
    z[at + OWN_BIAS] = bias[j]!;
    for (const k of shown) if (k !== j) z[at + BIAS]! += gram[row + k]! * bias[k]!;
    for (const { topic: k, hits, misses, recent } of history.topics) {
      if (k === j || !shown.includes(k)) continue;
      z[at + RECENT]! += gram[row + k]! * (recent & 1);
      z[at + HITS]! += gram[row + k]! * hits * scale;
      z[at + MISSES]! += gram[row + k]! * misses * scale;
    }
  }

  backward({ history, shown }: Offer, scale: number, j: number, dz: Float32Array, at: number) {
    const [{ gram, dGram }, { data: bias, gradient: dBias }] = [this.#pool, this.#bias];
    const row = j * bias.length;
    dBias[j]! += dz[at + OWN_BIAS]!;
    for (const k of shown) {
      if (k === j) continue;
      dGram[row + k]! += dz[at + BIAS]! * bias[k]!;
      dBias[k]! += dz[at + BIAS]! * gram[row + k]!;
    }
    for (const { topic: k, hits, misses, recent } of history.topics) {
      if (k === j || !shown.includes(k)) continue;
      dGram[row + k]! += dz[at + RECENT]! * (recent & 1) + (dz[at + HITS]! * hits + dz[at + MISSES]! * misses) * scale;
    }
  }
}
