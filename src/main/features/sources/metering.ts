import type { CapLevel } from '../../../shared/contract/sources.ts';
import type { Services } from '../../live/services.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import { Fault } from './fault.ts';
import { TIMING } from './timing.ts';

const WARNING_SHARE = 0.8;

/** `room` is what is left for new posts, and `nextCost` the most that asking for more could take. */
export function capLevel({
  used,
  cap,
  room,
  nextCost,
}: Record<'used' | 'cap' | 'room' | 'nextCost', number>): CapLevel {
  if (nextCost > room) return 'capped';
  return used >= cap * WARNING_SHARE ? 'near' : 'fine';
}

/** Rechecked often, which costs nothing: a new day or month, or a higher cap, lifts it. */
export const capReached = (message: string) => new Fault('blocked', message, TIMING.recheckMs);

/** What a service has charged. It survives restarts, and on a full disk it goes on in memory. */
export class StoredAccount<Account extends object> {
  readonly #services: Services;
  readonly #job: string;
  readonly #stored: StoredValue<Account>;
  #account: Account;

  constructor(services: Services, { name, job }: { name: string; job: string }, empty: Account) {
    this.#services = services;
    this.#job = job;
    this.#stored = new StoredValue(services.db, name, empty);
    this.#account = this.#stored.value;
  }

  get account(): Readonly<Account> {
    return this.#account;
  }

  /** Says whether the disk took it. `alongside` writes in the same transaction, and is given the last saved account. */
  enter(account: Account, alongside?: (saved: Readonly<Account>) => void): boolean {
    const { db, background } = this.#services;
    this.#account = account;
    try {
      db.transaction(() => {
        alongside?.(this.#stored.value);
        this.#stored.update(account);
      });
      background.report(this.#job);
      return true;
    } catch (error) {
      background.report(this.#job, error);
      return false;
    }
  }
}
