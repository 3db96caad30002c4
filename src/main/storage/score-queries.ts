import { LIKES_WEIGHT } from '../../shared/merit.ts';
import type { Network } from '../../shared/networks.ts';
import type { Database } from './database.ts';

export const lastScoredKey = (db: Database) => db.column<number>('SELECT coalesce(max(key), 0) FROM scores')[0]!;

/** The top few that no quality rule holds, in a range of keys which leaves out `after` and takes in `last`. */
export const bestKeysBetween = (db: Database, after: number, last: number, few: number) =>
  db.column<number>(
    `SELECT key FROM scores INDEXED BY scores_not_held WHERE quality_holds = 0 AND key > ? AND key <= ?
     ORDER BY worth + ? * engagement DESC LIMIT ?`,
    after,
    last,
    LIKES_WEIGHT,
    few,
  );

/** The newest in a range that another model scored, and that do not wait for the fast lane anyway. */
export const outdatedKeysBetween = (db: Database, after: number, last: number, model: string) =>
  db.column<number>(
    `SELECT key FROM scores WHERE key > ? AND key <= ? AND model != ? AND key NOT IN (SELECT key FROM unscored)
     ORDER BY key DESC LIMIT 500`,
    [after, last, model],
  );

/** How far a network's real likes lie above the predicted ones, among the latest posts that have a count. */
export const likesOffset = (db: Database, network: Network, latest: number) =>
  db.get<{ posts: number; offset: number }>(
    `SELECT count(*) AS posts, avg(log_likes - engagement) AS offset
     FROM (SELECT key, log_likes, body FROM posts WHERE log_likes IS NOT NULL ORDER BY key DESC LIMIT ?)
     JOIN scores USING (key) WHERE body ->> 'network' = ?`,
    [latest, network],
  )!;

/** Posts that no quality rule holds, spread over the whole archive, with what the models made of them. */
export const sampleVerdicts = (db: Database, count: number) =>
  db.all<{ key: number; id: string; text: string; toxicity: number; sentiment: number }>(
    `SELECT key, id, body ->> 'text' AS text, toxicity, sentiment FROM scores JOIN posts USING (key)
     WHERE key IN (SELECT key FROM scores WHERE quality_holds = 0 ORDER BY key * 40503 % 65536 LIMIT ?)`,
    count,
  );
