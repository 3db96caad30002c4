import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { downloadFolder } from '../../../../src/main/learning/tuning/frozen-encoder.ts';
import { modelFile } from '../../../../src/main/ml/bert/base-files.ts';
import { DEFAULT_ENCODER } from '../../../../src/main/ml/encoder/encoder.ts';
import { writeTensors } from '../../../../src/main/ml/model-files/tensor-file.ts';
import { tempFolder } from '../../../support/files.ts';

const WIDTH = 16;
const LAYERS = 2;

/** A folder with a DistilBERT checkpoint of random weights, small enough to train in a test, and a real tokenizer. */
export async function smallBert(seed = 1) {
  const random = seededRandom(seed);
  const tensor = (shape, spread, centre = 0) => ({
    shape,
    data: Float32Array.from({ length: shape.reduce((a, b) => a * b) }, () => centre + spread * (2 * random() - 1)),
  });
  const linear = (name, inputs, outputs) => ({
    [`${name}.weight`]: tensor([outputs, inputs], 0.4),
    [`${name}.bias`]: tensor([outputs], 0.1),
  });
  const norm = (name) => ({ [`${name}.weight`]: tensor([WIDTH], 0.2, 1), [`${name}.bias`]: tensor([WIDTH], 0.1) });
  const tensors = {
    'distilbert.embeddings.word_embeddings.weight': tensor([30_522, WIDTH], 1),
    'distilbert.embeddings.position_embeddings.weight': tensor([512, WIDTH], 0.2),
    ...norm('distilbert.embeddings.LayerNorm'),
  };
  for (let layer = 0; layer < LAYERS; layer++) {
    const at = `distilbert.transformer.layer.${layer}`;
    for (const part of ['q', 'k', 'v', 'out'])
      Object.assign(tensors, linear(`${at}.attention.${part}_lin`, WIDTH, WIDTH));
    Object.assign(tensors, linear(`${at}.ffn.lin1`, WIDTH, 2 * WIDTH), linear(`${at}.ffn.lin2`, 2 * WIDTH, WIDTH));
    Object.assign(tensors, norm(`${at}.sa_layer_norm`), norm(`${at}.output_layer_norm`));
  }
  const folder = tempFolder();
  writeTensors(join(folder, 'model.safetensors'), tensors);
  writeFileSync(
    join(folder, 'config.json'),
    JSON.stringify({ model_type: 'distilbert', n_layers: LAYERS, n_heads: 2 }),
  );
  for (const name of ['tokenizer.json', 'tokenizer_config.json']) {
    copyFileSync(await modelFile(DEFAULT_ENCODER, [name], { downloadFolder: downloadFolder() }), join(folder, name));
  }
  return folder;
}

export function cosine(a, b) {
  const dot = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}
