import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { renameWhenFreeSync } from './rename.ts';

/** After a crash or a power cut, the file is the old one or the new one, and never a part of either. */
export function writeWhole(path: string, contents: string | Uint8Array, mode?: number) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.part`, contents, { mode, flush: true });
  renameWhenFreeSync(`${path}.part`, path);
}
