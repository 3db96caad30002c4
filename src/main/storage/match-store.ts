import type { MatchKind, StoredMatch } from '../../shared/contract/matches.ts';
import { HOUR_MS } from '../../shared/durations.ts';
import type { Match } from '../../shared/match.ts';
import { UNDATED } from '../../shared/post.ts';
import { NotFoundError } from '../base/errors.ts';
import type { Events } from '../base/events.ts';
import type { Database } from './database.ts';

/** A post's place in a match, which is also the order in which they are read. */
export interface Place {
  timeMs: number;
  key: number;
}

export const FIRST_PLACE: Place = { timeMs: Number.MIN_SAFE_INTEGER, key: 0 };

type Row = Omit<StoredMatch, 'match' | 'isKickoffGuessed'> & { body: string; guess: string | null };

const SELECT = 'SELECT id, kind, posts, body, guessed_kickoff AS guess FROM matches';

function fromRow({ body, guess, ...row }: Row): StoredMatch {
  const match: Match = JSON.parse(body);
  return { ...row, match, isKickoffGuessed: match.kickoff === guess };
}

/** The hours whose posts a match takes in when no match was named for them. */
export function hoursOf({ kickoff }: Match) {
  const kickoffMs = Date.parse(kickoff ?? '');
  return { fromMs: kickoffMs - 6 * HOUR_MS, toMs: kickoffMs + 8 * HOUR_MS };
}

/** The stored matches, and which posts belong to each. */
export class MatchStore {
  /** The ids of those that the user has deleted and may still take back. */
  readonly doomed = new Set<number>();
  readonly #db: Database;
  readonly #events: Events;

  constructor(db: Database, events: Events) {
    this.#db = db;
    this.#events = events;
  }

  list(): StoredMatch[] {
    return this.#db.all<Row>(`${SELECT} ORDER BY body ->> 'kickoff' DESC, id DESC`).map(fromRow);
  }

  /** Each real match that has a kick-off, with its hours. */
  dated() {
    const dated = this.list().filter(({ kind, match }) => kind === 'real' && match.kickoff);
    return dated.map(({ id, match }) => ({ id, ...hoursOf(match) }));
  }

  has(id: number): boolean {
    return this.#db.get('SELECT 1 FROM matches WHERE id = ?', id) !== undefined;
  }

  get(id: number): StoredMatch {
    const row = this.#db.get<Row>(`${SELECT} WHERE id = ?`, id);
    if (!row) throw new NotFoundError(`matchId: there is no match ${id}.`);
    return fromRow(row);
  }

  kindOf(id: number): MatchKind {
    return this.#db.column<MatchKind>('SELECT kind FROM matches WHERE id = ?', id)[0]!;
  }

  hasStatedKickoff(id: number): boolean {
    const sql = "SELECT 1 FROM matches WHERE id = ? AND body ->> 'kickoff' != coalesce(guessed_kickoff, '')";
    return this.#db.get(sql, id) !== undefined;
  }

