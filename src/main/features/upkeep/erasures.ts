import { erasedAfter } from '../../storage/erased-posts.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import type { Stores } from '../../storage/stores.ts';
import { eraseFromBackups, erasingPosts } from './backing-up.ts';

const IDS_A_STEP = 100;

/** Finishes each erasure: after a full disk, in the backups, and in the WAL. Returns a function that wakes the job. */
export function finishErasures(stores: Stores) {
  const { db, posts, events, background } = stores;
  const progress = new StoredValue(db, 'backups', { scrubbedThrough: 0 });
  const wake = background.job('Erasing deleted posts', async () => {
    const owed = posts.unsavedDeletes.values().take(IDS_A_STEP).toArray();
    if (owed.length > 0) posts.erase(owed);
    const erased = erasedAfter(db, progress.value.scrubbedThrough, IDS_A_STEP);
    if (erased.length === 0) {
      if (!db.purgeLog()) throw new Error('another program is reading the database');
      return false;
    }
    await eraseFromBackups(stores, erasingPosts(erased.map(({ id }) => id)));
    progress.update({ scrubbedThrough: erased.at(-1)!.number });
    return true;
  });
  events.on('withdrawn', () => void wake());
  events.on('unsaved', () => void wake());
  return wake;
}
