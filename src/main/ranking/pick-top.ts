import { CopyFolder } from '../stages/quality/copy-folder.ts';

const POSTS_AN_AUTHOR = 2;

export interface Rankable {
  id: string;
  engagement: number;
  author?: string;
}

export const compareIds = (a: string, b: string) => (a < b ? -1 : Number(a > b));

export const byEngagement = (a: Rankable, b: Rankable) => b.engagement - a.engagement || compareIds(a.id, b.id);

/**
 * The first `limit` of `ranked`, with near-copies folded under the best one and at most two posts an author.
 * Where groups of copies are already known, `groupOf` saves reading their texts, and each pick lists those it covers.
 */
export function pickTop<Item extends Rankable>(
  ranked: Iterable<Item>,
  limit: number,
  textOf: (item: Item) => string,
  groupOf?: (item: Item) => number,
) {
  const picks: { item: Item; groups: number[] }[] = [];
  const folder = new CopyFolder();
  const covered = new Set<number>();
  const postsBy = new Map<string | undefined, number>();
  for (const item of ranked) {
    if (picks.length === limit) break;
    const earlier = postsBy.get(item.author) ?? 0;
    const group = groupOf?.(item);
    if ((item.author !== undefined && earlier === POSTS_AN_AUTHOR) || (group !== undefined && covered.has(group)))
      continue;
    const pick = (picks[folder.add(textOf(item))] ??= { item, groups: [] });
    if (pick.item === item) postsBy.set(item.author, earlier + 1);
    if (group === undefined) continue;
    covered.add(group);
    pick.groups.push(group);
  }
  return picks;
}
