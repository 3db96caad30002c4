import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { messageOf } from '../base/errors.ts';
import { renameWhenFreeSync } from '../base/rename.ts';
import { newBackupPath, partOf } from './backups.ts';
import { RESTORE_ADVICE, damageIn, isDiskFault } from './damage.ts';
import { archive } from './migrations/001-archive.ts';
import { desk } from './migrations/002-desk.ts';
import { sources } from './migrations/003-sources.ts';
import { lab } from './migrations/004-lab.ts';
import { audience } from './migrations/005-audience.ts';
import { mediaRecords } from './migrations/006-media-records.ts';
import { sensitiveHold } from './migrations/007-sensitive-hold.ts';
import { postHistory } from './migrations/008-post-history.ts';
import { deskKeys } from './migrations/009-desk-keys.ts';
import { audienceImports } from './migrations/010-audience-imports.ts';
import { worth } from './migrations/011-worth.ts';
import { imports } from './migrations/012-imports.ts';
import { risks } from './migrations/013-risks.ts';
import { falseHandles } from './migrations/014-false-handles.ts';
import { manyMatches } from './migrations/015-many-matches.ts';
import { bestScores } from './migrations/016-best-scores.ts';

/** A database's `user_version` counts those that it has had. A released migration never changes. */
export const MIGRATIONS = [
  archive,
  desk,
  sources,
  lab,
  audience,
  mediaRecords,
  sensitiveHold,
  postHistory,
  deskKeys,
  audienceImports,
  worth,
  imports,
  risks,
  falseHandles,
  manyMatches,
  bestScores,
];

/** A larger file would hold up the start, so it is checked in the background. */
const CHECKED_BYTES = 64 * 2 ** 20;
const PAGES_A_SHRINK = 500;
const INCREMENTAL = 2;

export const databaseFile = (home: string) => join(home, 'touchline.sqlite');

/**
 * One SQLite file, with each statement prepared once. SQLite prepares it again on every run if a bound value could
 * change its plan, so the busiest statements bind theirs as `+?`, which the planner does not look into.
 */
export class Database {
  readonly sqlite: Sqlite.Database;
  /** Whether it was read for damage when it was opened. */
  isChecked = false;
  readonly #statements = new Map<string, Sqlite.Statement>();
  readonly #undos: (() => void)[] = [];

  /** `migrate` is off for a backup, which must stay in its own format. */
  constructor(path: string, { migrate = true } = {}) {
    this.sqlite = new Sqlite(path);
    try {
      this.#prepare(migrate);
    } catch (error) {
      this.sqlite.close();
      throw new Error(`${path} cannot be opened, and was left as it is: ${messageOf(error)}`, { cause: error });
    }
  }

  run(sql: string, ...values: unknown[]): Sqlite.RunResult {
    return this.#statement(sql).run(...values);
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#statement(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#statement(sql).all(...values) as Row[];
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.#statement(sql)
      .pluck()
      .all(...values) as Value[];
  }

  /** Survives a crash of the program. A power cut may lose the last few, but damages nothing. */
  transaction<Result>(work: () => Result): Result {
    const earlier = this.#undos.length;
    try {
      return this.sqlite.transaction(work)();
    } catch (error) {
      for (const undo of this.#undos.splice(earlier).toReversed()) undo();
      throw error;
    } finally {
      if (!this.sqlite.inTransaction) this.#undos.length = 0;
    }
  }

  /** For what memory believes of the disk: a write is lost after all if the transaction around it then fails. */
  ifRolledBack(undo: () => void) {
    if (this.sqlite.inTransaction) this.#undos.push(undo);
  }

  /** On the disk when it returns, as an editor's decision must be. */
  durably<Result>(work: () => Result): Result {
    if (this.sqlite.inTransaction) return work();
    this.sqlite.pragma('synchronous = FULL');
    try {
      return this.transaction(work);
    } finally {
      this.sqlite.pragma('synchronous = NORMAL');
    }
  }

  /** Empties the write-ahead log, which holds the old copies of erased rows. It waits for no reader, and may fail. */
  purgeLog(): boolean {
    if (this.sqlite.inTransaction) return false;
    const waitMs = this.sqlite.pragma('busy_timeout', { simple: true });
    this.sqlite.pragma('busy_timeout = 0');
    try {
      return this.sqlite.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
    } finally {
      this.sqlite.pragma(`busy_timeout = ${waitMs}`);
    }
  }

  /** Gives some free pages back to the disk, and says whether there were any. */
  shrink(): boolean {
    if (!this.#canShrink || this.sqlite.pragma('freelist_count', { simple: true }) === 0) return false;
    this.sqlite.exec(`PRAGMA incremental_vacuum(${PAGES_A_SHRINK})`);
    return true;
  }

  close() {
    this.sqlite.close();
  }

  get #canShrink() {
    return this.sqlite.pragma('auto_vacuum', { simple: true }) === INCREMENTAL;
  }

  #statement(sql: string): Sqlite.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.sqlite.prepare(sql)));
    return statement;
  }

  #prepare(migrate: boolean) {
    const version = this.sqlite.pragma('user_version', { simple: true }) as number;
    if (version > MIGRATIONS.length) throw new Error('a newer Touchline wrote it');
    if (version === 0 && this.get('SELECT 1 FROM sqlite_schema')) throw new Error('another program wrote it');
    const isQuickToCheck = statSync(this.sqlite.name).size < CHECKED_BYTES;
    const damage =
      migrate && version > 0 && (isQuickToCheck || version < MIGRATIONS.length) && damageIn(this.sqlite.name);
    if (damage) throw new Error(`it is damaged (${damage}). ${RESTORE_ADVICE}`);
    this.isChecked = isQuickToCheck;
    if (version === 0) this.sqlite.pragma(`auto_vacuum = ${INCREMENTAL}`);
    for (const pragma of ['journal_mode = WAL', 'synchronous = NORMAL', 'foreign_keys = ON', 'secure_delete = ON']) {
      this.sqlite.pragma(pragma);
    }
    if (!migrate || version === MIGRATIONS.length) return;
    if (version > 0) {
      const backup = newBackupPath(dirname(this.sqlite.name), `format-${version}`);
      this.run('VACUUM INTO ?', partOf(backup));
      renameWhenFreeSync(partOf(backup), backup);
    }
    const steps = [...MIGRATIONS.slice(version), `PRAGMA user_version = ${MIGRATIONS.length}`];
    this.transaction(() => this.sqlite.exec(steps.join(';')));
    if (!this.#canShrink) this.#rewriteToShrink();
  }

  /** Only a rewrite lets an older file shrink. With no room for one, it works on, and reuses its free pages. */
  #rewriteToShrink() {
    try {
      this.sqlite.exec(`PRAGMA auto_vacuum = ${INCREMENTAL}; VACUUM`);
    } catch (error) {
      if (!isDiskFault(error)) throw error;
    }
    this.purgeLog();
  }
}
