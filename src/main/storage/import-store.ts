import type { Import } from '../../shared/contract/files.ts';
import type { TableMapping } from '../../shared/table-mapping.ts';
import { NotFoundError } from '../base/errors.ts';
import type { Database } from './database.ts';
import type { Place } from './match-store.ts';

export type StoredImport = Omit<Import, 'posts'>;

interface Row {
  id: number;
  name: string;
  matchId: number | null;
  atMs: number | null;
  mapping: string;
  isWhole: number;
}

const SELECT = 'SELECT id, name, match AS matchId, at_ms AS atMs, mapping, is_whole AS isWhole FROM imports';

const fromRow = ({ id, name, matchId, atMs, mapping, isWhole }: Row): StoredImport => ({
  id,
  name,
  matchId: matchId ?? undefined,
  atMs: atMs ?? undefined,
  mapping: JSON.parse(mapping),
  isWhole: isWhole === 1,
});

/** The files that have been imported, and which posts each one gave. */
export class ImportStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Latest first. */
  list(): StoredImport[] {
    return this.#db.all<Row>(`${SELECT} ORDER BY id DESC`).map(fromRow);
  }

  get(id: number): StoredImport {
    const row = this.#db.get<Row>(`${SELECT} WHERE id = ?`, id);
    if (!row) throw new NotFoundError(`importId: there is no import ${id}.`);
    return fromRow(row);
  }

  /** The imports of one file, under any name, that still have posts. */
  withFingerprint(fingerprint: string): StoredImport[] {
    const sql = `${SELECT} WHERE fingerprint = ? AND EXISTS (SELECT 1 FROM import_posts WHERE import = id) ORDER BY id`;
    return this.#db.all<Row>(sql, fingerprint).map(fromRow);
  }

  begin(file: { name: string; fingerprint: string; mapping: TableMapping }, matchId?: number): number {
    const { lastInsertRowid } = this.#db.run(
      'INSERT INTO imports (name, match, at_ms, fingerprint, mapping, is_whole) VALUES (?, ?, ?, ?, ?, 0)',
      [file.name, matchId ?? null, Date.now(), file.fingerprint, JSON.stringify(file.mapping)],
    );
    return Number(lastInsertRowid);
  }

  setWhole(id: number, isWhole: boolean) {
    this.#db.run('UPDATE imports SET is_whole = ? WHERE id = ?', Number(isWhole), id);
  }

  delete(id: number) {
    this.#db.run('DELETE FROM imports WHERE id = ?', id);
  }

  /** `timeMs` is the time that this file gives the post. */
  addPost(id: number, { key, timeMs }: Place) {
    this.#db.run('INSERT OR IGNORE INTO import_posts VALUES (?, ?, ?)', id, key, timeMs);
  }

  dropPost(id: number, key: number) {
    this.#db.run('DELETE FROM import_posts WHERE import = ? AND key = ?', id, key);
  }

  /** The imports that gave a post, earliest first: the match that each was for, and the time that it gave. */
  originsOf(key: number) {
    return this.#db.all<{ matchId: number | null; timeMs: number }>(
      'SELECT match AS matchId, time_ms AS timeMs FROM import_posts JOIN imports ON id = import WHERE key = ? ORDER BY id',
      key,
    );
  }

  /** An import's posts. It reads a page at a time, so the database may change in between. */
  *keys(id: number): Generator<number> {
    const sql = 'SELECT key FROM import_posts WHERE import = ? AND key > ? ORDER BY key LIMIT 1000';
    for (let last: number | undefined = 0; last !== undefined;) {
      const page: number[] = this.#db.column(sql, id, last);
      yield* page;
      last = page.at(-1);
    }
  }
}
