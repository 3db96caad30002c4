import { join } from 'node:path';
import { appRoot } from '../../src/main/base/paths.ts';
import { EncoderPool } from '../../src/main/ml/encoder/encoder-pool.ts';
import { readManifest } from '../../src/main/ml/model-files/model-folder.ts';

/** The encoder that the shipped models were trained on. The caller closes it. */
export const shippedEncoder = (options = {}) =>
  new EncoderPool({ source: readManifest(join(appRoot, 'models', 'engagement')).encoder.source, ...options });
