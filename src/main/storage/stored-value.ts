import type { Database } from './database.ts';

/** A named group of settings, kept as JSON. A field that was never stored has its default. */
export class StoredValue<Value extends object> {
  readonly #db: Database;
  readonly #name: string;
  #value: Value;

  constructor(db: Database, name: string, defaults: Value) {
    this.#db = db;
    this.#name = name;
    const row = db.get<{ value: string }>('SELECT value FROM settings WHERE name = ?', name);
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
