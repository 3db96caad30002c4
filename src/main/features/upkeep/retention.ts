import { DAY_MS } from '../../../shared/durations.ts';
import type { Database } from '../../storage/database.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import type { Stores } from '../../storage/stores.ts';

const retentionIn = (db: Database) => new StoredValue(db, 'retention', { restoredMs: 0 });

/** Restarts the days of every match, or those that a restore brings back would be removed again at once. */
export const markRestored = (db: Database) => void retentionIn(db).update({ restoredMs: Date.now() });

/** The ids of the matches that are past `keepDays`. */
export function expiredMatches({ db, matches }: Pick<Stores, 'db' | 'matches'>, keepDays: number | null): number[] {
  if (keepDays === null) return [];
  const sinceMs = Date.now() - keepDays * DAY_MS;
  return retentionIn(db).value.restoredMs < sinceMs ? matches.idsUntouchedSince(sinceMs) : [];
}
