import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../base/errors.ts';
import { renameWhenFreeSync } from '../../base/rename.ts';
import { hasChecksum, recordChecksum, recordedChecksum, sha256Of } from './checksums.ts';
import type { Precision } from './linear.ts';
import { PINNED_MODELS } from './pinned-models.ts';

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

export const DESCRIPTION_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];
export const ONNX_FILES = { q8: 'onnx/model_quantized.onnx', fp32: 'onnx/model.onnx' } as const;

/** What serving loads from a model's folder. */
export const servedFiles = (precision: Precision) => [...DESCRIPTION_FILES, ONNX_FILES[precision]];

export interface Downloading {
  /** Laid out as transformers.js lays out its cache, so that neither fetches what the other has. */
  downloadFolder: string;
  onDownload?(share: number): void;
  signal?: AbortSignal;
}

/** The path of the first of `names` that a model has. The model is a folder, or a hub name to download from. */
export async function modelFile(source: string, names: string[], downloading: Downloading): Promise<string> {
  const isLocal = existsSync(source) || !HUB_NAME.test(source);
  const folder = isLocal ? source : join(downloading.downloadFolder, source);
  const present = names.find((name) => (isLocal ? existsSync(join(folder, name)) : isCached(source, name, folder)));
  if (present) return join(folder, present);
  for (const name of isLocal ? [] : names) {
    if (await download(source, name, join(folder, name), downloading)) return join(folder, name);
  }
  throw new InputError(
    `${source} ${isLocal ? 'has' : 'cannot be reached on the hub, or has'} no ${names.join(' or ')}`,
  );
}

/** A damaged file is deleted, or transformers.js would take its size for the hub's. */
function isCached(repo: string, name: string, folder: string): boolean {
  const path = join(folder, name);
  const sha256 = PINNED_MODELS.get(repo)?.sha256[name] ?? recordedChecksum(path);
  if (sha256 === undefined) return existsSync(path);
  if (hasChecksum(path, sha256)) return true;
  rmSync(path, { force: true });
  return false;
}

async function download(repo: string, path: string, target: string, { onDownload, signal }: Downloading) {
  const [{ ModelRegistry, env }, { downloadFile }] = await Promise.all([
    import('@huggingface/transformers'),
    import('@huggingface/hub'),
  ]);
  const { revision = 'main', sha256: pinned } = PINNED_MODELS.get(repo) ?? {};
  const { exists, size } = await ModelRegistry.get_file_metadata(repo, path, { revision });
  if (!exists) return false;
  // Given the size, the hub's client needs no ETag, which not every mirror sends.
  const downloadInfo = size
    ? { size, etag: '', url: `${env.remoteHost}${repo}/resolve/${revision}/${path}` }
    : undefined;
  const blob = (await downloadFile({ repo, path, revision, downloadInfo }))!;
  async function* chunks() {
    let done = 0;
    for await (const chunk of blob.stream()) {
      onDownload?.((done += chunk.length) / blob.size);
      yield chunk;
    }
  }
  const draft = `${target}.${randomUUID()}.part`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    await pipeline(chunks, createWriteStream(draft, { flush: true }), { signal });
    const sha256 = sha256Of(draft);
    if (sha256 !== (pinned?.[path] ?? sha256)) {
      throw new InputError(`${path} of ${repo} was damaged on its way from the hub. Try again.`);
    }
    recordChecksum(target, sha256);
    renameWhenFreeSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
  return true;
}
