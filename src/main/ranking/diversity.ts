import { type Adjustment, sumOf } from '../../shared/merit.ts';
import type { Gist } from '../football/gist.ts';
import type { Candidate, Order } from './order.ts';
import { ageing, outscoring } from './staleness.ts';

/** A post loses merit for its similarity to each pick, above the usual similarity of two posts about one match. */
const REPEAT = { usualLikeness: 0.15, weight: 0.6, least: 0.01, most: 0.5 };
/** A side may be this many picks ahead. Its posts then lose merit for each further one. */
const ONE_SIDED = { freeLead: 2, aPick: 0.04, most: 0.2 };
const REPLY: Adjustment = { reason: 'reply', amount: -0.3 };
/**
 * Worth judges the words alone, so a well-turned post on another subject scores high. Among labelled training posts, those
 * of relevance under 0.8 were graded half a point below their worth.
 */
const OFF_TOPIC = { from: 0.9, slope: 2.5, least: 0.01, most: 0.5 };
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

/** Posts by their words, so that a post is compared only with those that share one. */
class WordIndex<Post extends { gist?: Gist }> {
  readonly #byWord = new Map<string, Post[]>();

  add(post: Post) {
    for (const word of post.gist?.words ?? []) {
      if (!this.#byWord.get(word)?.push(post)) this.#byWord.set(word, [post]);
    }
  }

  /** Gives each the merit that it and this gist would cost each other. Likeness is the cosine of their sets of words. */
  compare({ words }: Gist, onRepeat: (post: Post, repeat: number) => void) {
    const shared = new Map<Post, number>();
    for (const word of words) {
      for (const post of this.#byWord.get(word) ?? []) shared.set(post, (shared.get(post) ?? 0) + 1);
    }
    for (const [post, count] of shared) {
      const likeness = count / Math.sqrt(words.size * post.gist!.words.size);
      if (likeness > REPEAT.usualLikeness) onRepeat(post, REPEAT.weight * (likeness - REPEAT.usualLikeness));
    }
  }
}

function offTopic({ relevanceScore }: Candidate): Adjustment[] {
  const cost = OFF_TOPIC.slope * (OFF_TOPIC.from - relevanceScore);
  return cost >= OFF_TOPIC.least ? [{ reason: 'off-topic', amount: -Math.min(OFF_TOPIC.most, cost) }] : [];
}

const repeatCost = (repeat: number) => (repeat < REPEAT.least ? 0 : Math.min(REPEAT.most, repeat));

/**
 * The posts that wait for a place, each marked down by the picks so far: maximal marginal relevance. No adjustment
 * adds merit, so the best here can be picked as soon as it matches the unadjusted merit of the next post to come.
 */
export class DiversityPool<Item extends Candidate> {
  readonly #order: Order;
  /** By group of near-duplicates, in the order that they came. */
  readonly #waiting = new Map<number, Waiting<Item>>();
  readonly #added = new WordIndex<Waiting<Item>>();
  readonly #picked = new WordIndex<Waiting<Item>>();
  readonly #picksOf = { home: 0, away: 0 };
  #best?: Waiting<Item>;
  #bestMerit = -Infinity;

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
    if (gist) byText.push(...offTopic(item));
    if (gist && present) byText.push(...outscoring(item.timeMs, gist, present));
    const own = present ? [...ageing(item.timeMs, present), ...byText] : byText;
    const waiting = { item, text, gist, merit: meritOf(item) + sumOf(byText), own, repeat: 0 };
    if (gist) this.#picked.compare(gist, (_, repeat) => (waiting.repeat += repeat));
    this.#waiting.set(item.duplicateGroup, waiting);
    this.#added.add(waiting);
    this.#weigh(waiting);
  }

  /** Removes the best and offers it to `isPicked`, unless a post still to come, of at most this merit, could beat it. */
  takeBest(meritToCome: number, isPicked: (best: Contestant<Item>) => boolean): boolean {
    const best = this.#best;
    if (!best || (this.#bestMerit < meritToCome && this.#waiting.size < POOL_SIZE)) return false;
    const { item, text, gist, own } = best;
    const varied: Adjustment[] = [
      { reason: 'repeat', amount: -repeatCost(best.repeat) },
      { reason: 'one-sided', amount: -this.#sideCost(item) },
    ];
    const adjustments = [...own, ...varied.filter(({ amount }) => amount < 0)];
    this.#waiting.delete(item.duplicateGroup);
    if (isPicked({ item, text, merit: this.#bestMerit, adjustments }) && gist) {
      this.#picked.add(best);
      if (item.side) this.#picksOf[item.side]++;
      this.#added.compare(gist, (waiting, repeat) => (waiting.repeat += repeat));
    }
    this.#best = undefined;
    for (const waiting of this.#waiting.values()) this.#weigh(waiting);
    return true;
  }

  #weigh(waiting: Waiting<Item>) {
    const merit = waiting.merit - (repeatCost(waiting.repeat) + this.#sideCost(waiting.item));
    if (this.#best && this.#bestMerit >= merit) return;
    this.#best = waiting;
    this.#bestMerit = merit;
  }

  #sideCost({ side }: Item) {
    const { home, away } = this.#picksOf;
    const lead = side ? (side === 'home' ? home - away : away - home) : 0;
    return Math.min(ONE_SIDED.most, ONE_SIDED.aPick * Math.max(0, lead + 1 - ONE_SIDED.freeLead));
  }
}
