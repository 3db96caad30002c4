import { withoutLinks } from '../../../base/text/entities.ts';
import { bucketOf, hashText } from '../../../base/text/hashing.ts';
import { wordHashes } from '../word-hashes.ts';
import { GroupIndex, sketchOf } from './group-index.ts';
import { IntList } from './int-list.ts';

/** Texts that share over this much of their combined words are never missed. */
const NEAR_DUPLICATE = 0.8;
/** Those that the search meets on its way are folded from this much. */
const ALIKE = 0.75;
/** A text that opens as another does, and is this much contained in it, is the same post cut short. */
const CUT_SHORT = 0.9;
const OPENING_WORDS = 8;
const OPENING_BITS = 16;
/** A longer text has too many pairs of words, and is filed under single ones. */
const MOST_PAIRED = 48;

/**
 * Groups near-duplicates by prefix filtering. Words are ordered newest first, which is nearly rarest first and never
 * changes. Near-duplicates must share two of their first few words, so a group is filed under those pairs alone.
 */
export class NearDuplicates {
  readonly #wordIds = new Map<number, number>();
  /** The words of each group's first text, end to end, and where each group's words begin. */
  readonly #words = new IntList();
  readonly #starts = new IntList();
  readonly #index = new GroupIndex();
  /** The latest group, plus one, to open with the same words. */
  readonly #byOpening = new Int32Array(1 << OPENING_BITS);

  constructor() {
    this.#starts.push(0);
  }

  /** The number of the earliest group whose first text is a near-duplicate of this one, or else the next new number. */
  add(text: string): number {
    const hashes = hashesOf(text);
    const words = this.#idsOf(hashes);
    const size = words.length;
    const sketch = sketchOf(words);
    // Near the limit, a near-duplicate may be filed either way.
    const pairs = size > 1 && size * NEAR_DUPLICATE < MOST_PAIRED ? pairsOf(words) : [];
    const singles = size === 1 || size > MOST_PAIRED * NEAR_DUPLICATE ? singlesOf(words) : [];

    const candidates: number[] = [];
    for (const key of pairs) this.#index.collect(key, sketch, size / ALIKE - size, candidates);
    for (const key of singles) this.#index.collect(key, sketch, size / ALIKE - size, candidates);
    let found = Infinity;
    for (const group of candidates) if (group < found && this.#isAlike(group, words)) found = group;
    if (found !== Infinity) return found;
    const opening = openingOf(hashes);
    const opener = opening === undefined ? -1 : this.#byOpening[opening]! - 1;
    if (opener >= 0 && this.#shared(opener, words) >= CUT_SHORT * Math.min(size, this.#sizeOf(opener))) return opener;

    const group = this.#starts.length - 1;
    for (const word of words) this.#words.push(word);
    this.#starts.push(this.#words.length);
    for (const key of size === 1 || size > MOST_PAIRED ? singles : pairs) this.#index.add(key, sketch, group);
    if (opening !== undefined) this.#byOpening[opening] = group + 1;
    return group;
  }

  /** Distinct, and newest first. */
  #idsOf(hashes: number[]): number[] {
    const ids = new Int32Array(hashes.length);
    for (let i = 0; i < hashes.length; i++) {
      let id = this.#wordIds.get(hashes[i]!);
      if (id === undefined) this.#wordIds.set(hashes[i]!, (id = this.#wordIds.size));
      ids[i] = id;
    }
    ids.sort();
    const words: number[] = [];
    for (let i = ids.length - 1; i >= 0; i--) if (ids[i] !== ids[i + 1]) words.push(ids[i]!);
    return words;
  }

  #sizeOf(group: number): number {
    return this.#starts.values[group + 1]! - this.#starts.values[group]!;
  }

  #isAlike(group: number, words: number[]): boolean {
    const size = this.#sizeOf(group);
    if (Math.min(size, words.length) < ALIKE * Math.max(size, words.length)) return false;
    const shared = this.#shared(group, words);
    return shared >= ALIKE * (size + words.length - shared);
  }

  #shared(group: number, words: number[]): number {
    const kept = this.#words.values;
    const end = this.#starts.values[group + 1]!;
    let shared = 0;
    for (let i = 0, at = this.#starts.values[group]!; i < words.length && at < end;) {
      const order = words[i]! - kept[at]!;
      if (order >= 0) i++;
      if (order <= 0) at++;
      if (order === 0) shared++;
    }
    return shared;
  }
}

/** A text of tags or emoji alone counts as one word. */
function hashesOf(text: string): number[] {
  const hashes = wordHashes(text);
  return hashes.length > 0 ? hashes : [hashText(withoutLinks(text).replace(/\s/g, '').toLowerCase()) >>> 2];
}

function openingOf(hashes: number[]): number | undefined {
  if (hashes.length < OPENING_WORDS) return undefined;
  let opening = 0;
  for (let i = 0; i < OPENING_WORDS; i++) opening = Math.imul(opening, 31) ^ hashes[i]!;
  return bucketOf(opening, OPENING_BITS);
}

/** The most words of a text that a near-duplicate can lack. */
const mayLack = (size: number) => Math.ceil(size * (1 - NEAR_DUPLICATE) - 1e-9) - 1;

const singlesOf = (words: number[]) => words.slice(0, mayLack(words.length) + 1).map((word) => ~word);

function pairsOf(words: number[]): number[] {
  const keys: number[] = [];
  for (let second = mayLack(words.length) + 1; second > 0; second--) {
    for (let first = 0; first < second; first++) keys.push(Math.imul(words[first]!, 0x2c9277b5) ^ words[second]!);
  }
  return keys;
}
