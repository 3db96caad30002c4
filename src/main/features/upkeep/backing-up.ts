import { rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { Events } from '../../base/events.ts';
import { giveWay } from '../../base/pacing.ts';
import { renameWhenFree } from '../../base/rename.ts';
import { listBackups, newBackupPath, partOf } from '../../storage/backups.ts';
import { RESTORE_ADVICE, findDamage } from '../../storage/damage.ts';
import { Database } from '../../storage/database.ts';
import { PostStore } from '../../storage/post-store.ts';
import type { Stores } from '../../storage/stores.ts';

/** SQLite copies a few pages at a time, and carries over whatever is written meanwhile. */
export async function backUp({ db, home }: Pick<Stores, 'db' | 'home'>) {
  const path = newBackupPath(home, 'on-demand');
  try {
    await db.sqlite.backup(partOf(path));
    const damage = await findDamage(partOf(path));
    if (damage) throw new Error(`No backup was made, since the database is damaged (${damage}). ${RESTORE_ADVICE}`);
    await renameWhenFree(partOf(path), path);
  } finally {
    await rm(partOf(path), { force: true });
  }
  return listBackups(home).find((backup) => backup.path === path)!;
}

/** Changes a database that no core has open, leaving it in the format that it has. */
export function changeFile(path: string, change: (db: Database) => void) {
  const db = new Database(path, { migrate: false });
  try {
    change(db);
  } finally {
    db.close();
  }
}

export const erasingPosts = (ids: readonly string[]) => (db: Database) => new PostStore(db, new Events()).erase(ids);

/** One backup that cannot be changed is reported, and holds up none of the others. */
export async function eraseFromBackups({ home, background }: Stores, erase: (db: Database) => void) {
  for (const { path } of listBackups(home)) {
    try {
      changeFile(path, erase);
    } catch (error) {
      background.report(`Erased data could not be removed from ${basename(path)}, so delete that backup`, error);
    }
    await giveWay();
  }
}
