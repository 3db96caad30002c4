import type { Poll } from '../../../shared/contract/crowd.ts';
import { NotFoundError } from '../../base/errors.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import type { Stores } from '../../storage/stores.ts';

interface Kept {
  lastPollId: number;
  /** Latest first. */
  polls: Poll[];
  struck: { matchId: number; name: string }[];
}

/** The editors' polls, and the names that they have struck. No count is kept, so a deleted post leaves no trace. */
export class CrowdStore {
  readonly #stores: Stores;
  readonly #kept: StoredValue<Kept>;

  constructor(stores: Stores) {
    this.#stores = stores;
    this.#kept = new StoredValue<Kept>(stores.db, 'crowd', { lastPollId: 0, polls: [], struck: [] });
  }

  pollsOf(matchId: number): Poll[] {
    return this.#kept.value.polls.filter((poll) => poll.matchId === matchId);
  }

  findPoll(pollId: number): Poll | undefined {
    return this.#kept.value.polls.find(({ id }) => id === pollId);
  }

  poll(pollId: number): Poll {
    const poll = this.findPoll(pollId);
    if (!poll) throw new NotFoundError('There is no such poll.');
    return poll;
  }

  addPoll(fields: Omit<Poll, 'id'>): Poll {
    const { lastPollId, polls } = this.#kept.value;
    const poll = { ...fields, id: lastPollId + 1 };
    this.#save({ lastPollId: poll.id, polls: [poll, ...polls] });
    return poll;
  }

  updatePoll(pollId: number, changes: Pick<Poll, 'closedMs' | 'waived'>): Poll {
    this.#save({ polls: this.#kept.value.polls.map((poll) => (poll.id === pollId ? { ...poll, ...changes } : poll)) });
    return this.poll(pollId);
  }

  deletePoll(pollId: number) {
    this.#save({ polls: this.#kept.value.polls.filter(({ id }) => id !== pollId) });
  }

  isStruck(matchId: number, name: string): boolean {
    return this.#kept.value.struck.some((each) => each.matchId === matchId && each.name === name);
  }

  setStruck(matchId: number, name: string, isStruck: boolean) {
    const others = this.#kept.value.struck.filter((each) => each.matchId !== matchId || each.name !== name);
    this.#save({ struck: isStruck ? [...others, { matchId, name }] : others });
  }

  forgetMatch(matchId: number) {
    const { polls, struck } = this.#kept.value;
    const isOther = (each: { matchId: number }) => each.matchId !== matchId;
    this.#save({ polls: polls.filter(isOther), struck: struck.filter(isOther) });
  }

  #save(changes: Partial<Kept>) {
    this.#stores.db.durably(() => this.#kept.update(changes));
    this.#stores.events.notify('desk');
  }
}
