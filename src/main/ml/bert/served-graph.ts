// The forward pass of bert-graph.ts, arranged for speed on a CPU. It pools its own states. It has no gradient and
// no mask, so the texts of a batch must be of one length. Its int8 scales are fixed, so none depends on its neighbours.
// Shapes: B texts, T tokens, H heads of D values.
import type { Tensor } from '../model-files/tensor-file.ts';
import { embeddings } from './bert-graph.ts';
import type { Affine, Bert, BertLayer } from './bert.ts';
import { layerNorm } from './blocks.ts';
import { calibratedLinears, type Range } from './calibrated-linear.ts';
import { Graph, type Value } from './graph.ts';
import { frozenLinear } from './linear.ts';
import { splitColumns } from './matrices.ts';

/** GELU(x) is within 0.015 of SiLU(k x) / k, which takes under half the time. */
const SILU_SLOPE = 1.76;
const SWAP = { perm: [1, 0, 2] };

const scaled = ({ shape, data }: Tensor, factor: number) => ({ shape, data: data.map((value) => value * factor) });

/** In int8, given the range of each of the `probes`. Without `ranges` it is in fp32, for measuring them. */
export function servedGraph(bert: Bert, ranges?: Range[]) {
  const graph = new Graph();
  const { op, integers } = graph;
  const probes: Value[] = [];

  function linears(x: Value, affines: Affine[]): Value[] {
    const range = ranges?.[probes.length];
    probes.push(x);
    if (range) return calibratedLinears(graph, x, affines, range);
    return affines.map((affine) => frozenLinear(graph, x, affine, 'fp32')[0]);
  }

  /** With tokens first, each head of each text is a strided matrix, which FusedMatMul reads in place. */
  function selfAttention(x: Value, { qkv: { weight, bias }, attentionOutput }: BertLayer) {
    const biases = splitColumns(bias, 3);
    const projections = splitColumns(weight, 3).map((part, index) => ({ weight: part, bias: biases[index]! }));
    const depth = bert.width / bert.heads;
    const [q, k, v] = linears(x, projections).map((y) => op('Reshape', [y, integers(0, -1, depth)])); // [T, B · H, D]
    const byHead = { transBatchA: 1, transBatchB: 1, transB: 1, alpha: { float: depth ** -0.5 } };
    const weights = op('Softmax', [op('com.microsoft.FusedMatMul', [q!, k!], byHead)]); // [B · H, T, T]
    const mixed = op('com.microsoft.FusedMatMul', [weights, v!], { transBatchB: 1 }); // [B · H, T, D]
    return linears(op('Reshape', [op('Transpose', [mixed], SWAP), integers(0, -1, bert.width)]), [attentionOutput])[0]!;
  }

  function feedForward(x: Value, { intermediate, output }: BertLayer) {
    const hidden = linears(x, [
      { weight: scaled(intermediate.weight, SILU_SLOPE), bias: scaled(intermediate.bias, SILU_SLOPE) },
    ]);
    const silu = op('com.microsoft.QuickGelu', hidden, { alpha: { float: 1 } });
    return linears(silu, [{ ...output, weight: scaled(output.weight, 1 / SILU_SLOPE) }])[0]!;
  }

  const ids = graph.input('input_ids', 'INT64', ['texts', 'tokens']);
  let x = op('Transpose', [embeddings(graph, ids, bert, 'q8')], SWAP); // [T, B, H · D]
  for (const layer of bert.layers) {
    [x] = layerNorm(graph, op('Add', [x, selfAttention(x, layer)]), layer.attentionNorm, bert.epsilon);
    [x] = layerNorm(graph, op('Add', [x, feedForward(x, layer)]), layer.outputNorm, bert.epsilon);
  }
  const mean = op('LpNormalization', [op('ReduceSum', [x, integers(0)], { keepdims: 0 })]);
  // The runtime vectorises a maximum over the middle axis, but not over a short first one.
  const most = op('ReduceMax', [op('Transpose', [x], SWAP), integers(1)], { keepdims: 0 });
  const output = graph.named('embedding', op('Concat', [mean, most], { axis: 1 })); // [B, 2 · H · D]
  return { graph, output, probes };
}
