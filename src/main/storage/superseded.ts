import { hash } from 'node:crypto';
import type { Post } from '../../shared/post.ts';
import type { Database } from './database.ts';
import { type StoredPost, airHash } from './post-store.ts';

/** The words have a hash of their own, so that they are known again under a new name or picture. */
const hashesOf = (post: Post) => [airHash(post), hash('sha256', post.text)];

/** The hashes by which a version differs from the stored post. */
function differences({ post }: StoredPost, version: Post) {
  const present = hashesOf(post);
  return hashesOf(version).filter((each) => !present.includes(each));
}

/** Remembers a version that the stored post has replaced, without keeping its words. */
export function markSuperseded(db: Database, stored: StoredPost, version: Post) {
  for (const each of differences(stored, version))
    db.run('INSERT OR IGNORE INTO superseded VALUES (?, ?)', stored.key, each);
}

export const isSuperseded = (db: Database, stored: StoredPost, version: Post) =>
  differences(stored, version).some((each) =>
    db.get('SELECT 1 FROM superseded WHERE key = ? AND hash = ?', stored.key, each),
  );
