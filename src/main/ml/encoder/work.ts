import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Provider } from '../../../shared/encoder-status.ts';
import type { Report } from '../../base/work-process.ts';
import { Graph } from '../bert/graph.ts';
import { type Launch, loadOnnxEncoder } from './onnx-encoder.ts';

let embed: Awaited<ReturnType<typeof loadOnnxEncoder>>;

/** What an encoder's process does. */
export const ENCODER_WORK = {
  async load(launch: Launch, report: Report) {
    embed = await loadOnnxEncoder(launch, (share) => report('downloading', share));
    // A GPU compiles its shaders in its first run, which must not be taken for a hang.
    if (launch.provider !== 'cpu') await embed(['']);
  },

  embed: (texts: string[], report: Report) => embed(texts, () => report('embedding')),

  /** Fails if the provider has no device. It runs one fp32 product, so no model is downloaded to find that out. */
  async probe(provider: Provider) {
    const graph = new Graph();
    const x = graph.input('x', 'FLOAT', [2, 2]);
    const model = graph.model([graph.op('MatMul', [x, x])]);
    const session = await InferenceSession.create(model, { executionProviders: [provider] });
    await session.run({ x: new Tensor(new Float32Array(4), [2, 2]) });
  },
};
