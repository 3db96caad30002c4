import type { Mode } from '../../../shared/air.ts';
import { MAIN_SEGMENT } from '../../../shared/contract/desk.ts';
import type { Database } from '../../storage/database.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import type { Stores } from '../../storage/stores.ts';
import type { DeskState, Segment, Stamp, WatchedAccount } from './rules/state.ts';

interface Switches {
  serial: number;
  mode: Mode;
  hold: Stamp | null;
  panic: Stamp | null;
  current: DeskState['current'];
}

interface Lists {
  segments: [number, Segment][];
  watchList: [string, WatchedAccount][];
}

/** Keeps the rundown and the decisions. The preview, the air and the undo history last only for one run. */
export class DeskStore {
  readonly #db: Database;
  readonly #posts: Stores['posts'];
  readonly #switches: StoredValue<Switches>;
  readonly #lists: StoredValue<Lists>;

  constructor({ db, posts }: Pick<Stores, 'db' | 'posts'>) {
    this.#db = db;
    this.#posts = posts;
    this.#switches = new StoredValue<Switches>(db, 'desk', {
      serial: 0,
      mode: 'rehearsal',
      hold: null,
      panic: null,
      current: { live: MAIN_SEGMENT.id, rehearsal: MAIN_SEGMENT.id },
    });
    this.#lists = new StoredValue<Lists>(db, 'desk-lists', { segments: [], watchList: [] });
  }

  load(): Omit<DeskState, 'aired'> {
    const { serial, mode, hold, panic, current } = this.#switches.value;
    return {
      serial,
      mode,
      hold: hold ?? undefined,
      panic: panic ?? undefined,
      rundown: this.#db.column<string>('SELECT body FROM rundown ORDER BY position').map((body) => JSON.parse(body)),
      segments: new Map(this.#lists.value.segments),
      current,
      watchList: new Map(this.#lists.value.watchList),
      marks: this.#loadMap('marks'),
      blocks: this.#loadMap('blocks'),
      acts: [],
      cut: true,
    };
  }

  /** Writes what differs. The caller has a transaction open. */
  save(before: DeskState, after: DeskState) {
    const { serial, mode, hold = null, panic = null, current, rundown, segments, watchList } = after;
    this.#switches.update({ serial, mode, hold, panic, current });
    if (segments !== before.segments || watchList !== before.watchList)
      this.#lists.update({ segments: [...segments], watchList: [...watchList] });
    this.#saveMap('marks', before.marks, after.marks);
    this.#saveMap('blocks', before.blocks, after.blocks);
    const kept = new Set(rundown.map(({ id }) => id));
    for (const { id } of before.rundown) if (!kept.has(id)) this.#db.run('DELETE FROM rundown WHERE id = ?', id);
    for (const [position, item] of rundown.entries()) {
      if (item === before.rundown[position]) continue;
      // Where several posts are erased together, one may be gone before its approval is withdrawn.
      if (!this.#posts.has(item.postKey)) continue;
      this.#db.run(
        'INSERT OR REPLACE INTO rundown VALUES (?, ?, ?, ?)',
        item.id,
        item.postKey,
        position,
        JSON.stringify(item),
      );
    }
  }

  #loadMap<Value>(table: 'marks' | 'blocks'): Map<string, Value> {
    const rows = this.#db.all<{ name: string; body: string }>(`SELECT name, body FROM ${table}`);
    return new Map(rows.map(({ name, body }) => [name, JSON.parse(body)]));
  }

  #saveMap<Value>(table: 'marks' | 'blocks', before: ReadonlyMap<string, Value>, after: ReadonlyMap<string, Value>) {
    if (before === after) return;
    for (const name of before.keys()) if (!after.has(name)) this.#db.run(`DELETE FROM ${table} WHERE name = ?`, name);
    for (const [name, value] of after) {
      if (value !== before.get(name))
        this.#db.run(`INSERT OR REPLACE INTO ${table} VALUES (?, ?)`, name, JSON.stringify(value));
    }
  }
}
