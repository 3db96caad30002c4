import type { Database } from './database.ts';
import { type PostStore, type StoredPost, airHash } from './post-store.ts';

// An undone decision leaves no row here. A take outlasts its approval, unless panic pulled the post from air.
const DECISIONS = `
  SELECT body ->> 'postId' AS postId, body ->> 'hash' AS hash, body ->> 'atMs' AS atMs, 1 AS airable FROM rundown
  UNION ALL
  SELECT post_id, hash, at_ms, 1 FROM as_run take WHERE action = 'take' AND 'panic' IS NOT (
    SELECT action FROM as_run WHERE id > take.id AND action IN ('panic', 'off') ORDER BY id LIMIT 1)
  UNION ALL
  SELECT body ->> 'postId', body ->> 'hash', body ->> 'atMs', 0 FROM marks WHERE body ->> 'decision' = 'rejected'`;

/** With `max`, SQLite takes the other columns from the same row. */
const LATEST = `SELECT postId, hash, airable, max(atMs) FROM (${DECISIONS}) GROUP BY postId`;

/** The posts that an editor last approved or took (airable), or rejected. An edit or an erasure ends a decision. */
export function* decidedPosts(db: Database, posts: PostStore): Generator<StoredPost & { airable: boolean }> {
  for (const { postId, hash, airable } of db.all<{ postId: string; hash: string; airable: number }>(LATEST)) {
    const stored = posts.byId(postId);
    if (stored && airHash(stored.post) === hash) yield { ...stored, airable: airable === 1 };
  }
}
