import type { Random } from '../../base/random.ts';
import type { Tensor, Tensors } from '../model-files/tensor-file.ts';

/**
 * `weight` decays and `bias` does not. `positive` is never below 0. `rows` is a large table of which a batch touches a
 * few rows. `statistic` is saved with the model, but has no gradient.
 */
export type ParameterKind = 'weight' | 'bias' | 'positive' | 'rows' | 'statistic';

export class Parameter {
  readonly kind: ParameterKind;
  readonly shape: number[];
  readonly data: Float32Array;
  /** For `rows`: those whose gradient is not zero. A row may be listed twice. */
  readonly touched: number[] = [];
  #gradient?: Float32Array;

  constructor(kind: ParameterKind, shape: number[], value = 0) {
    this.kind = kind;
    this.shape = shape;
    this.data = new Float32Array(shape.reduce((size, side) => size * side, 1));
    if (value !== 0) this.data.fill(value);
  }

  /** Summed over the batch. Made on first use, as serving needs none. */
  get gradient() {
    return (this.#gradient ??= new Float32Array(this.data.length));
  }

  /** Uniform within ±limit. Without `random` it stays zero, for weights about to be loaded. */
  randomise(limit: number, random?: Random): this {
    if (random) for (let i = 0; i < this.data.length; i++) this.data[i] = (2 * random() - 1) * limit;
    return this;
  }
}

export type Parameters = Record<string, Parameter>;

/** The parameters of several parts, as "part.name". */
export function parametersOf(parts: Record<string, { parameters: Parameters } | undefined>): Parameters {
  return Object.fromEntries(
    Object.entries(parts).flatMap(([prefix, part]) =>
      Object.entries(part?.parameters ?? {}).map(([name, parameter]) => [`${prefix}.${name}`, parameter]),
    ),
  );
}

/** A copy of the current values. */
export const snapshot = (parameters: Parameters): Tensors =>
  Object.fromEntries(
    Object.entries(parameters).map(([name, { shape, data }]) => [name, { shape, data: data.slice() }]),
  );

export function restore(parameters: Parameters, tensors: Tensors) {
  for (const [name, { shape, data }] of Object.entries(parameters)) data.set(tensorOf(tensors, name, shape).data);
}

export function tensorOf(tensors: Tensors, name: string, shape?: number[]): Tensor {
  const tensor = tensors[name];
  if (tensor && (!shape || String(tensor.shape) === String(shape))) return tensor;
  throw new Error(`its weights lack ${name}${shape ? ` of ${shape.join(' × ')}` : ''}`);
}
