import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Precision } from './linear.ts';

/** Raise it when the exported graph or its calibration changes, so that older exports and their embeddings are not used. */
export const EXPORT_VERSION = 3;

/** As the heads' manifests name a tuned encoder. */
export const tunedName = (id: string) => `tuned:${id}`;
export const tunedIdOf = (source: string) => /^tuned:(\w+)$/.exec(source)?.[1];

/**
 * What `from_pretrained` should load for an encoder named as in a model's manifest. A tuned encoder is merged with its
 * base on first use, which blocks the thread for a few seconds. `baseFolder` is the user's own copy of the base.
 */
export async function resolveEncoder(
  source: string,
  downloadFolder: string,
  dtype: Precision,
  baseFolder?: string,
  onDownload?: (share: number) => void,
): Promise<string> {
  const id = tunedIdOf(source);
  if (!id) return baseFolder ?? source;
  const merged = join(downloadFolder, 'tuned', `${id}-${dtype}-v${EXPORT_VERSION}`);
  if (existsSync(merged)) return merged;

  const [{ findEncoder, readAdapter }, { loadBase }, { mergeInto }, { exportEncoder }] = await Promise.all([
    import('./tuned-encoder.ts'),
    import('./base.ts'),
    import('./adapter.ts'),
    import('./export-encoder.ts'),
  ]);
  const { folder, manifest } = findEncoder(id);
  const base = await loadBase(baseFolder ?? manifest.base.source, { downloadFolder, onDownload }, manifest.base);
  mergeInto(base.bert, readAdapter(folder, manifest));
  await exportEncoder(base, dtype, merged);
  return merged;
}
