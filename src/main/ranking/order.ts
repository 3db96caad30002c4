import type { Lane } from '../../shared/scores.ts';
import { filterPaced, sortPaced } from '../base/long-lists.ts';
import type { Fit } from '../football/moments/moment-fit.ts';

/** What the selection must know of a post, whether it is stored or comes from a file. */
export interface Candidate {
  id: string;
  author: string | undefined;
  /** Shared by near-duplicates. */
  duplicateGroup: number;
  /** The lane that gave its scores. */
  lane: Lane;
  engagement: number;
}

/** What makes one post better than another. The higher merit leads, and ties go by id. */
export interface Order<Item = Candidate> {
  meritOf(item: Item): number;
}

export const MOST_LIKED: Order = { meritOf: ({ engagement }) => engagement };

export interface Ordering<Item> {
  order: Order<Item>;
  /** Given for a moment's posts. Reactions to it come before restated scores, whatever their merit. */
  fitOf?: (item: Item) => Fit | undefined;
}

export const compareIds = (a: string, b: string) => (a < b ? -1 : Number(a > b));

export const byMerit =
  <Item extends Candidate>({ meritOf }: Order<Item>) =>
  (a: Item, b: Item) =>
    meritOf(b) - meritOf(a) || compareIds(a.id, b.id);

/** Best first, without the posts that are not about the moment. `sortedBy` is the order that they already have. */
export async function arrange<Item extends Candidate>(
  items: Item[],
  { order, fitOf }: Ordering<Item>,
  sortedBy?: Order<Item>,
): Promise<Item[]> {
  const sorted = order === sortedBy ? items : await sortPaced(items, byMerit(order));
  if (!fitOf) return sorted;
  const reactions = await filterPaced(sorted, (item) => fitOf(item) === 'reaction');
  return reactions.concat(await filterPaced(sorted, (item) => fitOf(item) === 'restatement'));
}
