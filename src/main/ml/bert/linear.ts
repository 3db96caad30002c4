import type { Tensor } from '../model-files/tensor-file.ts';
import type { Affine } from './bert.ts';
import type { Block } from './blocks.ts';
import type { Graph, Value } from './graph.ts';
import { quantised, transposed, WEIGHT_LEVELS } from './matrices.ts';

export type Precision = 'q8' | 'fp32';

/** A matrix that is not being learnt. */
export function frozenLinear(graph: Graph, x: Value, { weight, bias }: Affine, precision: Precision): Block {
  const { op, integers, scalar } = graph;
  function times(input: Value, matrix: Tensor, plus?: Value) {
    if (precision === 'fp32') {
      const product = op('MatMul', [input, graph.constant(matrix.data, matrix.shape)]);
      return plus ? op('Add', [product, plus]) : product;
    }
    const { values, scales } = quantised(matrix, 'column', WEIGHT_LEVELS);
    const inputs = [input, graph.constant(values, matrix.shape), graph.constant(scales), '', plus ?? ''];
    return op('com.microsoft.DynamicQuantizeMatMul', inputs);
  }
  function backward(dy: Value) {
    if (precision === 'fp32') return times(dy, transposed(weight));
    // Tokens' gradients differ a thousandfold, and on one int8 scale the small ones would round to nothing.
    const size = op('Add', [op('ReduceMax', [op('Abs', [dy]), integers(-1)]), scalar(1e-20)]);
    return op('Mul', [times(op('Mul', [dy, op('Reciprocal', [size])]), transposed(weight)), size]);
  }
  return [times(x, weight, graph.constant(bias.data)), backward];
}

/** A matrix that is an input of the graph. Its gradient becomes the value `gradientName(name)`. */
export function trainableLinear(graph: Graph, x: Value, name: string, shape: number[]): Block {
  const { op, integers } = graph;
  const matrix = graph.input(name, 'FLOAT', shape);
  function backward(dy: Value) {
    const byToken = [x, dy].map((value, side) => op('Reshape', [value, integers(-1, shape[side]!)]));
    graph.named(gradientName(name), op('Gemm', byToken, { transA: 1 }));
    return op('MatMul', [dy, op('Transpose', [matrix])]);
  }
  return [op('MatMul', [x, matrix]), backward];
}

export const gradientName = (name: string) => `gradient.${name}`;
