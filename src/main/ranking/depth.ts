import { filterPaced, mergePaced, walkPaced } from '../base/long-lists.ts';
import { type Candidate, byMerit } from './order.ts';
import type { Selection, TopPick } from './selection.ts';

/** The encoder goes this many times as far down the fast lane's order as the deepest pick. */
const REACH = 2;
export const ROUND = { least: 256, most: 2048 };

/** One post, as each lane scored it. */
export type Rescored<Item> = readonly [fast: Item, full: Item];

/**
 * The next round of posts for the encoder. The picks are final once there are none. Picks thin out down the fast
 * lane's order, so the search ends after a long stretch without one. The less the lanes agree, the deeper it goes.
 */
export async function dueForEncoder<Item extends Candidate>(
  ranked: readonly Item[],
  picks: readonly TopPick<Item>[],
  { order, limit, mayPass }: Selection<Item>,
  rescored: readonly Rescored<Item>[],
): Promise<Item[]> {
  const fullOf = new Map(rescored);
  const moved = new Set(fullOf.values());
  const unmoved = await filterPaced(ranked, (item) => item.lane === 'fast' || !moved.has(item));
  const fastOrder = await mergePaced([...fullOf.keys()].sort(byMerit(order)), unmoved, byMerit(order));

  const picksAhead = new Set(picks.map(({ item }) => item));
  // Rounds grow, so that a deep search is not sorted afresh hundreds of times.
  const size = Math.min(Math.max(ROUND.least, limit, rescored.length), ROUND.most);
  const due: Item[] = [];
  let [place, reach] = [0, picks.length < limit ? Infinity : ROUND.least];
  await walkPaced(fastOrder, (estimate) => {
    const item = fullOf.get(estimate) ?? estimate;
    place++;
    if (picksAhead.delete(item)) reach = Math.max(reach, REACH * place);
    if (item.lane === 'fast' && mayPass(item)) due.push(item);
    return due.length < size && (place < reach || picksAhead.size > 0);
  });
  return due;
}
