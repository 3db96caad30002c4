import bidiFactory, { type BidiCharTypeName } from 'bidi-js';
import { LONGEST_AIRED_TEXT } from '../../../shared/air-layout.ts';
import { BIDI_CONTROL, isolated, LINE } from '../../../shared/bidi-controls.ts';

const bidi = bidiFactory();
const graphemes = new Intl.Segmenter('en');
/** bidi-js reads UTF-16 units, so a character of two units is shown to it as one of the same class. */
const OF_CLASS: Partial<Record<BidiCharTypeName, string>> = {
  L: 'a',
  R: '\u05d0',
  AL: '\u0627',
  EN: '0',
  AN: '\u0660',
  ET: '#',
  NSM: '\u0300',
  BN: '\u200b',
};
/** In a string of directions, one to a glyph: right-to-left letters and what lies between them. */
const RIGHT_TO_LEFT_RUN = /R(?:[^L]*R)?/g;

/**
 * The order in which a viewer reads a text that has bidi controls (UAX #9). The algorithm is quadratic at worst, so it
 * is given no more of a text than could air.
 */
export function inVisualOrder(text: string): string {
  if (!BIDI_CONTROL.test(text)) return text;
  const head = text.slice(0, LONGEST_AIRED_TEXT);
  return head.replace(LINE, (line) => (BIDI_CONTROL.test(line) ? reorder(line) : line)) + text.slice(head.length);
}

function reorder(line: string): string {
  const glyphs = Array.from(graphemes.segment(isolated(line)), ({ segment }) => segment);
  const units = glyphs.map(unitOf).join('');
  const drawn = bidi.getReorderedIndices(units, bidi.getEmbeddingLevels(units, 'ltr'));
  const directions = drawn.map((index) => directionOf(glyphs[index]!)).join('');
  // Arabic and Hebrew are read from the right.
  for (const { 0: run, index: from } of directions.matchAll(RIGHT_TO_LEFT_RUN)) {
    drawn.splice(from, run.length, ...drawn.slice(from, from + run.length).reverse());
  }
  // Where only punctuation has moved, tags and links are best left whole.
  const letters = drawn.filter((index) => directionOf(glyphs[index]!) !== ' ');
  const isInOrder = letters.every((index, place) => place === 0 || index > letters[place - 1]!);
  return isInOrder ? line : drawn.map((index) => glyphs[index]).join('');
}

const unitOf = (glyph: string) =>
  glyph.codePointAt(0)! > 0xffff ? (OF_CLASS[bidi.getBidiCharTypeName(glyph)] ?? '!') : glyph[0];

function directionOf(glyph: string): 'L' | 'R' | ' ' {
  if (/^\p{Bidi_Control}/u.test(glyph)) return ' ';
  const type = bidi.getBidiCharTypeName(glyph);
  if (type === 'R' || type === 'AL') return 'R';
  return type === 'L' ? 'L' : ' ';
}
