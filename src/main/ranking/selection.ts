import { walkPaced } from '../base/long-lists.ts';
import { NearDuplicates } from '../stages/quality/near-duplicates/near-duplicates.ts';
import { DiversityPool, type Contestant } from './diversity.ts';
import type { Candidate, Order } from './order.ts';

const POSTS_AN_AUTHOR = 2;
/**
 * Two groups can hold near-duplicates of each other. A pick absorbs such groups within this many places below it,
 * so that what is folded under it does not depend on `limit`.
 */
const GATHERS_FOR_PLACES = 25;

/** One request for the top posts. `rank`, the desk's queues and the report all make it. */
export interface Selection<Item> {
  order: Order;
  limit: number;
  textOf(item: Item): string;
  /** Whether nothing holds it, by the scores that it has now. */
  passes(item: Item): boolean;
  /** Whether no rule holds it, so that the encoder's scores could let it pass. */
  mayPass(item: Item): boolean;
  /** A last test of a post that is about to be picked, for what only its text can tell. */
  isRuledOut?(item: Item, text: string): boolean;
}

export interface TopPick<Item> extends Omit<Contestant<Item>, 'text'> {
  /** The groups of near-duplicates that it stands for, its own first. */
  groups: number[];
}

/**
 * The best of `ranked` that pass, as the order adjusts them, with near-duplicates folded under the best one and at
 * most two posts an author.
 */
export async function pickTop<Item extends Candidate>(
  ranked: Iterable<Item>,
  { order, limit, textOf, passes, isRuledOut }: Selection<Item>,
): Promise<TopPick<Item>[]> {
  const picks: TopPick<Item>[] = [];
  const pool = new DiversityPool<Item>(order);
  const pickedTexts = new NearDuplicates();
  const covered = new Set<number>();
  const postsBy = new Map<string | undefined, number>();
  const isAuthorAtCap = ({ author }: Item) => author !== undefined && postsBy.get(author) === POSTS_AN_AUTHOR;

  function pick({ text, ...placed }: Contestant<Item>): boolean {
    const { author, duplicateGroup } = placed.item;
    if (isAuthorAtCap(placed.item)) return false;
    const place = pickedTexts.add(text);
    const isNew = place === picks.length;
    if (isNew) {
      picks.push({ ...placed, groups: [] });
      postsBy.set(author, (postsBy.get(author) ?? 0) + 1);
    }
    if (picks.length <= place + GATHERS_FOR_PLACES) picks[place]!.groups.push(duplicateGroup);
    covered.add(duplicateGroup);
    return isNew;
  }

  /** Picks all that no post of this merit could beat. Says whether more are wanted. */
  function pickAbove(merit: number): boolean {
    while (picks.length < limit + GATHERS_FOR_PLACES) if (!pool.takeBest(merit, pick)) return true;
    return false;
  }

  await walkPaced(ranked, (item) => {
    if (!pickAbove(order.meritOf(item))) return false;
    if (isAuthorAtCap(item) || covered.has(item.duplicateGroup) || pool.hasGroupOf(item) || !passes(item)) return true;
    const text = textOf(item);
    if (!isRuledOut?.(item, text)) pool.add(item, text);
    return true;
  });
  pickAbove(-Infinity);
  return picks.slice(0, limit);
}

/** The posts folded under each pick, best first. */
export async function similarTo<Item extends Candidate>(
  picks: readonly Pick<TopPick<Item>, 'item' | 'groups'>[],
  ranked: Iterable<Item>,
  { passes }: Selection<Item>,
): Promise<Item[][]> {
  const placeOf = new Map(picks.flatMap(({ groups }, place) => groups.map((group) => [group, place])));
  const similar = picks.map((): Item[] => []);
  await walkPaced(ranked, (item) => {
    const place = placeOf.get(item.duplicateGroup);
    if (place !== undefined && item.id !== picks[place]!.item.id && passes(item)) similar[place]!.push(item);
    return true;
  });
  return similar;
}
