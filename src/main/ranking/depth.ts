import { walkPaced } from '../base/long-lists.ts';
import type { Candidate, Order } from './order.ts';
import type { Selection, TopPick } from './selection.ts';

/** Stop encoding once the next post would have to gain this many standard deviations to reach the top. */
const SURPRISE = 4;
const ROUND = { least: 128, most: 2048 };

/** One post, as each lane scored it. */
export type Rescored<Item> = readonly [fast: Item, full: Item];

/** The most that the full lane is likely to add to a post's merit, from what it has added so far. */
function likelyGain(rescored: readonly Rescored<Candidate>[], { meritOf }: Order): number {
  if (rescored.length < ROUND.least) return Infinity;
  const gains = rescored.map(([fast, full]) => meritOf(full) - meritOf(fast));
  const mean = gains.reduce((sum, gain) => sum + gain, 0) / gains.length;
  const variance = gains.reduce((sum, gain) => sum + (gain - mean) ** 2, 0) / gains.length;
  // The head was chosen for its high estimates, so its mean drop is selection bias and does not apply below it.
  return Math.max(0, mean) + SURPRISE * Math.sqrt(variance);
}

/**
 * The next round of posts for the encoder: the best of those on the fast lane that could still make the top.
 * The picks are final once there are none.
 */
export async function dueForEncoder<Item extends Candidate>(
  ranked: readonly Item[],
  picks: readonly TopPick<Item>[],
  { order, limit, mayPass }: Selection<Item>,
  rescored: readonly Rescored<Item>[],
): Promise<Item[]> {
  const lowest = picks.reduce((least, { merit }) => Math.min(least, merit), Infinity);
  const leastMerit = picks.length < limit ? -Infinity : lowest - likelyGain(rescored, order);
  // Rounds grow, so that a deep search is not sorted afresh hundreds of times.
  const size = Math.min(Math.max(ROUND.least, limit, rescored.length >> 2), ROUND.most);
  const due: Item[] = [];
  await walkPaced(ranked, (item) => {
    if (order.meritOf(item) < leastMerit) return false;
    if (item.lane === 'fast' && mayPass(item)) due.push(item);
    return due.length < size;
  });
  return due;
}
