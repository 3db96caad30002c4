import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Provider } from '../../../shared/encoder-status.ts';
import { Graph } from '../bert/graph.ts';
import type { Embedding, Projection } from './encoder.ts';

/** Gives a function that projects embeddings on the runtime's kernels: [embeddings, outputs] for each projection. */
export async function openProducts(provider: Provider) {
  const graph = new Graph();
  const inputs = [graph.input('x', 'FLOAT', ['rows', 'size']), graph.input('w', 'FLOAT', ['outputs', 'size'])];
  const model = graph.model([graph.named('y', graph.op('Gemm', inputs, { transB: 1 }))]);
  const session = await InferenceSession.create(model, { executionProviders: [provider], intraOpNumThreads: 1 });

  return async (embeddings: readonly Embedding[], projections: readonly Projection[]) => {
    const size = embeddings[0]!.length;
    // A lone row would take another kernel, which rounds differently, and a text must score the same in any batch.
    const rows = Math.max(2, embeddings.length);
    const values = new Float32Array(rows * size);
    embeddings.forEach((embedding, row) => values.set(embedding, row * size));
    const products: Float32Array[] = [];
    for (const { shape, data } of projections) {
      const { y } = await session.run({ x: new Tensor(values, [rows, size]), w: new Tensor(data, shape) });
      products.push(y!.data as Float32Array);
    }
    return products;
  };
}
