import { join } from 'node:path';
import { cacheFolder } from '../../base/paths.ts';
import type { Base } from '../../ml/bert/base.ts';
import { exportEncoder } from '../../ml/bert/export-encoder.ts';
import { EXPORT_VERSION, isExported } from '../../ml/bert/merged-encoder.ts';
import { EncoderPool } from '../../ml/encoder/encoder-pool.ts';
import { encoderEnvironment } from '../../ml/encoder/environment.ts';
import { EmbeddingCache } from '../training/embedding-cache.ts';

export const downloadFolder = () => join(cacheFolder(), 'encoders');

/** Calls `use` with the untuned base, behind the embedding cache. A base that is not in ONNX is exported first. */
export async function withFrozen<Result>(
  base: Base,
  use: (encoder: EmbeddingCache) => Promise<Result>,
): Promise<Result> {
  const { source, file, sha256 } = base.identity;
  const folder = file.endsWith('.onnx')
    ? base.folder
    : join(downloadFolder(), 'exported', `${sha256.slice(0, 10)}-v${EXPORT_VERSION}`);
  if (folder !== base.folder && !isExported(folder, 'q8')) await exportEncoder(base, 'q8', folder);
  return withEncoder(source, folder, use);
}

/** `folder` has the encoder's files or, for a tuned one, its base's. */
export async function withEncoder<Result>(
  source: string,
  folder: string | undefined,
  use: (encoder: EmbeddingCache) => Promise<Result>,
): Promise<Result> {
  using pool = new EncoderPool({ ...encoderEnvironment(), source, folder });
  const cache = new EmbeddingCache(pool);
  try {
    return await use(cache);
  } finally {
    cache.close();
  }
}
