import type { Database } from './database.ts';

/** The posts that their sources have withdrawn, in the order of their numbers. Without a limit, all of them. */
export const erasedAfter = (db: Database, number: number, limit = -1) =>
  db.all<{ number: number; id: string }>(
    'SELECT number, id FROM erased_posts WHERE number > ? ORDER BY number LIMIT ?',
    [number, limit],
  );
