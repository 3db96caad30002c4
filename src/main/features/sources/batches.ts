import { giveWay } from '../../base/pacing.ts';

/** A list in parts, with waiting commands let through between them. */
export async function* batchesOf<Item>(items: readonly Item[], size: number): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += size) {
    if (start > 0) await giveWay();
    yield items.slice(start, start + size);
  }
}
