import { walkPaced } from '../base/long-lists.ts';
import { type Candidate, type Order, byMerit } from './order.ts';
import type { Selection, TopPick } from './selection.ts';

/** The encoder goes this many times as far down the fast lane's order as the deepest pick. */
const REACH = 2;
export const ROUND = { least: 256, most: 2048 };

/** One post, as each lane scored it. */
export type Rescored<Item> = readonly [fast: Item, full: Item];

/** A stored queue makes a new object at each reading, and posts of two files may share an id. */
const keyOf = ({ id, lane, duplicateGroup }: Candidate) => `${lane} ${duplicateGroup} ${id}`;

/** The ranked posts, with each rescored one back in the place that the fast lane gave it. */
function* inFastOrder<Item extends Candidate>(
  ranked: Iterable<Item>,
  rescored: readonly Rescored<Item>[],
  order: Order,
) {
  const compare = byMerit(order);
  const moved = new Set(rescored.map(([, full]) => keyOf(full)));
  const bestLast = rescored.toSorted(([a], [b]) => compare(b, a));
  for (const item of ranked) {
    if (moved.has(keyOf(item))) continue;
    while (bestLast.length > 0 && compare(bestLast.at(-1)![0], item) < 0) yield bestLast.pop()![1];
    yield item;
  }
  while (bestLast.length > 0) yield bestLast.pop()![1];
}

/**
 * The next round of posts for the encoder. The picks are final once there are none. Picks thin out down the fast
 * lane's order, so the search ends after a long stretch without one. The less the lanes agree, the deeper it goes.
 * `ranked` must have the picks.
 */
export async function dueForEncoder<Item extends Candidate>(
  ranked: Iterable<Item>,
  picks: readonly TopPick<Item>[],
  { order, limit, mayPass }: Selection<Item>,
  rescored: readonly Rescored<Item>[],
): Promise<Item[]> {
  const picksAhead = new Set(picks.map(({ item }) => keyOf(item)));
  // Rounds grow, so that a deep search is not sorted afresh hundreds of times.
  const size = Math.min(Math.max(ROUND.least, limit, rescored.length), ROUND.most);
  const due: Item[] = [];
  let [place, reach] = [0, picks.length < limit ? Infinity : ROUND.least];
  await walkPaced(inFastOrder(ranked, rescored, order), (item) => {
    place++;
    if (picksAhead.delete(keyOf(item))) reach = Math.max(reach, REACH * place);
    if (item.lane === 'fast' && mayPass(item)) due.push(item);
    return due.length < size && (place < reach || picksAhead.size > 0);
  });
  return due;
}
