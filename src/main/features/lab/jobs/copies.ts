import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';

const copiedIds = new Set<string>();

/** The one way in which stored posts reach a job's folder, so that the job knows whose words it has. */
export function copyPosts(path: string, records: Iterable<{ id: string }>) {
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, 'w');
  for (const record of records) {
    copiedIds.add(record.id);
    writeSync(file, `${JSON.stringify(record)}\n`);
  }
  closeSync(file);
}

export const hasCopied = (postIds: string[]) => postIds.some((id) => copiedIds.has(id));
