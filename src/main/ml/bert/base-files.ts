import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../base/errors.ts';

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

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
  const present = names.find((name) => existsSync(join(folder, name)));
  if (present) return join(folder, present);
  for (const name of isLocal ? [] : names) {
    if (await download(source, name, join(folder, name), downloading)) return join(folder, name);
  }
  throw new InputError(
    `${source} ${isLocal ? 'has' : 'cannot be reached on the hub, or has'} no ${names.join(' or ')}`,
  );
}

async function download(repo: string, path: string, target: string, { onDownload, signal }: Downloading) {
  const [{ ModelRegistry, env }, { downloadFile }] = await Promise.all([
    import('@huggingface/transformers'),
    import('@huggingface/hub'),
  ]);
  const { exists, size } = await ModelRegistry.get_file_metadata(repo, path);
  if (!exists) return false;
  // Given the size, the hub's client needs no ETag, which not every mirror sends.
  const downloadInfo = size ? { size, etag: '', url: `${env.remoteHost}${repo}/resolve/main/${path}` } : undefined;
  const blob = (await downloadFile({ repo, path, downloadInfo }))!;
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
    await pipeline(chunks, createWriteStream(draft), { signal });
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
  return true;
}
