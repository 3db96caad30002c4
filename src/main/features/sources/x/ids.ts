import { hasLocalId } from '../../../../shared/post.ts';
import type { Services } from '../../../live/services.ts';
import { isRoundedColumn } from '../../../posts/tables/cell-ids.ts';
import type { StoredPost } from '../../../storage/post-store.ts';

export const isXId = (id: string) => /^\d{1,19}$/.test(id);

/** A real id can end in a zero by chance. A file's are rounded together, and its posts are stored side by side. */
function hasRoundedId({ posts }: Services, { key, post }: StoredPost) {
  if (!post.id.endsWith('0')) return false;
  const around = [-2, -1, 0, 1, 2].map((step) => posts.byKey(key + step)?.post.id);
  return [0, 1, 2].some((start) => isRoundedColumn(around.slice(start, start + 3)));
}

/**
 * Whether X may be asked about a post. It can report an id that it never gave as deleted, and erasing is for good,
 * so it is not asked about a file's row numbers or rounded ids.
 */
export function isKnownToX(services: Services, stored: StoredPost | undefined): stored is StoredPost {
  if (stored?.post.network !== 'x' || !isXId(stored.post.id)) return false;
  const isDoubtful = hasLocalId(stored.post) || hasRoundedId(services, stored);
  return !isDoubtful || services.imports.originsOf(stored.key).length === 0;
}
