import { join } from 'node:path';
import { modelFile, servedFiles } from './base-files.ts';
import { hasChecksum, recordedChecksum } from './checksums.ts';
import type { Precision } from './linear.ts';
import { PINNED_MODELS } from './pinned-models.ts';

/** Raise it when the exported graph or its calibration changes, so that older exports and their embeddings are not used. */
export const EXPORT_VERSION = 4;

/** As the heads' manifests name a tuned encoder. */
export const tunedName = (id: string) => `tuned:${id}`;
export const tunedIdOf = (source: string) => /^tuned:(\w+)$/.exec(source)?.[1];

export const isExported = (folder: string, precision: Precision) =>
  servedFiles(precision).every((name) => hasChecksum(join(folder, name), recordedChecksum(join(folder, name))));

/**
 * The folder or hub name to load for an encoder named as in a model's manifest. A tuned encoder is merged with its
 * base on first use, and again if the result is damaged. That blocks the thread for a few seconds.
 * `baseFolder` is the user's own copy of the base.
 */
export async function resolveEncoder(
  source: string,
  downloadFolder: string,
  dtype: Precision,
  baseFolder?: string,
  onDownload?: (share: number) => void,
): Promise<string> {
  const id = tunedIdOf(source);
  if (!id) {
    if (baseFolder || !PINNED_MODELS.has(source)) return baseFolder ?? source;
    for (const name of servedFiles(dtype)) await modelFile(source, [name], { downloadFolder, onDownload });
    return join(downloadFolder, source);
  }
  const merged = join(downloadFolder, 'tuned', `${id}-${dtype}-v${EXPORT_VERSION}`);
  if (isExported(merged, dtype)) return merged;

  const [{ findEncoder, readAdapter }, { loadBase }, { withLayers }, { mergeInto }, { exportEncoder }] =
    await Promise.all([
      import('./tuned-encoder.ts'),
      import('./base.ts'),
      import('./bert.ts'),
      import('./adapter.ts'),
      import('./export-encoder.ts'),
    ]);
  const { folder, manifest } = findEncoder(id);
  const base = await loadBase(baseFolder ?? manifest.base.source, { downloadFolder, onDownload }, manifest.base);
  const bert = withLayers(base.bert, manifest.student?.keptLayers);
  mergeInto(bert, readAdapter(folder, manifest));
  await exportEncoder({ ...base, bert }, dtype, merged);
  return merged;
}
