// On Windows, a virus scanner or the indexer holds a new file open for a moment, and nothing can rename it meanwhile.
import { renameSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';

const WAITS_MS = [10, 20, 50, 100, 200, 400, 800];

const isHeld = (error: unknown) =>
  process.platform === 'win32' && /^(EPERM|EACCES|EBUSY)$/.test((error as NodeJS.ErrnoException).code ?? '');

export function renameWhenFreeSync(from: string, to: string) {
  for (const waitMs of WAITS_MS) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!isHeld(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    }
  }
  renameSync(from, to);
}

/** It blocks nothing, so it can wait for the scan of a large file. */
export async function renameWhenFree(from: string, to: string) {
  for (const waitMs of WAITS_MS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!isHeld(error)) throw error;
      await setTimeout(10 * waitMs);
    }
  }
  await rename(from, to);
}
