import { existsSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import type { Database } from './database.ts';

const SELECT = 'SELECT value FROM settings WHERE name = ?';

/** A named group of settings, kept as JSON. A field that was never stored has its default. */
export class StoredValue<Value extends object> {
  readonly #db: Database;
  readonly #name: string;
  #value: Value;

  constructor(db: Database, name: string, defaults: Value) {
    this.#db = db;
    this.#name = name;
    const row = db.get<{ value: string }>(SELECT, name);
    this.#value = { ...defaults, ...(row && JSON.parse(row.value)) };
  }

  get value(): Readonly<Value> {
    return this.#value;
  }

  update(changes: Partial<Value>): Value {
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    const value = { ...this.#value, ...Object.fromEntries(given) };
    this.#db.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', this.#name, JSON.stringify(value));
    const before = this.#value;
    this.#db.ifRolledBack(() => (this.#value = before));
    return (this.#value = value);
  }
}

/** Reads a group of settings without a core, which would lock the folder and might change the database's format. */
export function peekStoredValue<Value>(path: string, name: string): Partial<Value> {
  if (!existsSync(path)) return {};
  const db = new Sqlite(path, { readonly: true });
  try {
    return JSON.parse(db.prepare<[string], string>(SELECT).pluck().get(name) ?? '{}');
  } finally {
    db.close();
  }
}
