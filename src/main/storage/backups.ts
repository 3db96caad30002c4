import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Backup } from '../../shared/contract/upkeep.ts';

const NAME = /^(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d\.\d{3}Z)-[\w-]+\.sqlite$/;

export const backupsFolder = (home: string) => join(home, 'backups');

/** Where to write a backup made now. The name holds its time, since erasing a post from it changes the file's own. */
export function newBackupPath(home: string, occasion: string): string {
  mkdirSync(backupsFolder(home), { recursive: true });
  return join(backupsFolder(home), `${new Date().toISOString().replaceAll(':', '')}-${occasion}.sqlite`);
}

/** A copy has this name until it is whole. */
export const partOf = (path: string) => `${path}.part`;

const namesIn = (home: string) => (existsSync(backupsFolder(home)) ? readdirSync(backupsFolder(home)) : []);

/** A kill leaves a part and its journal behind, with the words of posts that no erasure would reach. */
export function removeUnfinishedBackups(home: string) {
  const parts = namesIn(home).filter((name) => /\.sqlite\.part(?:-journal|-wal|-shm)?$/.test(name));
  for (const name of parts) rmSync(join(backupsFolder(home), name), { force: true });
}

/** Latest first. */
export function listBackups(home: string): Backup[] {
  return namesIn(home)
    .filter((name) => NAME.test(name))
    .map((name) => {
      const path = join(backupsFolder(home), name);
      return { path, atMs: Date.parse(name.replace(NAME, '$1:$2:$3')), bytes: statSync(path).size };
    })
    .toSorted((a, b) => b.atMs - a.atMs);
}
