// A layer's halves in ONNX Runtime's fused int8 operators. They have no gradient, so only serving uses them.
import type { Tensor } from '../models/tensor-file.ts';
import type { Bert, BertLayer } from './bert.ts';
import type { Graph, Value } from './graph.ts';
import { fixedLinear } from './linear.ts';
import { quantised, WEIGHT_LEVELS } from './matrices.ts';

/** GELU(x) is within 0.015 of SiLU(k x) / k, which takes under half the time. */
const SILU_SLOPE = 1.76;

const scaled = ({ shape, data }: Tensor, factor: number) => ({ shape, data: data.map((value) => value * factor) });

/** `present` is the attention mask, in int32. */
export function fusedAttention(graph: Graph, x: Value, present: Value, { attend, mix }: BertLayer, { heads }: Bert) {
  const [levels, scale, zero] = graph.outputs(3, 'DynamicQuantizeLinear', [x]) as [Value, Value, Value];
  const { values, scales } = quantised(attend.weight, 'column', WEIGHT_LEVELS);
  const [weight, bias] = [graph.constant(values, attend.weight.shape), graph.constant(attend.bias.data)];
  const inputs = [levels, weight, bias, scale, graph.constant(scales), present, zero];
  return fixedLinear(graph, graph.op('com.microsoft.QAttention', inputs, { num_heads: heads }), mix, 'q8')[0];
}

export function fusedFeedForward(graph: Graph, x: Value, { widen, narrow }: BertLayer) {
  const steeper = { weight: scaled(widen.weight, SILU_SLOPE), bias: scaled(widen.bias, SILU_SLOPE) };
  const silu = graph.op('com.microsoft.QuickGelu', [fixedLinear(graph, x, steeper, 'q8')[0]], { alpha: { float: 1 } });
  return fixedLinear(graph, silu, { ...narrow, weight: scaled(narrow.weight, 1 / SILU_SLOPE) }, 'q8')[0];
}
