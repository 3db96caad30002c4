import { type Adjustment, sumOf } from '../../shared/merit.ts';
import { type Gist, likeness } from '../football/gist.ts';
import type { Candidate, Order } from './order.ts';
import { ageing, outscoring } from './staleness.ts';

/** A post loses merit for each pick that it is more like than any two posts about one match are. */
const REPEAT = { usualLikeness: 0.15, weight: 0.6, least: 0.01, most: 0.5 };
/** A side may be this many picks ahead. Its posts then lose merit for each further one. */
const ONE_SIDED = { freeLead: 2, aPick: 0.04, most: 0.2 };
const REPLY: Adjustment = { reason: 'reply', amount: -0.3 };
/** With this many waiting, the best of them is picked without looking further down. */
const SEATS = 200;

export interface Contestant<Item> {
  item: Item;
  text: string;
  /** What places it: its plain merit and its adjustments. */
  merit: number;
  adjustments: Adjustment[];
}

interface Seat<Item> {
  item: Item;
  text: string;
  gist?: Gist;
  /** Those that no pick changes. */
  own: Adjustment[];
  /** With those. */
  merit: number;
  repeat: number;
}

const repeatOf = (a: Gist, b: Gist) => REPEAT.weight * Math.max(0, likeness(a, b) - REPEAT.usualLikeness);

/**
 * The posts that wait for a place, each marked down by the picks so far: maximal marginal relevance. No adjustment
 * adds merit, so the best here can be picked as soon as it matches the unadjusted merit of the next post to come.
 */
export class Bench<Item extends Candidate> {
  readonly #order: Order;
  /** By group of near-duplicates, in the order that they came. */
  readonly #seats = new Map<number, Seat<Item>>();
  readonly #picked: Gist[] = [];
  readonly #picksOf = { home: 0, away: 0 };
  #best?: Contestant<Item>;

  constructor(order: Order) {
    this.#order = order;
  }

  hasGroupOf({ duplicateGroup }: Item) {
    return this.#seats.has(duplicateGroup);
  }

  add(item: Item, text: string) {
    const { meritOf, gistOf, present } = this.#order;
    const gist = gistOf?.(text);
    const byText = gist?.isReply ? [REPLY] : [];
    if (gist && present) byText.push(...outscoring(item.timeMs, gist, present));
    const own = present ? [...ageing(item.timeMs, present), ...byText] : byText;
    const repeat = gist ? this.#picked.reduce((sum, picked) => sum + repeatOf(gist, picked), 0) : 0;
    const seat = { item, text, gist, merit: meritOf(item) + sumOf(byText), own, repeat };
    this.#seats.set(item.duplicateGroup, seat);
    this.#weigh(seat);
  }

  /** Takes off the best, unless a post still to come, of at most this merit, could beat it. */
  takeBest(meritToCome: number, isPicked: (best: Contestant<Item>) => boolean): boolean {
    const best = this.#best;
    if (!best || (best.merit < meritToCome && this.#seats.size < SEATS)) return false;
    const { gist } = this.#seats.get(best.item.duplicateGroup)!;
    this.#seats.delete(best.item.duplicateGroup);
    if (isPicked(best) && gist) {
      this.#picked.push(gist);
      if (best.item.side) this.#picksOf[best.item.side]++;
      for (const seat of this.#seats.values()) seat.repeat += repeatOf(seat.gist!, gist);
    }
    this.#best = undefined;
    for (const seat of this.#seats.values()) this.#weigh(seat);
    return true;
  }

  #weigh({ item, text, merit: ownMerit, own, repeat }: Seat<Item>) {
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
