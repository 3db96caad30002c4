// G. Xiao et al., SmoothQuant (2023): a few channels are far larger than the rest, so half of each channel's size
// is moved into the weights before both are rounded.
import type { Affine } from './bert.ts';
import type { Graph, Value } from './graph.ts';
import { quantised, WEIGHT_LEVELS } from './matrices.ts';

const INPUT_STEPS = 255;
const LEAST_SIZE = 0.01;

/** The least and greatest value seen in each channel. Both include zero. */
export type Range = Record<'least' | 'most', Float32Array>;

/** Int8 layers that all read `x`. A value beyond the range is clipped. */
export function calibratedLinears(graph: Graph, x: Value, affines: Affine[], { least, most }: Range): Value[] {
  const { op } = graph;
  const [inputs, outputs] = affines[0]!.weight.shape as [number, number];
  // On the feed-forward output, whose input is wide, smoothing costs more time than it gains in precision.
  const isSmoothed = inputs <= outputs;
  const sizes = most.map((value, i) => (isSmoothed ? Math.sqrt(Math.max(value, -least[i]!, LEAST_SIZE)) : 1));
  const bottom = Math.min(...least.map((value, i) => value / sizes[i]!));
  const step = (Math.max(...most.map((value, i) => value / sizes[i]!), LEAST_SIZE) - bottom) / INPUT_STEPS;
  const [scale, zero] = [graph.scalar(step), graph.constant(Uint8Array.of(Math.round(-bottom / step)), [])];
  const smoothed = isSmoothed ? op('Mul', [x, graph.constant(sizes.map((size) => 1 / size))]) : x;
  const levels = op('QuantizeLinear', [smoothed, scale, zero]);

  return affines.map(({ weight: { shape, data }, bias }) => {
    const weight = { shape, data: data.map((value, i) => value * sizes[Math.floor(i / outputs)]!) };
    const { values, scales } = quantised(weight, 'column', WEIGHT_LEVELS);
    const [matrix, plus] = [graph.constant(values, shape), graph.constant(bias.data)];
    return op('com.microsoft.MatMulIntegerToFloat', [levels, matrix, scale, graph.constant(scales), zero, '', plus]);
  });
}
