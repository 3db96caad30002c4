import type { Label } from '../../shared/lab.ts';
import type { Database } from './database.ts';
import type { StoredPost } from './post-store.ts';

type Row = { [Field in keyof Label]-?: NonNullable<Label[Field]> | null };

// To release a post from the moderator's hold is to call it clean, for as long as the release stands. One that also
// waives the term list is an editor's exception, and teaches nothing.
const RELEASED = `SELECT p.key FROM marks m JOIN posts p ON p.id = m.body ->> 'postId'
  WHERE m.body ->> 'decision' = 'released' AND m.body ->> 'version' = p.version
    AND instr(m.body -> 'waived', '"toxic"') AND NOT instr(m.body -> 'waived', '"swearing"')`;

const GIVEN = 'SELECT key, fitness, mood FROM labels JOIN posts USING (key, version)';

/** What people have said of posts, at the desk and in the Lab. */
export class LabelStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Returns a way to look labels up by key, as they stand now. */
  reader(): (key: number) => Label {
    const released = new Set(this.#db.column<number>(RELEASED));
    return (key) => {
      const given = this.#db.get<Row>(`${GIVEN} WHERE key = ?`, key);
      return { fitness: given?.fitness ?? (released.has(key) ? 'clean' : undefined), mood: given?.mood ?? undefined };
    };
  }

  *all(): Generator<Label & { key: number; id: string }> {
    const labelOf = this.reader();
    const sql = `SELECT key, id FROM posts WHERE key IN (SELECT key FROM (${GIVEN}) UNION ${RELEASED})`;
    for (const post of this.#db.all<{ key: number; id: string }>(sql)) yield { ...post, ...labelOf(post.key) };
  }

  /** Null clears a field, and an absent one stays as it is. */
  set({ key, version }: StoredPost, change: Partial<Row>) {
    const old = this.#db.get<Row>(`${GIVEN} WHERE key = ?`, key);
    const { fitness = old?.fitness ?? null, mood = old?.mood ?? null } = change;
    this.#db.durably(() =>
      fitness || mood
        ? this.#db.run('INSERT OR REPLACE INTO labels VALUES (?, ?, ?, ?)', key, version, fitness, mood)
        : this.#db.run('DELETE FROM labels WHERE key = ?', key),
    );
  }
}
