import { giveWay, mapPaced } from '../base/pacing.ts';
import type { Stores } from './stores.ts';

const ITEMS_A_TRANSACTION = 200;

/** For work that may remove a great many posts: it visits the items in short transactions. Then call `reclaimSpace`. */
export async function removeInBulk<Item>(
  stores: Stores,
  items: Iterable<Item>,
  visit: (item: Item) => void,
  signal = stores.background.signal,
) {
  const waiting = Iterator.from(items);
  for (let next = waiting.next(); !next.done; await giveWay()) {
    signal.throwIfAborted();
    stores.posts.inBulk(() => {
      for (let count = 0; count < ITEMS_A_TRANSACTION && !next.done; count++, next = waiting.next()) visit(next.value);
    });
  }
}

/** Leaves nothing of removed posts in the files, and shrinks them. It also finishes what a crash cut short. */
export async function reclaimSpace({ db, posts }: Stores) {
  await mapPaced(posts.words.scrub(), () => {});
  while (db.shrink()) await giveWay();
  db.purgeLog();
}
