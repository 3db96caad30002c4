import { TooLargeError } from '../../../base/errors.ts';
import { pastLimit } from '../../../posts/limits.ts';
import type { Database } from '../../../storage/database.ts';
import { type LogEvent, MOST_EVENTS, MOST_TOPICS } from './log.ts';

/** A slate goes by a viewer's latest events, up to this many. */
const EVENTS_A_VIEWER = 2000;

export type StoredEvent = LogEvent & { post?: string };

export interface TopicTotal {
  topic: string;
  shown: number;
  engaged: number;
  lastMs: number;
  value: number;
}

/** Each match's log of impressions and engagements. */
export class LogStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Returns how many were new. If they would take the log past a limit, none is added. */
  add(matchId: number, events: readonly StoredEvent[]): number {
    const db = this.#db;
    return db.transaction(() => {
      let added = 0;
      for (const { viewer, atMs, topic, post = '', kind } of events) {
        const sql = 'INSERT INTO audience_log VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING';
        added += db.run(sql, matchId, viewer, atMs, topic, post, kind).changes;
      }
      const sql =
        'SELECT total(shown + engaged > 0) AS topics, total(shown + engaged) AS events FROM audience_topics WHERE match = ?';
      const size = db.get<{ topics: number; events: number }>(sql, matchId)!;
      if (size.topics > MOST_TOPICS) throw new TooLargeError(pastLimit("The match's log", MOST_TOPICS, 'topics'));
      if (size.events > MOST_EVENTS) throw new TooLargeError(pastLimit("The match's log", MOST_EVENTS, 'events'));
      return added;
    });
  }

  /** Latest first. */
  eventsOf(matchId: number, viewer: string): StoredEvent[] {
    return this.#db.all(
      `SELECT viewer, topic, post, at_ms AS atMs, kind FROM audience_log WHERE match = ? AND viewer = ?
       ORDER BY at_ms DESC LIMIT ${EVENTS_A_VIEWER}`,
      matchId,
      viewer,
    );
  }

  viewers(matchId: number, prefix: string, limit: number): string[] {
    const sql = 'SELECT DISTINCT viewer FROM audience_log WHERE match = ? AND viewer >= ? ORDER BY viewer LIMIT ?';
    return this.#db.column<string>(sql, matchId, prefix, limit).filter((viewer) => viewer.startsWith(prefix));
  }

  totals(matchId: number): TopicTotal[] {
    return this.#db.all(
      'SELECT topic, shown, engaged, last_ms AS lastMs, value FROM audience_topics WHERE match = ?',
      matchId,
    );
  }

  setValue(matchId: number, topic: string, value: number) {
    const sql =
      'INSERT INTO audience_topics (match, topic, value) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value';
    this.#db.run(sql, matchId, topic, value);
  }

  /** From every match, and from the write-ahead log. Returns how many events there were. */
  erase(viewer: string): number {
    const db = this.#db;
    const erased = db.durably(() => {
      const rows = db.all<{ match: number; topic: string; shown: number }>(
        `DELETE FROM audience_log WHERE match IN (SELECT match FROM audience_topics) AND viewer = ?
         RETURNING match, topic, kind = 'shown' AS shown`,
        viewer,
      );
      const sql = 'UPDATE audience_topics SET shown = shown - ?, engaged = engaged - ? WHERE match = ? AND topic = ?';
      for (const { match, topic, shown } of rows) db.run(sql, shown, 1 - shown, match, topic);
      return rows.length;
    });
    db.purgeLog();
    return erased;
  }
}
