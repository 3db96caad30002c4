import type { Spend } from '../../../../shared/contract/sources.ts';
import { type Fields, fields, list, string } from '../../../posts/values.ts';
import { Fault, LostAnswer } from '../fault.ts';
import type { SourceContext } from '../source.ts';
import { TIMING } from '../timing.ts';
import { Ledger } from './ledger.ts';
import { postRecordsOf } from './reply.ts';

const WARNING_SHARE = 0.8;
/** New posts stop here. The rest pays for those already on their way, and for re-checking what may air. */
const INTAKE_SHARE = 0.95;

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
    const isCapped = cost + this.worstCost('whole') > micro(capUsd * INTAKE_SHARE);
    const level = isCapped ? 'capped' : cost >= micro(capUsd * WARNING_SHARE) ? 'near' : 'fine';
    return { month: day.slice(0, 7), usd: cost / 1e6, capUsd, posts, users, level };
  }

  /** A whole post brings the posts that it quotes and answers, and the author of each. */
  worstCost(detail: 'whole' | 'counts') {
    const { xPostUsd, xUserUsd } = this.#context.settings.value;
    return micro(detail === 'whole' ? 3 * (xPostUsd + xUserUsd) : xPostUsd);
  }

  room(purpose: 'intake' | 'recheck') {
    const cap = micro(this.#context.settings.value.xCapUsd * (purpose === 'intake' ? INTAKE_SHARE : 1));
    return Math.max(0, cap - this.#ledger.account.cost - this.#reserved);
  }

  isPaidToday(postId: string) {
    return this.#ledger.isReadToday(postId);
  }

  /** What the month's cost already includes for a request whose answer was lost. Asking again adds nothing to it. */
  assumedFor(name: string) {
    return this.#ledger.account.unanswered[name] ?? 0;
  }

  /** Looking at the meter costs nothing, so it is looked at often: a new month or a higher cap lifts this. */
  capped(stopped: string) {
    const message = `${stopped} at the spend cap of $${this.#context.settings.value.xCapUsd} a month. Raise it to go on.`;
    return new Fault('blocked', message, TIMING.recheckMs);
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
    const { day, cost, posts, users, unanswered } = this.#ledger.account;
    const unread = (records: unknown[], prefix: string) => {
      const ids = records.flatMap((record) => string(fields(record).id) ?? []).map((id) => prefix + id);
      return [...new Set(ids)].filter((id) => !this.#ledger.isReadToday(id));
    };
    const includes = replies.map((reply) => fields(reply.includes));
    const quoted = includes.flatMap((more) => list(more.tweets ?? more.posts));
    const authors = includes.flatMap((more) => list(more.users));
    const [newPosts, newUsers] = [unread([...replies.flatMap(postRecordsOf), ...quoted], ''), unread(authors, 'user ')];
    const assumed = sum(answered.map((name) => this.assumedFor(name)));
    this.#ledger.enter(
      {
        day,
        cost: cost - assumed + newPosts.length * micro(xPostUsd) + newUsers.length * micro(xUserUsd),
        posts: posts + newPosts.length,
        users: users + newUsers.length,
        unanswered: Object.fromEntries(Object.entries(unanswered).filter(([name]) => !answered.includes(name))),
      },
      [...newPosts, ...newUsers],
    );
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
