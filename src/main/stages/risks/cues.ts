import { asDrawn } from '../../base/text/drawn.ts';
import { withoutLinks } from '../../base/text/entities.ts';
import { wordsOf } from '../../base/text/words.ts';
import { readWordLists } from '../terms/word-lists.ts';

/** Prices and sums, which the n-grams would each see as a new word. */
const SHAPES = {
  odds: /\b\d{1,3}\/\d{1,2}\b(?!\/)|(?:@|\bat) ?\d+\.\d\d?\b|\s[+-]\d{3}\b/,
  line: /\b(?:over|under|[ou]) ?\d+\.5\b/i,
  sum: /[£$€₦]\s?\d{1,4}(?:[,.]\d+)?k?(?![\d.,]*\s?[mb])\b/i,
  time: /\b\d{1,2}(?:[:.]\d\d)? ?[ap]m\b/i,
};

const lists = readWordLists('risk-words.txt');
export const CUES = [...lists.keys(), ...Object.keys(SHAPES)];

const formsOf = (word: string) => {
  const root = word.replace(/e$/, '');
  return word.length < 3 ? [word] : [word, `${word}s`, `${word}'s`, `${root}ed`, `${root}ing`];
};

/** From a word or phrase to its cues. A phrase's opening words lead to none, which tells the reader to go on. */
const entries = new Map<string, number[]>();
for (const [cue, phrases] of [...lists.values()].entries()) {
  for (const words of phrases.map(wordsOf)) {
    for (let length = 1; length < words.length; length++) {
      const opening = words.slice(0, length).join(' ');
      entries.set(opening, entries.get(opening) ?? []);
    }
    for (const form of formsOf(words.join(' '))) entries.set(form, [...new Set(entries.get(form)).add(cue)]);
  }
}

/** By the order of CUES: 0 for a kind that the text lacks, 1 for one word of it, and a little more for several. */
export function cuesOf(written: string): number[] {
  const text = withoutLinks(asDrawn(written));
  const words = wordsOf(text);
  const cues = CUES.map(() => 0);
  for (let from = 0; from < words.length; from++) {
    let phrase = words[from]!;
    for (let next = from + 1, found; (found = entries.get(phrase)); phrase += ` ${words[next++]}`) {
      for (const cue of found) cues[cue] = cues[cue] ? 1.5 : 1;
    }
  }
  if (/\d/.test(text)) Object.values(SHAPES).forEach((shape, i) => (cues[lists.size + i] = Number(shape.test(text))));
  return cues;
}
