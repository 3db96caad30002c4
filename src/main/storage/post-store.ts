import { hash } from 'node:crypto';
import { LIKES_SETTLE_MS, type Post, UNDATED, authorKey, timeOf } from '../../shared/post.ts';
import type { Events } from '../base/events.ts';
import { RECORD_POSTS, type RecordTotals, logCount, recordFrom } from '../stages/engagement/track-record.ts';
import type { TrackRecord } from '../stages/models.ts';
import type { Database } from './database.ts';
import { SearchIndex } from './search-index.ts';

export interface StoredPost {
  key: number;
  /** Rises whenever anything that would air changes. */
  version: number;
  timeMs: number;
  post: Post;
}

type Row = Omit<StoredPost, 'post'> & { body: string };

const SELECT = 'SELECT key, version, time_ms AS timeMs, body FROM posts';

const fromRow = (row: Row | undefined): StoredPost | undefined =>
  row && { key: row.key, version: row.version, timeMs: row.timeMs, post: JSON.parse(row.body) };

const logLikesOf = ({ likes }: Post) => (likes === undefined ? null : logCount(likes));

/** A hash of everything that airs with a post. */
export function airHash({ text, author, media, quoted, sensitive }: Post): string {
  const quote = [quoted?.text, quoted?.author?.name, quoted?.author?.handle];
  const shown = [text, author?.name, author?.handle, author?.avatarUrl, media, quote, sensitive];
  return hash('sha256', JSON.stringify(shown));
}

/** Every stored post, once, with its search index. Whatever changes a post also lists it for scoring. */
export class PostStore {
  /** By id, the posts whose delete or edit the disk has refused. They are stored as they were, and may not air. */
  readonly unsavedDeletes = new Set<string>();
  readonly unsavedEdits = new Set<string>();
  /** Rises whenever a track record may have changed. */
  recordChanges = 0;
  readonly words: SearchIndex;
  readonly #db: Database;
  readonly #events: Events;
  /** The posts that the bulk transaction in progress has removed. */
  #removedInBulk?: StoredPost[];

  constructor(db: Database, events: Events) {
    this.#db = db;
    this.#events = events;
    this.words = new SearchIndex(db);
  }

  byKey(key: number) {
    return fromRow(this.#db.get<Row>(`${SELECT} WHERE key = ?`, key));
  }

  byId(id: string) {
    return fromRow(this.#db.get<Row>(`${SELECT} WHERE id = ?`, id));
  }

  has(key: number): boolean {
    return this.#db.get('SELECT 1 FROM posts WHERE key = ?', key) !== undefined;
  }

  lastKey(): number {
    return this.#db.column<number>('SELECT coalesce(max(key), 0) FROM posts')[0]!;
  }

  /** The posts in a range of keys that were written within some hours. */
  keysWithin(after: number, last: number, { fromMs, toMs }: { fromMs: number; toMs: number }): number[] {
    const sql = 'SELECT key FROM posts WHERE key > ? AND key <= ? AND time_ms BETWEEN ? AND ?';
    return this.#db.column(sql, after, last, fromMs, toMs);
  }

  /** The ids, from one to another, that stored posts quote. */
  quotedIdsBetween(from: string, to: string): string[] {
    return this.#db.column('SELECT DISTINCT quoted_id FROM posts WHERE quoted_id BETWEEN ? AND ?', from, to);
  }

  idsBy(author: string): string[] {
    return this.#db.column('SELECT id FROM posts WHERE author = ?', author);
  }

  /** Whether its source has withdrawn it, even if the disk has yet to take that. */
  isErased(id: string) {
    return this.unsavedDeletes.has(id) || this.#db.get('SELECT 1 FROM erased_posts WHERE id = ?', id) !== undefined;
  }

  /** Stores a post unless its id is stored already. An erased post is not stored, and gives nothing. */
  add(post: Post, urgent: boolean): { key: number; timeMs: number; isNew: boolean } | undefined {
    const db = this.#db;
    const known = db.get<{ key: number; timeMs: number }>(
      'SELECT key, time_ms AS timeMs FROM posts WHERE id = ?',
      post.id,
    );
    if (known) return { ...known, isNew: false };
    if (this.isErased(post.id)) return undefined;
    post = this.#withoutErasedQuote(post);
    const timeMs = timeOf(post) ?? UNDATED;
    const { lastInsertRowid } = db.run(
      'INSERT INTO posts (id, time_ms, author, has_media, log_likes, body, quoted_id) VALUES (?, ?, ?, ?, ?, ?, ?)',
      [post.id, timeMs, authorKey(post) ?? null, post.media?.length ? 1 : 0, logLikesOf(post), JSON.stringify(post)],
      post.quoted?.id ?? null,
    );
    const key = Number(lastInsertRowid);
    this.words.add({ key, post });
    db.run('INSERT INTO unscored VALUES (?, ?)', key, Number(urgent));
    return { key, timeMs, isNew: true };
  }

  /** Replaces a stored post: after an edit, a new profile or fresh counts. It keeps its place in time. */
  revise(revised: Post) {
    const db = this.#db;
    const old = this.byId(revised.id);
    if (!old) return;
    const post = this.#withoutErasedQuote({ ...revised, createdAt: old.post.createdAt });
    const looksDifferent = airHash(post) !== airHash(old.post);
    this.#obey(looksDifferent ? [post.id] : [], this.unsavedEdits, () => {
      db.run(
        'UPDATE posts SET version = version + ?, author = ?, has_media = ?, log_likes = ?, body = ?, quoted_id = ? WHERE key = ?',
        [Number(looksDifferent), authorKey(post) ?? null, post.media?.length ? 1 : 0, logLikesOf(post)],
        [JSON.stringify(post), post.quoted?.id ?? null, old.key],
      );
      if (!looksDifferent && JSON.stringify(post.author) === JSON.stringify(old.post.author)) return;
      db.run('INSERT OR REPLACE INTO unscored VALUES (?, 1)', old.key);
      if (!looksDifferent) return;
      // Unchecked means held: with no scores it is in no queue until the fast lane has seen the new version.
      db.run('DELETE FROM scores WHERE key = ?', old.key);
      this.words.remove(old);
      this.words.add({ key: old.key, post });
    });
    this.#events.emit('assessed', [old.key]);
    if (looksDifferent) this.#events.emit('revised', post.id);
  }

