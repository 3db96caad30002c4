import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { skipReason } from './prerequisites.ts';

/** Real posts and labels, which may not be committed. Tests that need them are skipped where they are absent. */
export const DATA = resolve(process.env.TOUCHLINE_DATA ?? join(import.meta.dirname, '../../../shared/data'));
export const hasData = !skipReason(!existsSync(DATA) && `There is no ${DATA}: set TOUCHLINE_DATA to the real posts.`);
export const dataPath = (...parts) => join(DATA, ...parts);

/** Removed when the test file ends. */
export const tempFolder = () => mkdtempSync(join(process.env.TOUCHLINE_TEST_SCRATCH, 'case-'));

export function tempFile(name, content) {
  const path = join(tempFolder(), name);
  writeFileSync(path, content);
  return path;
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
