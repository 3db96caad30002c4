// The parts of a transformer layer. Each adds its forward operators to a graph, and returns a function that adds
// those of its gradient. Shapes: B texts, T tokens, H heads of D values.
import type { Affine, Bert } from './bert.ts';
import type { Graph, Value } from './graph.ts';

/** GELU's derivative is a central difference of this step: a third of the operators, for an error under 1e-4. */
const SLOPE_STEP = 0.02;
const LAST = -1;

/** The output, and a function from its gradient to the input's. */
export type Block = [y: Value, backward: (dy: Value) => Value];

export function chain(x: Value, steps: ((x: Value) => Block)[]): Block {
  const backwards = steps.map((step) => {
    const [y, backward] = step(x);
    x = y;
    return backward;
  });
  return [x, (dy) => backwards.reduceRight((gradient, backward) => backward(gradient), dy)];
}

export function residual({ op }: Graph, x: Value, [y, backward]: Block): Block {
  return [op('Add', [x, y]), (dy) => op('Add', [dy, backward(dy)])];
}

export function layerNorm(graph: Graph, x: Value, { weight, bias }: Affine, epsilon: number): Block {
  const { op } = graph;
  const gain = graph.constant(weight.data);
  const inputs = [x, gain, graph.constant(bias.data)];
  const [y, mean, inverseDeviation] = graph.outputs(3, 'LayerNormalization', inputs, { epsilon: { float: epsilon } });
  function backward(dy: Value) {
    const meanOf = (value: Value) => op('ReduceMean', [value, graph.integers(LAST)]);
    const normal = op('Mul', [op('Sub', [x, mean!]), inverseDeviation!]);
    const dNormal = op('Mul', [dy, gain]);
    const along = op('Mul', [normal, meanOf(op('Mul', [dNormal, normal]))]);
    return op('Mul', [op('Sub', [op('Sub', [dNormal, meanOf(dNormal)]), along]), inverseDeviation!]);
  }
  return [y!, backward];
}

export function gelu({ op, scalar }: Graph, x: Value): Block {
  const at = (offset: number) => op('Gelu', [op('Add', [x, scalar(offset)])]);
  const slope = () => op('Mul', [op('Sub', [at(SLOPE_STEP), at(-SLOPE_STEP)]), scalar(0.5 / SLOPE_STEP)]);
  return [op('Gelu', [x]), (dy) => op('Mul', [dy, slope()])];
}

/** softmax(q kᵀ / √D + mask) v, from the projections [B, T, 3 · H · D] to [B, T, H · D]. */
export function attention(graph: Graph, projections: Value, mask: Value, { width, heads }: Bert): Block {
  const { op, scalar, integers } = graph;
  const swap = (value: Value) => op('Transpose', [value], { perm: [0, 2, 1, 3] });
  const flip = (value: Value) => op('Transpose', [value], { perm: [0, 1, 3, 2] });
  const byHead = (value: Value) => swap(op('Reshape', [value, integers(0, 0, -1, width / heads)]));
  const byToken = (value: Value) => op('Reshape', [swap(value), integers(0, 0, -1)]);
  const times = (a: Value, b: Value) => op('MatMul', [a, b]);
  const scaled = (value: Value) => op('Mul', [value, scalar((width / heads) ** -0.5)]);

  const split = graph.outputs(3, 'Split', [byHead(projections)], { axis: 1, num_outputs: 3 });
  const [q, k, v] = split as [Value, Value, Value]; // each [B, H, T, D]
  const weights = op('Softmax', [op('Add', [scaled(times(q, flip(k))), mask])]); // [B, H, T, T]
  function backward(dy: Value) {
    const dMixed = byHead(dy);
    const dWeighted = op('Mul', [times(dMixed, flip(v)), weights]);
    const dScores = op('Sub', [dWeighted, op('Mul', [weights, op('ReduceSum', [dWeighted, integers(LAST)])])]);
    const gradients = [scaled(times(dScores, k)), scaled(times(flip(dScores), q)), times(flip(weights), dMixed)];
    return byToken(op('Concat', gradients, { axis: 1 }));
  }
  return [byToken(times(weights, v)), backward];
}
