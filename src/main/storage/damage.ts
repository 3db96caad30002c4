import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';
import { messageOf } from '../base/errors.ts';
import { entryPath } from '../base/paths.ts';

export const RESTORE_ADVICE = 'Restore a backup, from Settings or the app’s menu.';

/** What is wrong with a database, if anything is. It reads every page, and writes none. */
export function damageIn(path: string): string | undefined {
  let db: Sqlite.Database | undefined;
  try {
    db = new Sqlite(path);
    const verdict = String(db.pragma('quick_check(1)', { simple: true }));
    return verdict === 'ok' ? undefined : verdict.replace(/\s+/g, ' ');
  } catch (error) {
    return messageOf(error);
  } finally {
    db?.close();
  }
}

export async function findDamage(path: string): Promise<string | undefined> {
  const [damage] = await once(new Worker(entryPath('check-worker'), { workerData: path, execArgv: [] }), 'message');
  return damage;
}

const codeOf = (error: unknown) => (error instanceof Sqlite.SqliteError ? error.code : '');

export const isDiskFault = (error: unknown) => /^SQLITE_(FULL|IOERR|READONLY)/.test(codeOf(error));

/** Returns the `fault` of a full or failing disk, so that the caller can go on. Any other error is thrown. */
export async function catchDiskFault<Result>(
  work: () => Result,
): Promise<{ result?: Awaited<Result>; fault?: unknown }> {
  try {
    return { result: await work() };
  } catch (error) {
    if (!isDiskFault(error)) throw error;
    return { fault: error };
  }
}

/** SQLite's words for a full disk or a damaged file do not tell an editor what to do. */
export function inPlainWords(error: unknown): unknown {
  if (isDiskFault(error))
    return new Error('That was not saved: the disk is full or failing. Clear and panic still work.', { cause: error });
  return codeOf(error).startsWith('SQLITE_CORRUPT')
    ? new Error(`The database is damaged. ${RESTORE_ADVICE}`, { cause: error })
    : error;
}
