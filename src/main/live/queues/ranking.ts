import { inParts } from '../../base/long-lists.ts';
import type { Entry } from '../../storage/entries.ts';
import type { Snapshot } from './entry-table.ts';

const FIRST_ROOM = 8192;

/**
 * Some rows of a snapshot, in the order of `byMerit`. It is a heapsort that goes only as far as it is read, so a
 * queue pays for its top and not for the match. Add every row before reading any.
 */
export class Ranking implements Iterable<Entry> {
  size = 0;
  readonly #snapshot: Snapshot;
  /** The heap, and after it the rows that have been read, the best last. */
  #rows = new Uint32Array(FIRST_ROOM);
  #merits = new Float64Array(FIRST_ROOM);
  #heapSize = 0;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  add(row: number, merit: number) {
    let at = this.size;
    if (at === this.#rows.length) this.#makeRoomForAll();
    this.#heapSize = ++this.size;
    this.#rows[at] = row;
    this.#merits[at] = merit;
    for (; at > 0 && this.#beats(at, (at - 1) >> 1); at = (at - 1) >> 1) this.#swap(at, (at - 1) >> 1);
  }

  *[Symbol.iterator](): Generator<Entry> {
    for (let at = this.size - 1; at >= 0; at--) {
      if (at < this.#heapSize) this.#takeBest();
      yield this.#snapshot.entryAt(this.#rows[at]!);
    }
  }

  first(count: number): Entry[] {
    return this[Symbol.iterator]().take(count).toArray();
  }

  /** Those of its rows that are in these groups of near-duplicates, apart from the post `exceptId`. */
  async inGroups(groups: ReadonlySet<number>, exceptId?: string): Promise<Ranking> {
    const found = new Ranking(this.#snapshot);
    await inParts(this.size, (from, to) => {
      for (let at = from; at < to; at++) {
        const row = this.#rows[at]!;
        if (groups.has(this.#snapshot.groupAt(row)) && this.#snapshot.idAt(row) !== exceptId)
          found.add(row, this.#merits[at]!);
      }
    });
    return found;
  }

  #makeRoomForAll() {
    const [rows, merits] = [new Uint32Array(this.#snapshot.rows), new Float64Array(this.#snapshot.rows)];
    rows.set(this.#rows);
    merits.set(this.#merits);
    [this.#rows, this.#merits] = [rows, merits];
  }

  #takeBest() {
    this.#swap(0, --this.#heapSize);
    for (let at = 0, child = 1; child < this.#heapSize; at = child, child = 2 * at + 1) {
      if (child + 1 < this.#heapSize && this.#beats(child + 1, child)) child++;
      if (!this.#beats(child, at)) return;
      this.#swap(at, child);
    }
  }

  #beats(a: number, b: number): boolean {
    const lead = this.#merits[a]! - this.#merits[b]!;
    return lead === 0 ? this.#snapshot.idAt(this.#rows[a]!) < this.#snapshot.idAt(this.#rows[b]!) : lead > 0;
  }

  #swap(a: number, b: number) {
    const row = this.#rows[a]!;
    const merit = this.#merits[a]!;
    this.#rows[a] = this.#rows[b]!;
    this.#merits[a] = this.#merits[b]!;
    this.#rows[b] = row;
    this.#merits[b] = merit;
  }
}
