import type { Post } from '../../shared/post.ts';
import { withoutLinks } from '../base/text/entities.ts';
import { wordsOf } from '../base/text/words.ts';
import type { Database } from './database.ts';
import { StoredValue } from './stored-value.ts';

/** The shortest prefix to search for. A shorter one would match most of the archive. */
const LEAST_PREFIX = 3;
const KEYS_A_PAGE = 20_000;
const PAGES_A_MERGE = 32;

interface Indexed {
  key: number;
  post: Post;
}

const searchWords = ({ text, author }: Post) =>
  wordsOf(`${withoutLinks(text)} ${author?.name ?? ''} ${author?.handle ?? ''}`).join(' ');

/** The full-text index of every post's text and author. */
export class SearchIndex {
  readonly #db: Database;
  /** Counts the bulk removals whose words are still in the file. */
  readonly #owed: StoredValue<{ removals: number }>;

  constructor(db: Database) {
    this.#db = db;
    this.#owed = new StoredValue(db, 'search-index', { removals: 0 });
  }

  add({ key, post }: Indexed) {
    this.#db.run('INSERT INTO post_words (rowid, words) VALUES (?, ?)', BigInt(key), searchWords(post));
  }

  /** The index keeps no text, so it must be told the very words that it was given. */
  remove({ key, post }: Indexed) {
    const sql = "INSERT INTO post_words (post_words, rowid, words) VALUES ('delete', ?, ?)";
    this.#db.run(sql, BigInt(key), searchWords(post));
  }

  /** Far quicker than `remove`, but it only hides their words, until `scrub`. Call it within a transaction. */
  removeInBulk(posts: readonly Indexed[]) {
    this.#command('secure-delete', 0);
    // FTS5 writes out its changes each time that a key is lower than the last.
    for (const post of posts.toSorted((a, b) => a.key - b.key)) this.remove(post);
    this.#command('secure-delete', 1);
    this.#owed.update({ removals: this.#owed.value.removals + 1 });
  }

  /** Rewrites the index without the hidden words, a little at each step. */
  *scrub(): Generator<void> {
    const { removals } = this.#owed.value;
    if (removals === 0) return;
    // A negative count starts a merge of the whole index, and a positive one goes on with it.
    for (let pages = -PAGES_A_MERGE; this.#merge(pages); pages = PAGES_A_MERGE) yield;
    if (this.#owed.value.removals === removals) this.#owed.update({ removals: 0 });
  }

  /** The keys, within a range, of the posts that have every word. The last may be unfinished. */
  *find(text: string, { least, most }: { least: number; most: number }): Generator<number> {
    const words = wordsOf(text).flatMap((word) => word.split("'"));
    if (words.length === 0) return;
    const query = words.map((word) => `"${word}"`).join(' AND ') + (words.at(-1)!.length >= LEAST_PREFIX ? '*' : '');
    const sql = `SELECT rowid FROM post_words WHERE post_words MATCH ? AND rowid BETWEEN ? AND ?
      ORDER BY rowid LIMIT ${KEYS_A_PAGE}`;
    for (let from = least; from <= most;) {
      const page = this.#db.column<number>(sql, query, BigInt(from), BigInt(most));
      yield* page;
      from = page.length < KEYS_A_PAGE ? Infinity : page.at(-1)! + 1;
    }
  }

  /** Says whether there was anything to merge. The command itself counts as one change. */
  #merge(pages: number): boolean {
    const changes = () => this.#db.column<number>('SELECT total_changes()')[0]!;
    const before = changes();
    this.#command('merge', pages);
    return changes() - before > 1;
  }

  #command(name: string, value: number) {
    this.#db.run('INSERT INTO post_words (post_words, rank) VALUES (?, ?)', name, BigInt(value));
  }
}
