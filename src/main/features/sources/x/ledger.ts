import type { Services } from '../../../live/services.ts';
import { StoredAccount } from '../metering.ts';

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

/** What X has billed, and for which posts and users today. On a full disk it goes on in memory. */
export class Ledger {
  readonly #services: Services;
  readonly #stored: StoredAccount<Account>;
  readonly #unsavedReads = new Set<string>();

  constructor(services: Services) {
    this.#services = services;
    this.#stored = new StoredAccount(services, { name: 'x-spend', job: 'Recording what X has cost' }, EMPTY);
  }

  /** As it stands today. */
  get account(): Account {
    const day = new Date().toISOString().slice(0, 10);
    const last = this.#stored.account;
    if (last.day === day) return last;
    return { ...(last.day.slice(0, 7) === day.slice(0, 7) ? last : EMPTY), day, ...NEW_DAY };
  }

  isReadToday(id: string): boolean {
    const { day } = this.account;
    if (day === this.#stored.account.day && this.#unsavedReads.has(id)) return true;
    return this.#services.db.get('SELECT 1 FROM x_reads WHERE day = ? AND id = ?', day, id) !== undefined;
  }

  enter(account: Account, reads: Iterable<string> = []) {
    const { db } = this.#services;
    if (account.day !== this.#stored.account.day) this.#unsavedReads.clear();
    for (const id of reads) this.#unsavedReads.add(id);
    const isSaved = this.#stored.enter(account, (saved) => {
      if (saved.day !== account.day) db.run('DELETE FROM x_reads WHERE day != ?', account.day);
      for (const id of this.#unsavedReads) db.run('INSERT OR IGNORE INTO x_reads VALUES (?, ?)', account.day, id);
    });
    if (isSaved) this.#unsavedReads.clear();
  }
}
