import type { Database } from './database.ts';

// The fast lane's work list. `PostStore` adds to it, and `saveScores` takes off it.

export const countUnscored = (db: Database) => db.column<number>('SELECT count(*) FROM unscored')[0]!;

export const countUrgent = (db: Database) => db.column<number>('SELECT count(*) FROM unscored WHERE urgent')[0]!;

export const isUnscored = (db: Database, key: number) =>
  db.get('SELECT 1 FROM unscored WHERE key = ?', key) !== undefined;

export const newestUrgentKeys = (db: Database) =>
  db.column<number>('SELECT key FROM unscored WHERE urgent ORDER BY key DESC LIMIT 500');

export const newestUnscoredKeys = (db: Database) =>
  db.column<number>('SELECT key FROM unscored ORDER BY key DESC LIMIT 500');

export const deferScoring = (db: Database, matchId: number) =>
  db.run('UPDATE unscored SET urgent = 0 WHERE key IN (SELECT key FROM match_posts WHERE match = ?)', matchId);
