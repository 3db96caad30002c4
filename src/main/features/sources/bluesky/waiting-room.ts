import type { Post } from '../../../../shared/post.ts';
import { blueskyPost } from '../../../posts/formats/bluesky.ts';
import { type Fields, attempt, fields, list } from '../../../posts/values.ts';
import type { Database } from '../../../storage/database.ts';
import type { FollowUps } from '../follow-ups.ts';
import type { Health } from '../health.ts';
import { TIMING } from '../timing.ts';
import { APP_VIEW_BATCH, type AppView } from './app-view.ts';

/** With doubling waits, about eight minutes. */
const MOST_TRIES = 10;
const BATCHES_AT_ONCE = 4;

interface Waiting {
  uri: string;
  did: string;
  /** As a JSON list. */
  matchIds: string;
  record: string;
  seenMs: number;
  tries: number;
}

type Asked = Pick<Waiting, 'uri' | 'did'>;

/** A post has a row for each match that wants it. */
const SELECT = `SELECT uri, did, json_group_array(match) AS matchIds, record, seen_ms AS seenMs, tries
  FROM bluesky_waiting WHERE uri = ? GROUP BY uri`;

/**
 * Jetstream gives no name, picture or label, and a post may not air without them. So it is kept here, on disk,
 * until the AppView has supplied them.
 */
export class WaitingRoom {
  readonly #db: Database;
  readonly #appView: AppView;
  readonly #followUps: FollowUps;
  readonly #health: Health;

  constructor(db: Database, appView: AppView, followUps: FollowUps, health: Health) {
    this.#db = db;
    this.#appView = appView;
    this.#followUps = followUps;
    this.#health = health;
  }

  get size() {
    return this.#db.column<number>('SELECT count(DISTINCT uri) FROM bluesky_waiting')[0]!;
  }

  has(uri: string) {
    return this.#db.get('SELECT 1 FROM bluesky_waiting WHERE uri = ?', uri) !== undefined;
  }

  urisBy(did: string): string[] {
    return this.#db.column('SELECT uri FROM bluesky_waiting WHERE did = ?', did);
  }

  /** A post that is already waiting keeps its record, which may be an edit. */
  put(uri: string, did: string, matchIds: readonly number[], record: Fields, seenMs: number) {
    const json = this.#db.get<Waiting>(SELECT, uri)?.record ?? JSON.stringify(record);
    const sql = 'INSERT OR IGNORE INTO bluesky_waiting (uri, did, match, record, seen_ms) VALUES (?, ?, ?, ?, ?)';
    for (const matchId of matchIds) this.#db.run(sql, uri, did, matchId, json, Math.round(seenMs));
  }

  edit(uri: string, record: Fields) {
    this.#db.run('UPDATE bluesky_waiting SET record = ? WHERE uri = ?', JSON.stringify(record), uri);
  }

  /** Erases posts whether they are waiting or stored, and leaves no copy in the log. */
  erase(uris: readonly string[]) {
    this.#followUps.inlet.erase(uris);
    if (uris.filter((uri) => this.#remove(uri)).length > 0) this.#db.purgeLog();
  }

  /** Passes on the posts that the AppView now knows. Gives the wait before the next try. */
  async admit(signal: AbortSignal): Promise<number> {
    const sql = 'SELECT DISTINCT uri, did FROM bluesky_waiting WHERE due_ms <= ? ORDER BY due_ms, rowid LIMIT ?';
    const due = this.#db.all<Asked>(sql, Date.now(), APP_VIEW_BATCH * BATCHES_AT_ONCE);
    const batches = Object.values(Object.groupBy(due, (_, index) => Math.floor(index / APP_VIEW_BATCH)));
    const results = await Promise.allSettled(batches.map((batch) => this.#admitBatch(batch!, signal)));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
    return TIMING.appViewPauseMs * Math.max(1, batches.length);
  }

  async #admitBatch(asked: Asked[], signal: AbortSignal) {
    const [views, profiles] = await Promise.all([
      this.#appView.posts(
        asked.map(({ uri }) => uri),
        signal,
      ),
      this.#appView.profiles(
        asked.map(({ did }) => did),
        signal,
      ),
    ]);
    signal.throwIfAborted();
    // Meanwhile a post may have been edited or deleted.
    const batch = asked.flatMap(({ uri }) => this.#db.get<Waiting>(SELECT, uri) ?? []);
    const [known, unknown] = [true, false].map((isKnown) =>
      batch.filter(({ uri, did }) => (views.has(uri) && profiles.has(did)) === isKnown),
    );
    this.#db.transaction(() => {
      for (const [matchIds, group] of Map.groupBy(known!, (waiting) => waiting.matchIds)) {
        const posts = group.flatMap(
          (waiting) => this.#complete(waiting, views.get(waiting.uri)!, profiles.get(waiting.did)!) ?? [],
        );
        this.#followUps.receive(posts, JSON.parse(matchIds));
        for (const { uri } of group) this.#remove(uri);
      }
      for (const waiting of unknown!) this.#postpone(waiting);
    });
  }

  /** The text is Jetstream's, since the AppView may not show an edit. The name is the post view's, as in a re-check. */
  #complete(
    { record, seenMs }: Waiting,
    view: Fields,
    { displayName: _name, avatar: _avatar, ...profile }: Fields,
  ): Post | undefined {
    const named = fields(view.author);
    const author = { ...profile, ...named, labels: [...list(profile.labels), ...list(named.labels)] };
    const post = attempt(
      () => blueskyPost({ ...view, author, record: JSON.parse(record) }),
      ({ message }) => this.#health.skip(`Left out a post from Bluesky: ${message}.`),
    );
    if (!post) return undefined;
    if (post.sensitive) {
      this.#health.skip('Left out a post that is labelled, or whose author hides from logged-out viewers.');
      return undefined;
    }
    // Its time is its client's claim, and it cannot have been written after it was seen.
    const seenAt = new Date(seenMs).toISOString();
    return post.createdAt && post.createdAt <= seenAt ? post : { ...post, createdAt: seenAt };
  }

  #postpone({ uri, tries }: Waiting) {
    if (tries + 1 < MOST_TRIES) {
      const dueMs = Date.now() + TIMING.retryMs * 2 ** tries;
      return void this.#db.run('UPDATE bluesky_waiting SET tries = tries + 1, due_ms = ? WHERE uri = ?', dueMs, uri);
    }
    this.#remove(uri);
    this.#health.skip("Left out a post, since Bluesky's AppView never showed it or its author.");
  }

  #remove(uri: string) {
    return this.#db.run('DELETE FROM bluesky_waiting WHERE uri = ?', uri).changes > 0;
  }
}
