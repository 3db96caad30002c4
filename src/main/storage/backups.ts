import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Backup } from '../../shared/contract/upkeep.ts';

const NAME = /^(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d\.\d{3}Z)-[\w-]+\.sqlite$/;

export const backupsFolder = (home: string) => join(home, 'backups');

/** Where to write a backup made now. The name holds its time, since erasing a post from it changes the file's own. */
export function newBackupPath(home: string, occasion: string): string {
  mkdirSync(backupsFolder(home), { recursive: true });
  return join(backupsFolder(home), `${new Date().toISOString().replaceAll(':', '')}-${occasion}.sqlite`);
}

/** Latest first. */
export function listBackups(home: string): Backup[] {
  const names = existsSync(backupsFolder(home)) ? readdirSync(backupsFolder(home)) : [];
  return names
    .filter((name) => NAME.test(name))
    .map((name) => {
      const path = join(backupsFolder(home), name);
      return { path, atMs: Date.parse(name.replace(NAME, '$1:$2:$3')), bytes: statSync(path).size };
    })
    .toSorted((a, b) => b.atMs - a.atMs);
}
