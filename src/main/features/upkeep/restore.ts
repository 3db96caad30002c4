import { copyFileSync, existsSync } from 'node:fs';
import { InputError, RefusedError, messageOf } from '../../base/errors.ts';
import { renameWhenFreeSync } from '../../base/rename.ts';
import { newBackupPath, partOf } from '../../storage/backups.ts';
import { damageIn } from '../../storage/damage.ts';
import { Database, databaseFile } from '../../storage/database.ts';
import { erasedAfter } from '../../storage/erased-posts.ts';
import { lockFolder } from '../../storage/folder-lock.ts';
import { SQLITE_FILES, recoverFolder, restoringFile } from '../../storage/recovery.ts';
import { changeFile, erasingPosts } from './backing-up.ts';
import { markRestored } from './retention.ts';

/**
 * Makes a backup the data folder's database. The one that it replaces becomes a backup in turn, and posts that were
 * erased from that one stay erased. Returns where the replaced one went.
 */
export function restore(home: string, backup: string): string | undefined {
  if (!existsSync(backup)) throw new InputError(`${backup}: there is no such file.`);
  const unlock = lockFolder(home);
  if (!unlock) throw new RefusedError('Touchline is running. Close it, and then restore.');
  try {
    return swapIn(home, backup);
  } finally {
    unlock();
  }
}

function swapIn(home: string, backup: string) {
  const current = databaseFile(home);
  const draft = partOf(restoringFile(home));
  try {
    recoverFolder(home);
    copyFileSync(backup, draft);
    checkWhole(draft, backup);
    const { erased, isSound } = existsSync(current) ? examine(current) : { erased: [], isSound: true };
    changeFile(draft, erasingPosts(erased));
    changeFile(draft, markRestored);
    renameWhenFreeSync(draft, restoringFile(home));
    // A damaged file gets a name that no backup has, so that nothing tries to open it again.
    const keptAs = existsSync(current)
      ? newBackupPath(home, 'before-restore') + (isSound ? '' : '.damaged')
      : undefined;
    for (const suffix of SQLITE_FILES) {
      if (keptAs && existsSync(current + suffix)) renameWhenFreeSync(current + suffix, keptAs + suffix);
    }
    return keptAs;
  } finally {
    // The last step is the one that the next start would take after a kill.
    recoverFolder(home);
  }
}

function checkWhole(path: string, name: string) {
  let db: Database | undefined;
  try {
    db = new Database(path, { migrate: false });
    const damage = damageIn(path);
    if (damage) throw new Error(damage);
    // Fails on a database that is not Touchline's.
    erasedAfter(db, 0, 1);
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new InputError(`${name} cannot be restored: ${messageOf(cause)}`);
  } finally {
    db?.close();
  }
}

/** Damage is the usual reason to restore, so a database that cannot be read is no error here. */
function examine(path: string) {
  let db: Database | undefined;
  try {
    db = new Database(path, { migrate: false });
    const erased = erasedAfter(db, 0).map(({ id }) => id);
    return { erased, isSound: !damageIn(path) };
  } catch {
    return { erased: [], isSound: false };
  } finally {
    db?.close();
  }
}
