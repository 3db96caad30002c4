import { filterPaced, walkPaced } from '../base/long-lists.ts';
import { NearDuplicates } from '../stages/quality/near-duplicates/near-duplicates.ts';
import type { Candidate, Ordering } from './order.ts';

const POSTS_AN_AUTHOR = 2;
/**
 * Two groups can hold near-duplicates of each other. A pick takes in those that turn up within this many places of
 * it, so that what it stands for does not depend on the length of the list.
 */
const GATHERS_FOR_PLACES = 25;

/** One request for the top posts. `rank`, the desk's queues and the report all make it. */
export interface Selection<Item> extends Ordering<Item> {
  limit: number;
  textOf(item: Item): string;
  /** Whether nothing holds it, by the scores that it has now. */
  passes(item: Item): boolean;
  /** Whether no rule holds it, so that the encoder's scores could let it pass. */
  mayPass(item: Item): boolean;
  /** A last test of a post that is about to be picked, for what only its text can tell. */
  isRuledOut?(item: Item, text: string): boolean;
}

export interface TopPick<Item> {
  item: Item;
  /** The groups of near-duplicates that it stands for, its own first. */
  groups: number[];
}

/** The first of `ranked` that pass, with near-duplicates folded under the best one and at most two posts an author. */
export async function pickTop<Item extends Candidate>(
  ranked: readonly Item[],
  { limit, textOf, passes, isRuledOut }: Selection<Item>,
): Promise<TopPick<Item>[]> {
  const picks: TopPick<Item>[] = [];
  const pickedTexts = new NearDuplicates();
  const covered = new Set<number>();
  const postsBy = new Map<string | undefined, number>();
  await walkPaced(ranked, (item) => {
    const { author, duplicateGroup } = item;
    const earlier = postsBy.get(author) ?? 0;
    if ((author !== undefined && earlier === POSTS_AN_AUTHOR) || covered.has(duplicateGroup) || !passes(item))
      return true;
    const text = textOf(item);
    if (isRuledOut?.(item, text)) return true;
    const place = pickedTexts.add(text);
    if (place === picks.length) {
      picks.push({ item, groups: [] });
      postsBy.set(author, earlier + 1);
    }
    if (picks.length <= place + GATHERS_FOR_PLACES) picks[place]!.groups.push(duplicateGroup);
    covered.add(duplicateGroup);
    return picks.length < limit + GATHERS_FOR_PLACES;
  });
  return picks.slice(0, limit);
}

/** The posts folded under each pick, best first. */
export async function similarTo<Item extends Candidate>(
  picks: readonly TopPick<Item>[],
  ranked: readonly Item[],
  { passes }: Selection<Item>,
): Promise<Item[][]> {
  const placeOf = new Map(picks.flatMap(({ groups }, place) => groups.map((group) => [group, place])));
  const similar = picks.map((): Item[] => []);
  await walkPaced(await filterPaced(ranked, ({ duplicateGroup }) => placeOf.has(duplicateGroup)), (item) => {
    const place = placeOf.get(item.duplicateGroup)!;
    if (item !== picks[place]!.item && passes(item)) similar[place]!.push(item);
    return true;
  });
  return similar;
}
