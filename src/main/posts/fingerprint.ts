import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { resolve } from 'node:path';

/** Tells a file again under any name, by its bytes. A folder is told by its place, and the names and sizes of its files. */
export async function fingerprintOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  if (!(await stat(path)).isDirectory()) {
    for await (const chunk of createReadStream(path)) hash.update(chunk);
    return hash.digest('hex');
  }
  hash.update(resolve(path));
  for (const name of (await readdir(path)).toSorted()) {
    const entry = await stat(resolve(path, name)).catch(() => undefined);
    hash.update(JSON.stringify([name, entry?.size]));
  }
  return hash.digest('hex');
}
