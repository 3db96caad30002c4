import type { Database } from '../../storage/database.ts';
import { StoredValue } from '../../storage/stored-value.ts';

/** Where a source has got to in each of its matches, stored so that it goes on from there after a restart. */
export class ByMatch<Value extends object> {
  readonly #stored: StoredValue<{ byMatch: Record<number, Value> }>;
  readonly #initial: Value;

  constructor(db: Database, name: string, initial: Value) {
    this.#stored = new StoredValue(db, name, { byMatch: {} });
    this.#initial = initial;
  }

  get(matchId: number): Readonly<Value> {
    return this.#stored.value.byMatch[matchId] ?? this.#initial;
  }

  update(matchId: number, changes: Partial<Value>) {
    const value = { ...this.get(matchId), ...changes };
    this.#stored.update({ byMatch: { ...this.#stored.value.byMatch, [matchId]: value } });
  }

  forget(matchId: number) {
    const { [matchId]: _forgotten, ...byMatch } = this.#stored.value.byMatch;
    this.#stored.update({ byMatch });
  }
}
