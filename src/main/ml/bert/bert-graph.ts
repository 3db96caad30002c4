// J. Devlin et al., BERT (2019), with the low-rank updates of E. Hu et al., LoRA (2021).
// One forward pass serves training and the model that is exported for a GPU.
import type { Tensors } from '../model-files/tensor-file.ts';
import { factorsOf } from './adapter.ts';
import type { Bert, BertLayer, MatrixName } from './bert.ts';
import { attention, type Block, chain, gelu, layerNorm, residual } from './blocks.ts';
import { Graph, type Value } from './graph.ts';
import { frozenLinear, trainableLinear, type Precision } from './linear.ts';
import { quantised, TABLE_LEVELS } from './matrices.ts';

export const STATES = 'last_hidden_state';
const MASKED = 1e4;

/** From `input_ids` and `attention_mask` to STATES. Each tensor of the `adapter` is a further input. */
export function bertGraph(
  bert: Bert,
  precision: Precision,
  adapter: Record<string, Pick<Tensors[string], 'shape'>> = {},
) {
  const graph = new Graph();
  const { op, scalar, integers } = graph;
  const [ids, present] = ['input_ids', 'attention_mask'].map((name) => graph.input(name, 'INT64', ['texts', 'tokens']));
  const absent = op('Sub', [op('Cast', [op('Unsqueeze', [present!, integers(1, 2)])], { to: 1 }), scalar(1)]);
  const mask = op('Mul', [absent, scalar(MASKED)]); // [texts, 1, 1, tokens]

  function layerOf(input: Value, layer: BertLayer, index: number): Block {
    const linear =
      (matrix: MatrixName) =>
      (x: Value): Block => {
        const [y, backward] = frozenLinear(graph, x, layer[matrix], precision);
        const factors = factorsOf(adapter, index, matrix);
        if (factors.length === 0) return [y, backward];
        const steps = factors.map((name) => (h: Value) => trainableLinear(graph, h, name, adapter[name]!.shape));
        const [change, changeBackward] = chain(x, steps);
        return [op('Add', [y, change]), (dy) => op('Add', [backward(dy), changeBackward(dy)])];
      };
    return chain(input, [
      (x) =>
        residual(
          graph,
          x,
          chain(x, [linear('qkv'), (h) => attention(graph, h, mask, bert), linear('attentionOutput')]),
        ),
      (x) => layerNorm(graph, x, layer.attentionNorm, bert.epsilon),
      (x) => residual(graph, x, chain(x, [linear('intermediate'), (h) => gelu(graph, h), linear('output')])),
      (x) => layerNorm(graph, x, layer.outputNorm, bert.epsilon),
    ]);
  }

  const layers = bert.layers.map((layer, index) => (x: Value) => layerOf(x, layer, index));
  const [states, backward] = chain(embeddings(graph, ids!, bert, precision), layers);
  graph.named(STATES, states);
  return { graph, backward };
}

export function embeddings(
  graph: Graph,
  ids: Value,
  { words, positions, norm, epsilon }: Bert,
  precision: Precision,
): Value {
  const { op, integers } = graph;
  function lookUp() {
    if (precision === 'fp32') return op('Gather', [graph.constant(words.data, words.shape), ids]);
    const { values, scales } = quantised(words, 'row', TABLE_LEVELS);
    const rows = op('Cast', [op('Gather', [graph.constant(values, words.shape), ids])], { to: 1 });
    return op('Mul', [rows, op('Gather', [graph.constant(scales, [scales.length, 1]), ids])]);
  }
  const tokens = op('Shape', [ids], { start: 1 });
  const places = op('Slice', [graph.constant(positions.data, positions.shape), integers(0), tokens]);
  return layerNorm(graph, op('Add', [lookUp(), places]), norm, epsilon)[0];
}
