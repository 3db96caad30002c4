import { readFile, readdir } from 'node:fs/promises';
import { resourcePath } from '../../base/paths.ts';

const SCHEME = 'sample:';

/** The address of one of the demo's drawings, which need no network. */
export const drawingUrl = (file: string) => SCHEME + file;

/** Absent for any other address: a post from outside cannot name a file of its choice. */
export async function drawingAt(url: string): Promise<{ type: string; bytes: Buffer } | undefined> {
  if (!url.startsWith(SCHEME)) return undefined;
  const file = (await readdir(resourcePath('demo', 'drawings'))).find((name) => drawingUrl(name) === url);
  return file ? { type: 'image/png', bytes: await readFile(resourcePath('demo', 'drawings', file)) } : undefined;
}
