import { Fault } from '../fault.ts';
import type { Health } from '../health.ts';
import { TIMING } from '../timing.ts';
import type { XApi } from './api.ts';
import { type Meter, POSTS_IN_TRANSIT } from './meter.ts';
import { postsBilledOn } from './usage.ts';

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
  /** Why the latest repeats could not be confirmed as free. */
  #doubt?: string;
  /** X's count when it last changed, and the posts that had been read by then. */
  #moved = { day: '', counted: 0, first: 0 };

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
      const counted = await postsBilledOn(this.#api, before.day, signal);
      this.#doubt = this.#isBehind(counted, before) ? 'X’s usage figures are behind' : undefined;
      if (!this.#doubt) this.#meter.reconcile(counted, before);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.#doubt = 'X’s usage figures cannot be read';
    }
    this.#warn();
    return TIMING.xUsageMs;
  }

  /** A count that stands still while new posts are read would not show billed repeats either. */
  #isBehind(counted: number, { day, first }: Meter['today']) {
    if (day !== this.#moved.day) this.#moved = { day, counted: 0, first: 0 };
    if (counted !== this.#moved.counted) this.#moved = { day, counted, first };
    return first - this.#moved.first > POSTS_IN_TRANSIT;
  }

  #warn() {
    const cut = NEEDS.find((need) => this.allowance(need) === 0);
    const why = this.#doubt
      ? `${this.#doubt}, so the cost is unknown`
      : this.#meter.today.billedRepeats > 0 && 'X is billing them each time';
    this.#health.problem('repeats', cut && why ? `${STOPPED[cut]}: ${why}. Raise the spend cap to go on.` : undefined);
  }
}
