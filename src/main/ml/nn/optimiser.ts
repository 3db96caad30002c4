import type { Parameter, Parameters } from './parameter.ts';

const BETA_1 = 0.9;
const BETA_2 = 0.999;
const EPSILON = 1e-8;

export interface OptimiserSettings {
  /** AdamW's, for dense parameters. */
  learningRate: number;
  weightDecay?: number;
  /** Adagrad's, for tables of hashed rows. */
  rowLearningRate?: number;
}

/**
 * AdamW, with Adagrad on the touched rows of hashed tables: Adam would give an n-gram seen once as large a step as a
 * common one. Gradients are sums over the batch, not means.
 */
export class Optimiser {
  readonly #settings: OptimiserSettings;
  readonly #dense: { parameter: Parameter; mean: Float32Array; square: Float32Array }[] = [];
  readonly #tables: { parameter: Parameter; square: Float32Array }[] = [];
  #steps = 0;

  constructor(parameters: Parameters, settings: OptimiserSettings) {
    this.#settings = settings;
    for (const parameter of Object.values(parameters)) {
      const { kind, shape, data } = parameter;
      if (kind === 'rows') this.#tables.push({ parameter, square: new Float32Array(shape[0]!).fill(1) });
      else if (kind !== 'statistic') {
        this.#dense.push({ parameter, mean: new Float32Array(data.length), square: new Float32Array(data.length) });
      }
    }
  }

  /** Applies the gradients and clears them. `schedule` scales both rates. */
  step(schedule = 1) {
    const { learningRate, weightDecay = 0, rowLearningRate = 0.1 } = this.#settings;
    this.#steps++;
    const rate = (schedule * learningRate * Math.sqrt(1 - BETA_2 ** this.#steps)) / (1 - BETA_1 ** this.#steps);
    for (const { parameter, mean, square } of this.#dense) {
      const kept = parameter.kind === 'weight' ? 1 - schedule * learningRate * weightDecay : 1;
      adam(parameter, mean, square, rate, kept);
      if (parameter.kind === 'positive') parameter.data.forEach((value, i, data) => (data[i] = Math.max(0, value)));
    }
    for (const { parameter, square } of this.#tables) adagrad(parameter, square, schedule * rowLearningRate);
  }
}

function adam({ data, gradient }: Parameter, mean: Float32Array, square: Float32Array, rate: number, kept: number) {
  for (let i = 0; i < data.length; i++) {
    const g = gradient[i]!;
    const m = (mean[i] = BETA_1 * mean[i]! + (1 - BETA_1) * g);
    const v = (square[i] = BETA_2 * square[i]! + (1 - BETA_2) * g * g);
    data[i] = kept * data[i]! - (rate * m) / (Math.sqrt(v) + EPSILON);
    gradient[i] = 0;
  }
}

function adagrad({ data, gradient, touched, shape }: Parameter, square: Float32Array, rate: number) {
  const width = shape[1]!;
  for (const row of touched) {
    const from = row * width;
    let squares = 0;
    for (let i = from; i < from + width; i++) squares += gradient[i]! * gradient[i]!;
    if (squares === 0) continue;
    const step = rate / Math.sqrt((square[row]! += squares));
    for (let i = from; i < from + width; i++) {
      data[i]! -= step * gradient[i]!;
      gradient[i] = 0;
    }
  }
  touched.length = 0;
}
