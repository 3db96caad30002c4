import { type Adjustment, sumOf } from '../../shared/merit.ts';
import { type Gist, likeness } from '../football/gist.ts';
import type { Candidate, Order } from './order.ts';
import { ageing, outscoring } from './staleness.ts';

/** A post loses merit for its similarity to each pick, above the usual similarity of two posts about one match. */
const REPEAT = { usualLikeness: 0.15, weight: 0.6, least: 0.01, most: 0.5 };
/** A side may be this many picks ahead. Its posts then lose merit for each further one. */
const ONE_SIDED = { freeLead: 2, aPick: 0.04, most: 0.2 };
const REPLY: Adjustment = { reason: 'reply', amount: -0.3 };
/** With this many waiting, the best of them is picked without looking further down. */
const POOL_SIZE = 200;

export interface Contestant<Item> {
  item: Item;
  text: string;
  /** Its plain merit plus its adjustments. */
  merit: number;
  adjustments: Adjustment[];
}

interface Waiting<Item> {
  item: Item;
  text: string;
  gist?: Gist;
  /** The adjustments that do not depend on the picks. */
  own: Adjustment[];
  /** Its plain merit plus `own`. */
  merit: number;
  repeat: number;
}

const repeatOf = (a: Gist, b: Gist) => REPEAT.weight * Math.max(0, likeness(a, b) - REPEAT.usualLikeness);

/**
 * The posts that wait for a place, each marked down by the picks so far: maximal marginal relevance. No adjustment
 * adds merit, so the best here can be picked as soon as it matches the unadjusted merit of the next post to come.
 */
export class DiversityPool<Item extends Candidate> {
  readonly #order: Order;
  /** By group of near-duplicates, in the order that they came. */
  readonly #waiting = new Map<number, Waiting<Item>>();
  readonly #picked: Gist[] = [];
  readonly #picksOf = { home: 0, away: 0 };
  #best?: Contestant<Item>;

  constructor(order: Order) {
    this.#order = order;
  }

  hasGroupOf({ duplicateGroup }: Item) {
    return this.#waiting.has(duplicateGroup);
  }

  add(item: Item, text: string) {
    const { meritOf, gistOf, present } = this.#order;
    const gist = gistOf?.(text);
    const byText = gist?.isReply ? [REPLY] : [];
    if (gist && present) byText.push(...outscoring(item.timeMs, gist, present));
    const own = present ? [...ageing(item.timeMs, present), ...byText] : byText;
    const repeat = gist ? this.#picked.reduce((sum, picked) => sum + repeatOf(gist, picked), 0) : 0;
    const waiting = { item, text, gist, merit: meritOf(item) + sumOf(byText), own, repeat };
    this.#waiting.set(item.duplicateGroup, waiting);
    this.#weigh(waiting);
  }

  /** Removes the best and offers it to `isPicked`, unless a post still to come, of at most this merit, could beat it. */
  takeBest(meritToCome: number, isPicked: (best: Contestant<Item>) => boolean): boolean {
    const best = this.#best;
    if (!best || (best.merit < meritToCome && this.#waiting.size < POOL_SIZE)) return false;
    const { gist } = this.#waiting.get(best.item.duplicateGroup)!;
    this.#waiting.delete(best.item.duplicateGroup);
    if (isPicked(best) && gist) {
      this.#picked.push(gist);
      if (best.item.side) this.#picksOf[best.item.side]++;
      for (const waiting of this.#waiting.values()) waiting.repeat += repeatOf(waiting.gist!, gist);
    }
    this.#best = undefined;
    for (const waiting of this.#waiting.values()) this.#weigh(waiting);
    return true;
  }

  #weigh({ item, text, merit: ownMerit, own, repeat }: Waiting<Item>) {
    const { home, away } = this.#picksOf;
    const lead = item.side ? (item.side === 'home' ? home - away : away - home) : 0;
    const varied: Adjustment[] = [
      { reason: 'repeat', amount: -Math.min(REPEAT.most, repeat < REPEAT.least ? 0 : repeat) },
      {
        reason: 'one-sided',
        amount: -Math.min(ONE_SIDED.most, ONE_SIDED.aPick * Math.max(0, lead + 1 - ONE_SIDED.freeLead)),
      },
    ];
    const merit = ownMerit + sumOf(varied);
    if (this.#best && this.#best.merit >= merit) return;
    this.#best = { item, text, merit, adjustments: [...own, ...varied.filter(({ amount }) => amount < 0)] };
  }
}
