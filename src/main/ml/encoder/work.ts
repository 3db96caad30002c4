import { flushCompileCache } from 'node:module';
import type { Provider } from '../../../shared/encoder-status.ts';
import type { Report } from '../../base/work-process.ts';
import type { Projection } from './encoder.ts';
import { type Launch, loadOnnxEncoder } from './onnx-encoder.ts';
import { openProducts } from './products.ts';

let embed: Awaited<ReturnType<typeof loadOnnxEncoder>>;
let multiply: Awaited<ReturnType<typeof openProducts>>;

/** What an encoder's process does. */
export const ENCODER_WORK = {
  async load(launch: Launch, report: Report) {
    embed = await loadOnnxEncoder(launch, (share) => report('downloading', share));
    multiply = await openProducts('cpu');
    // A GPU compiles its shaders in its first run, which must not be taken for a hang.
    if (launch.provider !== 'cpu') await embed(['']);
    // The process ends by being killed, which would be too late.
    flushCompileCache();
  },

  embed: (texts: string[], report: Report) => embed(texts, () => report('embedding')),

  /** Embeddings that do not fit are sent whole, so that the model which refuses them can say why. */
  async project({ texts, projections }: { texts: string[]; projections: readonly Projection[] }, report: Report) {
    const embeddings = await embed(texts, () => report('embedding'));
    const fits = projections.every(({ shape }) => shape[1] === embeddings[0]?.length);
    return fits ? { products: await multiply(embeddings, projections) } : { embeddings };
  },

  /** Fails if the provider has no device. It runs one fp32 product, so no model is downloaded to find that out. */
  async probe(provider: Provider) {
    const data = new Float32Array(2);
    const tryProduct = await openProducts(provider);
    await tryProduct([data], [{ shape: [1, 2], data }]);
  },
};
