import type { Database } from './database.ts';

// The fast lane's work list. `PostStore` adds to it, and `saveScores` takes off it.

export const KEYS_A_LIST = 750;

export interface Unscored {
  key: number;
  /** The post, as JSON. */
  body: string;
  author: string | null;
  timeMs: number;
}

export const countUnscored = (db: Database) => db.column<number>('SELECT count(*) FROM unscored')[0]!;

export const countUrgent = (db: Database) => db.column<number>('SELECT count(*) FROM unscored WHERE urgent')[0]!;

export const isUnscored = (db: Database, key: number) =>
  db.get('SELECT 1 FROM unscored WHERE key = ?', key) !== undefined;

export const newestUrgentKeys = (db: Database) =>
  db.column<number>(`SELECT key FROM unscored WHERE urgent ORDER BY key DESC LIMIT ${KEYS_A_LIST}`);

export const newestUnscoredKeys = (db: Database) =>
  db.column<number>(`SELECT key FROM unscored ORDER BY key DESC LIMIT ${KEYS_A_LIST}`);

/** Absent unless the post still waits. */
export const readUnscored = (db: Database, key: number) =>
  db.get<Unscored>(
    'SELECT key, body, author, time_ms AS timeMs FROM unscored JOIN posts USING (key) WHERE key = ?',
    key,
  );

export const deferScoring = (db: Database, matchId: number) =>
  db.run('UPDATE unscored SET urgent = 0 WHERE key IN (SELECT key FROM match_posts WHERE match = ?)', matchId);
