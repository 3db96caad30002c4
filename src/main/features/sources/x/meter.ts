import type { Spend } from '../../../../shared/contract/sources.ts';
import { type Fields, fields, list, string } from '../../../posts/values.ts';
import { LostAnswer } from '../fault.ts';
import { capLevel, capReached } from '../metering.ts';
import type { SourceContext } from '../source.ts';
import { type DayReads, Ledger } from './ledger.ts';
import { postRecordsOf } from './reply.ts';

/** New posts stop here. The rest pays for those already on their way, and for re-checking what may air. */
const INTAKE_SHARE = 0.95;
/** X's count and ours may differ by this many posts that are still on their way. */
export const POSTS_IN_TRANSIT = 50;

const micro = (usd: number) => Math.round(usd * 1e6);
const sum = (costs: number[]) => costs.reduce((total, cost) => total + cost, 0);

/** What X has cost this month, by X's own rule that a post or user is billed once in a UTC day. In millionths of $. */
export class Meter {
  readonly #context: SourceContext;
  readonly #ledger: Ledger;
  /** The most that the calls in flight could cost. */
  #reserved = 0;

  constructor(context: SourceContext) {
    this.#context = context;
    this.#ledger = new Ledger(context.services);
  }

  get spend(): Spend {
    const { day, cost, posts, users } = this.#ledger.account;
    const capUsd = this.#context.settings.value.xCapUsd;
    const room = micro(capUsd * INTAKE_SHARE) - cost;
    const level = capLevel({ used: cost, cap: this.cap, room, nextCost: this.worstCost('whole') });
    return { month: day.slice(0, 7), usd: cost / 1e6, capUsd, posts, users, level };
  }

  get cap() {
    return micro(this.#context.settings.value.xCapUsd);
  }

  get today(): DayReads & { day: string } {
    const { day, reads } = this.#ledger.account;
    return { day, ...reads };
  }

  /** What a repeated read costs if X bills it. X counts only posts, so its author is taken to be billed too. */
  get repeatCost() {
    const { xPostUsd, xUserUsd } = this.#context.settings.value;
    return Math.max(1, micro(xPostUsd + xUserUsd));
  }

  /** A whole post brings the posts that it quotes and answers, and the author of each. */
  worstCost(detail: 'whole' | 'counts') {
    const { xPostUsd, xUserUsd } = this.#context.settings.value;
    return micro(detail === 'whole' ? 3 * (xPostUsd + xUserUsd) : xPostUsd);
  }

  room(purpose: 'intake' | 'recheck') {
    const cap = Math.round(this.cap * (purpose === 'intake' ? INTAKE_SHARE : 1));
    return Math.max(0, cap - this.#ledger.account.cost - this.#reserved);
  }

  isPaidToday(postId: string) {
    return this.#ledger.isReadToday(postId);
  }

  /** What the month's cost already includes for a request whose answer was lost. Asking again adds nothing to it. */
  assumedFor(name: string) {
    return this.#ledger.account.unanswered[name] ?? 0;
  }

  capped(stopped: string) {
    const message = `${stopped} at the spend cap of $${this.#context.settings.value.xCapUsd} a month. Raise it to go on.`;
    return capReached(message);
  }

  /**
   * Holds back the most that a call could cost, so that calls side by side cannot pass the cap together. `mostCosts`
   * names each thing that it asks for. If the answer is lost they count as billed, until they are answered after all.
   */
  async pay(mostCosts: Record<string, number>, call: () => Promise<Fields>): Promise<Fields> {
    const mostCost = sum(Object.values(mostCosts));
    this.#reserved += mostCost;
    try {
      const reply = await call();
      this.charge([reply], Object.keys(mostCosts));
      return reply;
    } catch (error) {
      if (error instanceof LostAnswer && mostCost > 0) this.#assumeBilled(mostCosts);
      throw error;
    } finally {
      this.#reserved -= mostCost;
    }
  }

  charge(replies: readonly Fields[], answered: readonly string[] = []) {
    const { xPostUsd, xUserUsd } = this.#context.settings.value;
    const { day, cost, posts, users, unanswered, reads } = this.#ledger.account;
    const unread = (records: unknown[], prefix: string) => {
      const ids = records.flatMap((record) => string(fields(record).id) ?? []).map((id) => prefix + id);
      return [...new Set(ids)].filter((id) => !this.#ledger.isReadToday(id));
    };
    const includes = replies.map((reply) => fields(reply.includes));
    const quoted = includes.flatMap((more) => list(more.tweets ?? more.posts));
    const authors = includes.flatMap((more) => list(more.users));
    const records = replies.flatMap(postRecordsOf);
    const [newPosts, newUsers] = [unread([...records, ...quoted], ''), unread(authors, 'user ')];
    // Only a lookup's repeats can be held back. A goal brings thousands of streamed replies to one post.
    const isLookup = records.some(({ id }) => answered.includes(String(id)));
    const repeats = records.length + quoted.length - newPosts.length;
    const assumed = sum(answered.map((name) => this.assumedFor(name)));
    this.#ledger.enter(
      {
        day,
        cost: cost - assumed + newPosts.length * micro(xPostUsd) + newUsers.length * micro(xUserUsd),
        posts: posts + newPosts.length,
        users: users + newUsers.length,
        unanswered: Object.fromEntries(Object.entries(unanswered).filter(([name]) => !answered.includes(name))),
        reads: {
          ...reads,
          first: reads.first + newPosts.length,
          repeats: reads.repeats + repeats,
          unconfirmedRepeats: reads.unconfirmedRepeats + (isLookup ? repeats : 0),
        },
      },
      [...newPosts, ...newUsers],
    );
  }

  /**
   * Takes in X's count of the day's posts, which was asked for when the reads stood at `asked`. What it has beyond ours
   * is charged as repeats, as far as there have been any. The rest belongs to the project's other programs.
   */
  reconcile(counted: number, asked: Meter['today']) {
    const { account } = this.#ledger;
    if (account.day !== asked.day) return;
    const { reads, unanswered } = account;
    const awaited = (this.#reserved + sum(Object.values(unanswered))) / this.worstCost('counts') || 0;
    const beyond = Math.floor(counted - reads.first - reads.billedRepeats - reads.byOthers - awaited);
    const excess = beyond > POSTS_IN_TRANSIT ? beyond : 0;
    if (excess + asked.unconfirmedRepeats === 0) return;
    const billed = Math.min(excess, asked.repeats - reads.billedRepeats);
    this.#ledger.enter({
      ...account,
      cost: account.cost + billed * this.repeatCost,
      posts: account.posts + billed,
      reads: {
        ...reads,
        unconfirmedRepeats: reads.unconfirmedRepeats - asked.unconfirmedRepeats,
        billedRepeats: reads.billedRepeats + billed,
        byOthers: reads.byOthers + excess - billed,
      },
    });
  }

  /** Asking again on the same day is free, so a request counts once however often it is lost. */
  #assumeBilled(mostCosts: Record<string, number>) {
    const { account } = this.#ledger;
    const unanswered = { ...account.unanswered };
    for (const [name, cost] of Object.entries(mostCosts)) unanswered[name] = Math.max(cost, unanswered[name] ?? 0);
    const more = sum(Object.values(unanswered)) - sum(Object.values(account.unanswered));
    this.#ledger.enter({ ...account, cost: account.cost + more, unanswered });
  }
}
