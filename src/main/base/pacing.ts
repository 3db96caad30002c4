import { setImmediate } from 'node:timers/promises';

/** Several jobs may each take a slice between two commands, and together they must stay under 50 ms. */
const SLICE_MS = 10;

/** Starts a slice of work, and returns a test of whether it is used up. */
export function startSlice(): () => boolean {
  const endMs = performance.now() + SLICE_MS;
  return () => performance.now() >= endMs;
}

/** Lets waiting commands run. */
export const giveWay = () => setImmediate();

/** `map` for long lists: it gives way after each slice, so that panic never waits. */
export async function mapPaced<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Result,
): Promise<Awaited<Result>[]> {
  const results: Awaited<Result>[] = [];
  let isSpent = startSlice();
  for (const item of items) {
    const result = work(item);
    // Awaiting a plain value would cost more than most of the work that is mapped.
    results.push(result instanceof Promise ? await result : (result as Awaited<Result>));
    if (!isSpent()) continue;
    await giveWay();
    isSpent = startSlice();
  }
  return results;
}
