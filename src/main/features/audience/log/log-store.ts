import { TooLargeError } from '../../../base/errors.ts';
import { giveWay } from '../../../base/pacing.ts';
import { pastLimit } from '../../../posts/limits.ts';
import type { Database } from '../../../storage/database.ts';
import { type LogEvent, MOST_EVENTS, MOST_TOPICS } from './log.ts';

/** A slate is chosen from this many of a viewer's latest events. */
const EVENTS_PER_VIEWER = 2000;

const ROWS_PER_PAGE = 500;
const KEY = '(viewer, at_ms, topic, post, kind)';

/** The source of the events that no listed file gave: those of the feed, and rows sent over HTTP. */
export const NOT_IMPORTED = 0;

type Row = Required<StoredEvent> & { sources: string };
const keyOf = ({ viewer, atMs, topic, post, kind }: Row) => [viewer, atMs, topic, post, kind];

export type StoredEvent = LogEvent & { post?: string };

export interface TopicTotal {
  topic: string;
  shown: number;
  engaged: number;
  value: number;
}

/** Each match's log of impressions and engagements. */
export class LogStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Returns how many were new. If they would take the log past a limit, none is added. */
  add(matchId: number, events: readonly StoredEvent[], source = NOT_IMPORTED): number {
    const db = this.#db;
    return db.transaction(() => {
      let added = 0;
      for (const { viewer, atMs, topic, post = '', kind } of events) {
        const sql = `INSERT INTO audience_log VALUES (?, ?, ?, ?, ?, ?, ?)
          ON CONFLICT DO UPDATE SET sources = json_insert(sources, '$[#]', excluded.sources ->> 0)
          WHERE excluded.sources ->> 0 NOT IN (SELECT value FROM json_each(audience_log.sources))
          RETURNING json_array_length(sources) = 1`;
        added += db.column<number>(sql, matchId, viewer, atMs, topic, post, kind, `[${source}]`)[0] ?? 0;
      }
      const sql =
        'SELECT total(shown + engaged > 0) AS topics, total(shown + engaged) AS events FROM audience_topics WHERE match = ?';
      const size = db.get<{ topics: number; events: number }>(sql, matchId)!;
      if (size.topics > MOST_TOPICS) throw new TooLargeError(pastLimit("The match's log", MOST_TOPICS, 'topics'));
      if (size.events > MOST_EVENTS) throw new TooLargeError(pastLimit("The match's log", MOST_EVENTS, 'events'));
      return added;
    });
  }

  /** Deletes the events that no other source holds. It goes a page at a time, so the desk does not wait. */
  async removeSource(matchId: number, source: number) {
    const db = this.#db;
    const page = `SELECT viewer, at_ms AS atMs, topic, post, kind, sources FROM audience_log
      WHERE match = ? AND ${KEY} > (?, ?, ?, ?, ?) ORDER BY viewer, at_ms, topic, post, kind LIMIT ${ROWS_PER_PAGE}`;
    for (let after: unknown[] = ['', 0, '', '', '']; ; await giveWay()) {
      const rows = db.all<Row>(page, matchId, after);
      if (rows.length === 0) break;
      db.transaction(() => rows.forEach((row) => this.#dropSource(matchId, row, source)));
      after = keyOf(rows.at(-1)!);
    }
    db.run('DELETE FROM audience_topics WHERE match = ? AND shown + engaged = 0 AND value = 1', matchId);
    db.purgeLog();
  }

  #dropSource(matchId: number, row: Row, source: number) {
    const sources: number[] = JSON.parse(row.sources);
    if (!sources.includes(source)) return;
    const others = sources.filter((other) => other !== source);
    const where = `WHERE match = ? AND ${KEY} = (?, ?, ?, ?, ?)`;
    if (others.length > 0) {
      this.#db.run(`UPDATE audience_log SET sources = ? ${where}`, JSON.stringify(others), matchId, keyOf(row));
    } else {
      this.#db.run(`DELETE FROM audience_log ${where}`, matchId, keyOf(row));
      this.#subtract(matchId, row);
    }
  }

  #subtract(matchId: number, { topic, kind }: Pick<LogEvent, 'topic' | 'kind'>) {
    const sql = 'UPDATE audience_topics SET shown = shown - ?, engaged = engaged - ? WHERE match = ? AND topic = ?';
    this.#db.run(sql, Number(kind === 'shown'), Number(kind !== 'shown'), matchId, topic);
  }

  /** Latest first. */
  eventsOf(matchId: number, viewer: string): StoredEvent[] {
    return this.#db.all(
      `SELECT viewer, topic, post, at_ms AS atMs, kind FROM audience_log WHERE match = ? AND viewer = ?
       ORDER BY at_ms DESC LIMIT ${EVENTS_PER_VIEWER}`,
      matchId,
      viewer,
    );
  }

  viewers(matchId: number, prefix: string, limit: number): string[] {
    const sql = 'SELECT DISTINCT viewer FROM audience_log WHERE match = ? AND viewer >= ? ORDER BY viewer LIMIT ?';
    return this.#db.column<string>(sql, matchId, prefix, limit).filter((viewer) => viewer.startsWith(prefix));
  }

  totals(matchId: number): TopicTotal[] {
    return this.#db.all('SELECT topic, shown, engaged, value FROM audience_topics WHERE match = ?', matchId);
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
      const rows = db.all<Pick<LogEvent, 'topic' | 'kind'> & { match: number }>(
        `DELETE FROM audience_log WHERE match IN (SELECT match FROM audience_topics) AND viewer = ?
         RETURNING match, topic, kind`,
        viewer,
      );
      for (const row of rows) this.#subtract(row.match, row);
      return rows.length;
    });
    db.purgeLog();
    return erased;
  }
}
