import { giveWay, startSlice } from '../pacing.ts';

// One pass over a very large match would hold up the core, so these give way whenever a slice is used up.

const PART = 2048;

type Order<Item> = (a: Item, b: Item) => number;

/** Works through the places from 0 to `length`, a part at a time. */
export async function inParts(length: number, work: (from: number, to: number) => void, part = PART) {
  let isSpent = startSlice();
  for (let from = 0; from < length; from += part) {
    work(from, Math.min(length, from + part));
    if (!isSpent()) continue;
    await giveWay();
    isSpent = startSlice();
  }
}

export async function filterPaced<Item>(items: readonly Item[], passes: (item: Item, at: number) => unknown) {
  const found: Item[] = [];
  await inParts(items.length, (from, to) => {
    for (let at = from; at < to; at++) if (passes(items[at]!, at)) found.push(items[at]!);
  });
  return found;
}

/** Two sorted lists as one. Of equal items, those of the first come first. */
export async function mergePaced<Item>(first: readonly Item[], second: readonly Item[], order: Order<Item>) {
  const merged: Item[] = [];
  let [i, j] = [0, 0];
  await inParts(first.length + second.length, (from, to) => {
    for (let at = from; at < to; at++) {
      const isFirst = j === second.length || (i < first.length && order(first[i]!, second[j]!) <= 0);
      merged.push(isFirst ? first[i++]! : second[j++]!);
    }
  });
  return merged;
}

/** A stable sort. */
export async function sortPaced<Item>(items: readonly Item[], order: Order<Item>): Promise<Item[]> {
  if (items.length <= 4 * PART) return items.toSorted(order);
  const half = items.length >> 1;
  const first = await sortPaced(items.slice(0, half), order);
  await giveWay();
  const second = await sortPaced(items.slice(half), order);
  await giveWay();
  return mergePaced(first, second, order);
}
