import { bucketOf } from '../../../base/text/hashing.ts';
import { IntList } from './int-list.ts';

/** The table grows twice, while it is still quick to refill. The last size serves a few million groups. */
const SIZES = [
  { bits: 12, entries: 8192 },
  { bits: 18, entries: 200_000 },
  { bits: 22, entries: Infinity },
];
const [KEY, SKETCH, GROUP, NEXT, FIELDS] = [0, 1, 2, 3, 4];

/** A bit for each word. Two texts differ in at least as many words as their sketches do in bits. */
export const sketchOf = (words: number[]) => words.reduce((sketch, word) => sketch | (1 << bucketOf(word, 5)), 0);

function bitCount(value: number): number {
  const pairs = value - ((value >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Groups by key: a chained hash table in typed arrays, since a Map would take ten times the memory. */
export class GroupIndex {
  #size = 0;
  /** Where each chain starts in `#entries`. Nothing is stored at 0, which ends a chain. */
  #heads = new Int32Array(1 << SIZES[0]!.bits);
  readonly #entries = new IntList();

  constructor() {
    for (let field = 0; field < FIELDS; field++) this.#entries.push(0);
  }

  add(key: number, sketch: number, group: number): void {
    const entries = this.#entries;
    const at = entries.length;
    entries.push(key);
    entries.push(sketch);
    entries.push(group);
    entries.push(0);
    this.#link(at);
    if (at / FIELDS < SIZES[this.#size]!.entries) return;
    this.#heads = new Int32Array(1 << SIZES[++this.#size]!.bits);
    for (let each = FIELDS; each <= at; each += FIELDS) this.#link(each);
  }

  /** Adds to `found` the groups under a key whose sketches are within `mayDiffer` bits of this one. */
  collect(key: number, sketch: number, mayDiffer: number, found: number[]): void {
    const { values } = this.#entries;
    for (let at = this.#heads[this.#bucket(key)]!; at; at = values[at + NEXT]!) {
      if (values[at + KEY] === key && bitCount(values[at + SKETCH]! ^ sketch) <= mayDiffer)
        found.push(values[at + GROUP]!);
    }
  }

  #bucket(key: number): number {
    return bucketOf(key, SIZES[this.#size]!.bits);
  }

  #link(at: number): void {
    const { values } = this.#entries;
    const bucket = this.#bucket(values[at + KEY]!);
    values[at + NEXT] = this.#heads[bucket]!;
    this.#heads[bucket] = at;
  }
}
