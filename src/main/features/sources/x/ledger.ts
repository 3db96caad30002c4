import type { Services } from '../../../live/services.ts';
import { StoredValue } from '../../../storage/stored-value.ts';

/** Money is in millionths of a dollar. */
export interface Account {
  /** The UTC day of the last entry. The rest is for its month. */
  day: string;
  cost: number;
  posts: number;
  users: number;
  /** That day's requests whose answers were lost, each with what `cost` includes for it. */
  unanswered: Record<string, number>;
  reads: DayReads;
}

/** The posts read on one day, to set against X's own count. */
export interface DayReads {
  /** Those that were read for the first time. */
  first: number;
  /** The later reads: all of them, those made since X's count was fetched, and those that its count includes. */
  repeats: number;
  unconfirmedRepeats: number;
  billedRepeats: number;
  /** What X counts that Touchline cannot have read. */
  byOthers: number;
}

const NEW_DAY = {
  unanswered: {},
  reads: { first: 0, repeats: 0, unconfirmedRepeats: 0, billedRepeats: 0, byOthers: 0 },
};
const EMPTY: Account = { day: '', cost: 0, posts: 0, users: 0, ...NEW_DAY };
const JOB = 'Recording what X has cost';

/** What X has billed, and for which posts and users today. On a full disk it goes on in memory. */
export class Ledger {
  readonly #services: Services;
  readonly #stored: StoredValue<Account>;
  #account: Account;
  readonly #unsavedReads = new Set<string>();

  constructor(services: Services) {
    this.#services = services;
    this.#stored = new StoredValue(services.db, 'x-spend', EMPTY);
    this.#account = this.#stored.value;
  }

  /** As it stands today. */
  get account(): Account {
    const day = new Date().toISOString().slice(0, 10);
    if (this.#account.day === day) return this.#account;
    return { ...(this.#account.day.slice(0, 7) === day.slice(0, 7) ? this.#account : EMPTY), day, ...NEW_DAY };
  }

  isReadToday(id: string): boolean {
    const { day } = this.account;
    if (day === this.#account.day && this.#unsavedReads.has(id)) return true;
    return this.#services.db.get('SELECT 1 FROM x_reads WHERE day = ? AND id = ?', day, id) !== undefined;
  }

  enter(account: Account, reads: Iterable<string> = []) {
    const { db, background } = this.#services;
    if (account.day !== this.#account.day) this.#unsavedReads.clear();
    this.#account = account;
    for (const id of reads) this.#unsavedReads.add(id);
    try {
      db.transaction(() => {
        if (this.#stored.value.day !== account.day) db.run('DELETE FROM x_reads WHERE day != ?', account.day);
        for (const id of this.#unsavedReads) db.run('INSERT OR IGNORE INTO x_reads VALUES (?, ?)', account.day, id);
        this.#stored.update(account);
      });
      this.#unsavedReads.clear();
      background.report(JOB);
    } catch (error) {
      background.report(JOB, error);
    }
  }
}
