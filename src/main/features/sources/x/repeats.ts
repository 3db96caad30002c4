import { fields, list } from '../../../posts/values.ts';
import { Fault } from '../fault.ts';
import type { Health } from '../health.ts';
import { TIMING } from '../timing.ts';
import type { XApi } from './api.ts';
import type { Meter } from './meter.ts';

/** Why a post is looked up, the most pressing first. `cued` is on air or in preview. */
export const NEEDS = ['cued', 'approved', 'queued'] as const;
export type Need = (typeof NEEDS)[number];

/** The share of the cap that a day's repeats may have cost, at worst, when each need is cut. */
const SHARES: Record<Need, number> = { cued: 1, approved: 0.4, queued: 0.2 };
/** A cap that buys fewer is shared out as if it bought these, so that there is always a round to start with. */
const LEAST_REPEATS = 100;

const STOPPED: Record<Need, string> = {
  cued: 'All checks for deleted posts have stopped, even on air and in preview',
  approved: 'Only the posts on air and in preview are checked for deletes',
  queued: 'Only approved posts are checked for deletes',
};

/**
 * Bounds the reading of posts that were already paid for today. X means that to be free, but calls it only a soft
 * guarantee. So each repeat counts as billed until X's usage figures have been read, and for good if they show it.
 */
export class Repeats {
  readonly #api: XApi;
  readonly #meter: Meter;
  readonly #health: Health;
  #isUsageUnknown = false;

  constructor(api: XApi, meter: Meter, health: Health) {
    this.#api = api;
    this.#meter = meter;
    this.#health = health;
  }

  /** How many more may be made now. Once X has billed some, they must fit under the cap as any other read does. */
  allowance(need: Need): number {
    const meter = this.#meter;
    const { billedRepeats, unconfirmedRepeats } = meter.today;
    const inShare = SHARES[need] * Math.max(meter.cap / meter.repeatCost, LEAST_REPEATS) - billedRepeats;
    const inCap = billedRepeats > 0 ? meter.room(need === 'cued' ? 'recheck' : 'intake') / meter.repeatCost : Infinity;
    return Math.max(0, Math.floor(Math.min(inShare, inCap) - unconfirmedRepeats));
  }

  /** A standing job. A failure to read the figures is shown only when it stops a check. */
  async reconcile(signal: AbortSignal) {
    const before = this.#meter.today;
    try {
      this.#meter.reconcile(await this.#postsBilledOn(before.day, signal), before);
      this.#isUsageUnknown = false;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.#isUsageUnknown = true;
    }
    this.#warn();
    return TIMING.xUsageMs;
  }

  /** For the whole project, which may have other programs. */
  async #postsBilledOn(day: string, signal: AbortSignal): Promise<number> {
    const { data } = await this.#api.call(
      '/2/usage/tweets',
      { days: '2', 'usage.fields': 'daily_project_usage' },
      signal,
    );
    const daily = fields(data).daily_project_usage;
    const days = list(fields(daily).usage).map(fields);
    const count = Number(days.find(({ date }) => String(date).startsWith(day))?.usage ?? 0);
    if (!daily || Number.isNaN(count)) throw new Fault('http', 'X’s usage figures could not be read.');
    return count;
  }

  #warn() {
    const cut = NEEDS.find((need) => this.allowance(need) === 0);
    const why = this.#isUsageUnknown
      ? 'X’s usage figures cannot be read, so the cost is unknown'
      : this.#meter.today.billedRepeats > 0 && 'X is billing them each time';
    this.#health.problem('repeats', cut && why ? `${STOPPED[cut]}: ${why}. Raise the spend cap to go on.` : undefined);
  }
}
