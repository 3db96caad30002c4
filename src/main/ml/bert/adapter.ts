// The adapter is what tuning learns (LoRA). A matrix W becomes W + down · up, or W + whole where the rank is "full".
import { InputError } from '../../base/errors.ts';
import type { Random } from '../../base/random.ts';
import type { Tensors } from '../model-files/tensor-file.ts';
import { multiplyInto } from '../nn/multiply.ts';
import { Parameter, type Parameters } from '../nn/parameter.ts';
import { type Bert, MATRICES, type MatrixName } from './bert.ts';

const FACTORS = ['down', 'up', 'whole'] as const;
/** The names in an adapter's file. They are hashed into the id of every released encoder, so they cannot change. */
const STORED_NAMES = { qkv: 'attend', attentionOutput: 'mix', intermediate: 'widen', output: 'narrow' };
const nameOf = (layer: number, matrix: MatrixName, factor: (typeof FACTORS)[number]) =>
  `layer.${layer}.${STORED_NAMES[matrix]}.${factor}`;

/** The names of the tensors whose product is added to one matrix. A frozen matrix has none. */
export const factorsOf = (adapter: object, layer: number, matrix: MatrixName) =>
  FACTORS.map((factor) => nameOf(layer, matrix, factor)).filter((name) => name in adapter);

export interface AdapterSize {
  /** How many of the top layers learn. All, by default. */
  layers?: number;
  rank: number | 'full';
}

/** An adapter that changes nothing yet. */
export function emptyAdapter(
  bert: Bert,
  { layers = bert.layers.length, rank }: AdapterSize,
  random?: Random,
): Parameters {
  const depth = bert.layers.length;
  if (layers > depth) throw new InputError(`${layers} layers cannot learn: the encoder has ${depth}`);
  const adapter: Parameters = {};
  for (let layer = depth - layers; layer < depth; layer++) {
    for (const matrix of MATRICES) {
      const [inputs, outputs] = bert.layers[layer]![matrix].weight.shape as [number, number];
      if (rank === 'full') {
        adapter[nameOf(layer, matrix, 'whole')] = new Parameter('weight', [inputs, outputs]);
        continue;
      }
      const down = new Parameter('weight', [inputs, rank]).randomise(Math.sqrt(3 / inputs), random);
      adapter[nameOf(layer, matrix, 'down')] = down;
      adapter[nameOf(layer, matrix, 'up')] = new Parameter('weight', [rank, outputs]);
    }
  }
  return adapter;
}

/** Adds an adapter to the encoder's own weights. */
export function mergeInto(bert: Bert, adapter: Tensors) {
  bert.layers.forEach((layer, index) => {
    for (const matrix of MATRICES) {
      const { shape, data } = layer[matrix].weight;
      const [first, up] = factorsOf(adapter, index, matrix).map((name) => adapter[name]!);
      if (up) {
        const [rank, outputs] = up.shape as [number, number];
        multiplyInto(data, shape[0]!, outputs, rank, first!.data, rank, 1, up.data, 1, outputs);
      } else first?.data.forEach((change, i) => (data[i]! += change));
    }
  });
}
