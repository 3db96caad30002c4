import { asDrawn } from '../../base/text/drawn.ts';
import { withoutLinks } from '../../base/text/entities.ts';
import { fold } from '../../base/text/words.ts';

const [HASH_SIGN, AT_SIGN, SPACE] = [35, 64, 32];
const UNSEEN = 0;
const NOT_A_LETTER = 1;
/** Each UTF-16 unit, folded; filled in as units are met. */
const letters = new Uint16Array(0x10000);

function letterOf(unit: number): number {
  const character = String.fromCharCode(unit);
  return (letters[unit] = /[\p{L}\p{N}\p{Mc}_]/u.test(character)
    ? fold(character).charCodeAt(0) || unit
    : NOT_A_LETTER);
}

/**
 * The author's own words, folded, as 30-bit hashes. It stands in for `wordsOf(ownWords(text))`
 * where every post is read: one pass, and no strings made.
 */
export function wordHashes(written: string): number[] {
  const text = asDrawn(written);
  const words = text.includes('/') || text.includes('www.') ? withoutLinks(text) : text;
  const hashes: number[] = [];
  let hash = 0;
  let state: 'between' | 'word' | 'tag' = 'between';
  for (let i = 0; i <= words.length; i++) {
    const unit = i < words.length ? words.charCodeAt(i) : SPACE;
    const letter = letters[unit] === UNSEEN ? letterOf(unit) : letters[unit]!;
    if (letter === NOT_A_LETTER) {
      if (state === 'word') hashes.push(hash >>> 2);
      state = unit === HASH_SIGN || unit === AT_SIGN ? 'tag' : 'between';
    } else if (state !== 'tag') {
      hash = Math.imul((state === 'word' ? hash : 0x811c9dc5) ^ letter, 0x01000193);
      hash ^= hash >>> 15;
      state = 'word';
    }
  }
  return hashes;
}
