import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { SLUR_TIER } from '../../../shared/scores.ts';
import { wordsOf } from '../../base/text/words.ts';
import { builtInTerms } from '../terms/built-in-terms.ts';
import { readWordLists } from '../terms/word-lists.ts';

/** Kinds of word. What is learnt of one word carries to the rest of its kind. Trained weights depend on the order. */
export const KINDS = [
  'swearing',
  'slur',
  'group',
  'insult',
  'jibe',
  'harmless',
  'contempt',
  'violence',
  'you',
  'negator',
] as const;
export type Kind = (typeof KINDS)[number];

export interface Entry {
  /** From −4 to 4, on VADER's scale. */
  valence: number;
  kind?: Kind;
  /** Phrases that go on from here, by their next word. */
  next?: Lexicon;
  /** False for the mere start of a phrase. */
  listed: boolean;
}
export type Lexicon = Map<string, Entry>;

const ENDINGS = ['', 's', 'ed', 'er', 'ers', 'ing', 'in', 'y', 'ty', 'ting'];

let cached: Lexicon | undefined;

/** VADER's words (Hutto and Gilbert, 2014), overridden by Touchline's emoji, football idiom and kinds of word. */
function lexicon(): Lexicon {
  if (cached) return cached;
  const root: Lexicon = new Map();
  const vader = readFileSync(createRequire(import.meta.url).resolve('vader-sentiment/vader_lexicon.txt'), 'latin1');
  for (const [, word, valence] of vader.matchAll(/^([a-z]{2,})\t(\S+)/gm)) {
    root.set(word!, { valence: Number(valence), kind: undefined, next: undefined, listed: true });
  }
  for (const [valence, phrases] of readWordLists('sentiment-lexicon.txt')) {
    for (const phrase of phrases) entryFor(root, phrase).valence = Number(valence);
  }
  for (const { term, tier } of builtInTerms().terms) {
    for (const ending of term.startsWith('*') ? ENDINGS : term.endsWith('*') ? ['', 's'] : ['']) {
      entryFor(root, term.replaceAll('*', '') + ending).kind = tier === SLUR_TIER ? 'slur' : 'swearing';
    }
  }
  for (const [kind, phrases] of readWordLists('terms-by-kind.txt')) {
    for (const phrase of phrases) entryFor(root, phrase).kind = KINDS.find((known) => known === kind);
  }
  return (cached = root);
}

function entryFor(root: Lexicon, phrase: string): Entry {
  let entry: Entry = { valence: 0, next: root, listed: false };
  for (const word of wordsOf(phrase)) {
    const level = (entry.next ??= new Map());
    if (!level.has(word)) level.set(word, { valence: 0, kind: undefined, next: undefined, listed: false });
    entry = level.get(word)!;
  }
  entry.listed = true;
  return entry;
}

/** The longest listed phrase that starts at `words[from]`, and where it ends. */
export function lookUp(words: readonly string[], from: number): { entry: Entry; to: number } | undefined {
  let found;
  let entry = lexicon().get(words[from]!);
  for (let to = from + 1; entry; entry = entry.next?.get(words[to++]!)) if (entry.listed) found = { entry, to };
  return found;
}
