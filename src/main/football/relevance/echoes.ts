import { bucketOf, hashText } from '../../base/text/hashing.ts';
import type { Token } from './term.ts';

const OPENING_WORDS = 8;
const SLOT_BITS = 16;

/** Finds repeats by a hash of each recent post's first eight words, in fixed memory. */
export class Echoes {
  readonly #openings = new Uint32Array(1 << SLOT_BITS);

  /** Notes the post, and says whether one like it came before. */
  repeats(tokens: Token[]): boolean {
    let [opening, words] = [1, 0];
    for (const { term, form } of tokens) {
      if (form === 'tag') continue;
      opening = hashText(term.key, 0, term.key.length, opening);
      if (++words === OPENING_WORDS) break;
    }
    if (words < OPENING_WORDS) return false;
    const slot = bucketOf(opening, SLOT_BITS);
    const isRepeat = this.#openings[slot] === opening;
    this.#openings[slot] = opening;
    return isRepeat;
  }
}
