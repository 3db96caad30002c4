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
  },

  async embed({ texts, projections }: { texts: string[]; projections: readonly Projection[] }, report: Report) {
    const embeddings = await embed(texts, () => report('embedding'));
    // A model of another size is refused when it scores, in the user's words.
    const fits = projections.length > 0 && projections.every(({ shape }) => shape[1] === embeddings[0]?.length);
    return { embeddings, products: fits ? await multiply(embeddings, projections) : [] };
  },

  /** Fails if the provider has no device. It runs one fp32 product, so no model is downloaded to find that out. */
  async probe(provider: Provider) {
    const data = new Float32Array(2);
    const tryProduct = await openProducts(provider);
    await tryProduct([data], [{ shape: [1, 2], data }]);
  },
};
