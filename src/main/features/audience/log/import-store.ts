import type { LogImport } from '../../../../shared/contract/audience.ts';
import { NotFoundError } from '../../../base/errors.ts';
import type { Database } from '../../../storage/database.ts';

const SELECT = `SELECT id, name, imported_ms AS importedMs, events, from_ms AS fromMs, to_ms AS toMs
  FROM audience_imports WHERE match = ?`;

/** The files that each match's log was imported from. */
export class LogImportStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Latest first. */
  list(matchId: number): LogImport[] {
    return this.#db.all(`${SELECT} ORDER BY id DESC`, matchId);
  }

  get(matchId: number, id: number): LogImport {
    const found = this.#db.get<LogImport>(`${SELECT} AND id = ?`, matchId, id);
    if (!found) throw new NotFoundError('importId: this match has no such log.');
    return found;
  }

  create(matchId: number, { name, events, fromMs, toMs }: Omit<LogImport, 'id' | 'importedMs'>): number {
    const sql =
      'INSERT INTO audience_imports (match, name, imported_ms, events, from_ms, to_ms) VALUES (?, ?, ?, ?, ?, ?)';
    return Number(this.#db.run(sql, matchId, name, Date.now(), events, fromMs, toMs).lastInsertRowid);
  }

  delete(id: number) {
    this.#db.run('DELETE FROM audience_imports WHERE id = ?', id);
  }
}
