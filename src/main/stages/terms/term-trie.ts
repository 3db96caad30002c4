import { lettersOf } from './spelling.ts';

export interface Term {
  text: string;
  tier: number;
  /** It may be followed by more letters. */
  openEnded: boolean;
  /** It counts wherever it stands in a word. */
  isRoot: boolean;
  /** False for other languages and for respellings. */
  isEnglish: boolean;
}

export interface TermMatch {
  term: Term;
  from: number;
  to: number;
  /** Some letter was hidden, so other terms may fit as well. */
  masked: boolean;
}

interface Node {
  letter: string;
  next: Map<string, Node>;
  term?: Term;
}

const ALPHABET = 'abcdefghijklmnopqrstuvwxyz';
const VOWELS = 'aeiou';
/** The letters that a character may stand for. */
const STAND_INS = new Map(
  Object.entries({
    0: 'o', 1: 'il', 3: 'e', 4: 'a', 5: 's', 6: 'g', 7: 't', 8: 'b', 9: 'g', $: 's', '!': 'i', '|': 'il', '+': 't',
    '@': VOWELS, '-': VOWELS, _: VOWELS, '*': ALPHABET, '#': ALPHABET, '%': ALPHABET,
  }),
); // prettier-ignore
/** What may stand for a space. */
const WORD_GAPS = '-_.\n\u00a0';
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
/** Each mask multiplies the readings of a word, and a longer run hides too much to be read. */
const MAX_STAND_INS = 8;
const MAX_MATCH_LENGTH = 160;

export const SPACE = 32;
const isPlainLetter = (code: number) => code >= 97 && code <= 122;

/** The plain letters, then a space. */
const SYMBOLS = ALPHABET.length + 1;

/** Numbers the three symbols at a place, in their order. Gives -1 if one is something else. A text ends in spaces. */
function tripleAt(text: string, at: number): number {
  let triple = 0;
  for (let i = at; i < at + 3; i++) {
    const code = i < text.length ? text.charCodeAt(i) : SPACE;
    if (code !== SPACE && !isPlainLetter(code)) return -1;
    triple = triple * SYMBOLS + (code === SPACE ? ALPHABET.length : code - 97);
  }
  return triple;
}

export function isWordCharacter(text: string, at: number): boolean {
  if (at < 0 || at >= text.length) return false;
  const code = text.charCodeAt(at);
  if (code > 127) return LETTER_OR_DIGIT.test(text[at]!);
  return isPlainLetter(code) || (code >= 48 && code <= 57);
}

/** Finds terms in plainly spelt text, through stretched letters (shiiit), stand-ins (sh1t) and masks (s**t). */
export class TermTrie {
  readonly #root: Node = { letter: '', next: new Map() };
  /** The triples with which some term may open. Most of a text is passed over by this. */
  readonly #openings = new Uint8Array(SYMBOLS ** 3);

  add(spelling: string, term: Term) {
    this.#noteOpening(spelling);
    let node = this.#root;
    for (const letter of spelling.split('')) {
      if (!node.next.has(letter)) node.next.set(letter, { letter, next: new Map() });
      node = node.next.get(letter)!;
    }
    node.term = term;
  }

  /** Adds to `matches` each term that starts at `from`. */
  matchAt(text: string, from: number, matches: TermMatch[]) {
    const triple = tripleAt(text, from);
    if (triple >= 0 && !this.#openings[triple]) return;
    const first = text[from]!;
    const node = this.#root.next.get(first);
    if (node) walk(node, text, from, from + 1, 0, matches);
    // A word's first letter is never read through a mask: "*hit" is a correction.
    const letters = STAND_INS.get(first);
    const standIn = letters && letters.length <= 2 && this.#root.next.get(letters[0]!);
    if (standIn) walk(standIn, text, from, from + 1, 1, matches);
  }

  #noteOpening(spelling: string) {
    const letters = /^[a-z][a-z ]{0,2}/.exec(spelling)?.[0];
    if (!letters) return;
    const [first, second = first] = [letters[0]!, letters[1]];
    // Any letter may be stretched, and any may follow a shorter opening.
    for (const opening of [letters, first + first + first, first + first + second, first + second + second]) {
      this.#openings.fill(1, tripleAt(`${opening}aa`, 0), tripleAt(opening, 0) + 1);
    }
  }
}

function walk(node: Node, text: string, from: number, at: number, standIns: number, matches: TermMatch[]) {
  if (at - from > MAX_MATCH_LENGTH) return;
  const { term } = node;
  if (term && (term.openEnded || !isWordCharacter(text, at)) && isReadable(term, text, from, at, standIns)) {
    matches.push({ term, from, to: at, masked: standIns > 0 && /[*#%@_-]/.test(text.slice(from, at)) });
  }
  if (at === text.length) return;
  const character = text[at]!;

  const next = node.next.get(character);
  // Match a repeated letter to the term's own double before treating it as a stretch, so that the walk never forks.
  if (next) walk(next, text, from, at + 1, standIns, matches);
  else if (character === node.letter) walk(node, text, from, at + 1, standIns, matches);
  if (character === ' ' || isPlainLetter(text.charCodeAt(at))) return;

  const gap = WORD_GAPS.includes(character) && node.next.get(' ');
  if (gap) walk(gap, text, from, at + 1, standIns, matches);
  if (standIns === MAX_STAND_INS) return;
  const letters = STAND_INS.get(character) ?? '';
  for (const letter of letters) {
    const read = node.next.get(letter) ?? (letters.length <= 2 && letter === node.letter ? node : undefined);
    if (read) walk(read, text, from, at + 1, standIns + 1, matches);
  }
}

/** Initials, scores, prices and stray punctuation are not disguises. */
function isReadable(term: Term, text: string, from: number, to: number, standIns: number): boolean {
  const written = text.slice(from, to);
  // One doubled letter makes another word of a short term: Jaap, woop.
  if (!standIns) return term.text.length > 3 || written.length !== term.text.length + 1;
  const letters = lettersOf(written).length;
  if (written.length < 3 || (letters < 3 && isWordCharacter(text, from - 1))) return false;
  if (/\d/.test(written)) return written.length >= 4 && letters * 2 >= written.length;
  if (/[!|+_#@%-]$/.test(written)) return false;
  if (/[a-z]\*$/.test(written)) return letters >= 3 && text[from - 1] !== '*';
  if (/[#_-]/.test(written)) return written.length >= 4 && !isWordCharacter(text, from - 1);
  return letters > 0;
}