  guessKickoff(id: number, kickoff: string | undefined) {
    this.#db.transaction(() => {
      this.update(id, { ...this.get(id).match, kickoff });
      this.#db.run('UPDATE matches SET guessed_kickoff = ? WHERE id = ?', kickoff ?? null, id);
    });
  }

  /** Makes the present kick-off a fact, even if it is the very time that was guessed. */
  confirmKickoff(id: number) {
    this.#db.run('UPDATE matches SET guessed_kickoff = NULL WHERE id = ?', id);
  }

  create(match: Match, kind: MatchKind = 'real'): StoredMatch {
    const { lastInsertRowid } = this.#db.run(
      'INSERT INTO matches (touched_ms, kind, body) VALUES (?, ?, ?)',
      Date.now(),
      kind,
      JSON.stringify(match),
    );
    this.#events.notify('matches');
    return this.get(Number(lastInsertRowid));
  }

  /** The caller has the posts judged again, unless only the events changed. */
  update(id: number, match: Match) {
    this.#db.run('UPDATE matches SET body = ? WHERE id = ?', JSON.stringify(match), id);
    this.#events.notify('matches');
    this.#events.notify('moments');
  }

  delete(id: number) {
    this.#db.run('DELETE FROM matches WHERE id = ?', id);
    this.#events.notify('matches');
  }

  /** Returns those that were not in the match before. They wait to be judged, even across a restart. */
  attach<Placed extends Place>(id: number, places: readonly Placed[], isLive: boolean): Placed[] {
    const sql = 'INSERT OR IGNORE INTO match_posts (match, time_ms, key, is_live) VALUES (?, ?, ?, ?)';
    const makeLive = 'UPDATE match_posts SET is_live = 1 WHERE match = ? AND time_ms = ? AND key = ?';
    const added = places.filter(({ timeMs, key }) => {
      const isNew = this.#db.run(sql, id, timeMs, key, Number(isLive)).changes > 0;
      if (!isNew && isLive) this.#db.run(makeLive, id, timeMs, key);
      return isNew;
    });
    if (added.length > 0)
      this.#db.run(
        'UPDATE matches SET posts = posts + ?, stale = 1, touched_ms = ? WHERE id = ?',
        added.length,
        Date.now(),
        id,
      );
    return added;
  }

  detach(id: number, { timeMs, key }: Place) {
    this.#db.run('DELETE FROM match_posts WHERE match = ? AND time_ms = ? AND key = ?', id, timeMs, key);
  }

  idsWith(key: number): number[] {
    return this.#db.column('SELECT match FROM match_posts WHERE key = ?', key);
  }

  /** The matches to which a source or a replay brought a post. */
  liveIdsWith(key: number): number[] {
    return this.#db.column('SELECT match FROM match_posts WHERE key = ? AND is_live', key);
  }

  /** A match's posts in time order. It reads a page at a time, so the database may change in between. */
  *places(id: number, after = FIRST_PLACE): Generator<Place> {
    const sql = `SELECT time_ms AS timeMs, key FROM match_posts
      WHERE match = ? AND (time_ms, key) > (?, ?) ORDER BY time_ms, key LIMIT 1000`;
    for (let last: Place | undefined = after; last;) {
      const page: Place[] = this.#db.all<Place>(sql, id, last.timeMs, last.key);
      yield* page;
      last = page.at(-1);
    }
  }

  /** About `count` of a match's posts. A multiplicative hash spreads them, however its keys interleave with another's. */
  sampleKeys(id: number, count: number): number[] {
    const share = count / Math.max(count, this.get(id).posts);
    return this.#db.column(
      'SELECT key FROM match_posts WHERE match = ? AND key * 40503 % 65536 < ?',
      id,
      65_536 * share,
    );
  }

  /** The posts in a range of keys that belong to no match. */
  unplacedBetween(after: number, last: number): Place[] {
    return this.#db.all<Place>(
      `SELECT key, time_ms AS timeMs FROM posts WHERE key > ? AND key <= ?
       AND NOT EXISTS (SELECT 1 FROM match_posts WHERE match_posts.key = posts.key)`,
      [after, last],
    );
  }

  /** The times of a match's first and last dated posts. */
  spanOf(id: number): { firstMs?: number; lastMs?: number } {
    const timeAt = (end: 'min' | 'max') =>
      this.#db.column<number | null>(
        `SELECT ${end}(time_ms) FROM match_posts WHERE match = ? AND time_ms < ?`,
        id,
        UNDATED,
      )[0] ?? undefined;
    return { firstMs: timeAt('min'), lastMs: timeAt('max') };
  }

  /** The clock during a real match's own hours. Otherwise the match stands still, at the time of its last post. */
  nowMs(id: number): number {
    const { kind, match } = this.get(id);
    const [clockMs, { fromMs, toMs }] = [Date.now(), hoursOf(match)];
    if (kind === 'real' && clockMs >= fromMs && clockMs <= toMs) return clockMs;
    return this.spanOf(id).lastMs ?? (match.kickoff ? Date.parse(match.kickoff) : clockMs);
  }

  setStale(id: number, stale: boolean) {
    this.#db.run('UPDATE matches SET stale = ? WHERE id = ?', Number(stale), id);
  }

  /** The real matches that have neither been played nor gained a post since a time. */
  idsUntouchedSince(timeMs: number): number[] {
    const sql =
      "SELECT id FROM matches WHERE kind = 'real' AND touched_ms < ? AND coalesce(body ->> 'kickoff', '') < ?";
    return this.#db.column(sql, timeMs, new Date(timeMs).toISOString());
  }

  staleIds(): number[] {
    return this.#db.column('SELECT id FROM matches WHERE stale');
  }
}