  /** Moves a post in time, in each of its matches too. The caller has those judged again. */
  retime({ key, post }: StoredPost, timeMs: number) {
    const createdAt = timeMs === UNDATED ? undefined : new Date(timeMs).toISOString();
    this.#db.run(
      'UPDATE posts SET time_ms = ?, body = ? WHERE key = ?',
      timeMs,
      JSON.stringify({ ...post, createdAt }),
      key,
    );
    this.#db.run('UPDATE match_posts SET time_ms = ? WHERE key = ?', timeMs, key);
    this.#db.run('INSERT OR IGNORE INTO unscored VALUES (?, 0)', key);
  }

  /** Gives an unchanged post a new version, which cancels its approval and takes it off the air. */
  recall({ key, post: { id } }: StoredPost) {
    this.#obey([id], this.unsavedEdits, () =>
      this.#db.run('UPDATE posts SET version = version + 1 WHERE key = ?', key),
    );
    this.#events.emit('assessed', [key]);
    this.#events.emit('revised', id);
  }

  /** Removes posts that their source has withdrawn. Their ids stay, so that they are never stored again. */
  erase(ids: readonly string[]) {
    const stored = ids.map((id) => this.byId(id));
    const found = stored.filter((entry) => entry !== undefined);
    this.#obey(ids, this.unsavedDeletes, () => {
      for (const [index, id] of ids.entries()) {
        const post = stored[index]?.post;
        this.#db.run(
          'INSERT OR IGNORE INTO erased_posts (id, hash, erased_ms) VALUES (?, ?, ?)',
          id,
          post ? airHash(post) : null,
          Date.now(),
        );
      }
      this.remove(found);
      const quoting = ids.flatMap((id) => this.#db.all<Row>(`${SELECT} WHERE quoted_id = ?`, id));
      for (const row of quoting) this.revise(fromRow(row)!.post);
    });
    if (found.length > 0) this.#db.purgeLog();
    this.#events.emit('withdrawn');
  }

  /** Removes posts that may be imported again. */
  remove(posts: readonly StoredPost[]) {
    const removed = posts.filter(({ key }) => this.#db.run('DELETE FROM posts WHERE key = ?', key).changes > 0);
    if (this.#removedInBulk) return void this.#removedInBulk.push(...removed);
    for (const stored of removed) this.words.remove(stored);
    this.#announceRemoval(removed);
  }

  /** A transaction in which `remove` is quick, and leaves words in the file. See `removeInBulk`. */
  inBulk(work: () => void) {
    this.#db.transaction(() => {
      const removed: StoredPost[] = (this.#removedInBulk = []);
      try {
        work();
      } finally {
        this.#removedInBulk = undefined;
      }
      if (removed.length > 0) this.words.removeInBulk(removed);
      this.#announceRemoval(removed);
    });
  }

  /** From the author's posts whose likes had settled when this one appeared. */
  recordOf(post: Post): TrackRecord | undefined {
    return this.recordAt(authorKey(post) ?? null, timeOf(post) ?? UNDATED);
  }

  recordAt(author: string | null, timeMs: number): TrackRecord | undefined {
    if (author === null) return undefined;
    const totals = this.#db.get<RecordTotals>(
      `SELECT count(*) AS posts, total(log_likes) AS total,
         total(has_media) AS mediaPosts, total(has_media * log_likes) AS mediaTotal FROM (
         SELECT log_likes, has_media FROM posts WHERE author = +? AND time_ms < +? AND log_likes IS NOT NULL
         ORDER BY time_ms DESC LIMIT ${RECORD_POSTS})`,
      author,
      timeMs - LIKES_SETTLE_MS,
    );
    return recordFrom(totals!);
  }

  /** Lists for scoring the posts whose track record a like count from this time changes. */
  rescoreAfter(author: string, timeMs: number) {
    this.recordChanges++;
    this.#db.run(
      'INSERT OR IGNORE INTO unscored SELECT key, 0 FROM posts WHERE author = ? AND time_ms > ?',
      author,
      timeMs + LIKES_SETTLE_MS,
    );
  }

  /** A transaction for a source's change to some posts. If it fails, they are `unsaved` until one succeeds. */
  #obey(ids: readonly string[], unsaved: Set<string>, write: () => void) {
    try {
      this.#db.transaction(write);
    } catch (error) {
      for (const id of ids) unsaved.add(id);
      this.#events.emit('unsaved', ids);
      throw error;
    }
    for (const id of ids) unsaved.delete(id);
    this.#db.ifRolledBack(() => ids.forEach((id) => unsaved.add(id)));
  }

  #withoutErasedQuote(post: Post): Post {
    const id = post.quoted?.id;
    return id !== undefined && this.isErased(id) ? { ...post, quoted: { id } } : post;
  }

  #announceRemoval(posts: readonly StoredPost[]) {
    if (posts.length === 0) return;
    this.#events.emit(
      'erased',
      posts.map(({ post }) => post.id),
      posts.map(({ key }) => key),
    );
  }
}
