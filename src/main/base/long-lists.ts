import { giveWay, startSlice } from './pacing.ts';

// List operations that yield to the event loop after each time slice, so that a large match cannot block the core.

const PART = 2048;
const SLOW_PART = 16;

type Order<Item> = (a: Item, b: Item) => number;

let isSpent: (() => boolean) | undefined;
let lastTurn = Promise.resolve();

/** A console asks several things at once, so all of this work shares one slice in each turn of the event loop. */
function isTurnSpent(): boolean {
  if (!isSpent) setImmediate(() => (isSpent = undefined));
  return (isSpent ??= startSlice())();
}

/** Those who wait get a turn each, in order, so that none starves. */
const nextTurn = () => (lastTurn = lastTurn.then(giveWay));

/** Works through the places from 0 to `length`, a part at a time. */
export async function inParts(length: number, work: (from: number, to: number) => void, part = PART) {
  for (let from = 0; from < length; from += part) {
    if (isTurnSpent()) await nextTurn();
    work(from, Math.min(length, from + part));
  }
}

export async function filterPaced<Item>(items: readonly Item[], passes: (item: Item, at: number) => unknown) {
  const found: Item[] = [];
  await inParts(items.length, (from, to) => {
    for (let at = from; at < to; at++) if (passes(items[at]!, at)) found.push(items[at]!);
  });
  return found;
}

/** Visits items in order for as long as `visit` returns true. A visit may be slow: it can read the disk or run a model. */
export async function walkPaced<Item>(items: Iterable<Item>, visit: (item: Item) => boolean) {
  let visited = 0;
  for (const item of items) {
    if (visited++ % SLOW_PART === 0 && isTurnSpent()) await nextTurn();
    if (!visit(item)) return;
  }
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
  if (isTurnSpent()) await nextTurn();
  if (items.length <= 2 * PART) return items.toSorted(order);
  const half = items.length >> 1;
  return mergePaced(await sortPaced(items.slice(0, half), order), await sortPaced(items.slice(half), order), order);
}
