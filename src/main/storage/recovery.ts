import { existsSync, rmSync } from 'node:fs';
import { renameWhenFreeSync } from '../base/rename.ts';
import { partOf, removeUnfinishedBackups } from './backups.ts';
import { databaseFile } from './database.ts';

/** The suffixes of a database's own file, and of those that SQLite keeps beside it. */
export const SQLITE_FILES = ['', '-wal', '-shm'];

/** A backup that has been copied and checked, and waits to take the database's place. */
export const restoringFile = (home: string) => `${databaseFile(home)}.restoring`;

function removeDatabase(path: string) {
  for (const suffix of SQLITE_FILES) rmSync(path + suffix, { force: true });
}

/**
 * Tidies up after a backup or a restore, however far it got: a restore that has moved the database away is finished,
 * and any other is dropped. The caller holds the folder's lock.
 */
export function recoverFolder(home: string) {
  const [current, restoring] = [databaseFile(home), restoringFile(home)];
  if (existsSync(restoring) && !existsSync(current)) {
    // The old database's log would damage the new one.
    removeDatabase(current);
    renameWhenFreeSync(restoring, current);
  }
  for (const path of [restoring, partOf(restoring)]) removeDatabase(path);
  removeUnfinishedBackups(home);
}
