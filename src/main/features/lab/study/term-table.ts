import { eng } from 'stopword';
import type { Terms } from '../../../../shared/lab-statistics.ts';
import { ownWords } from '../../../base/text/entities.ts';
import { wordsOf } from '../../../base/text/words.ts';

const TERMS_SHOWN = 40;
/** More words than any match has, so that two numbers pack into one. */
const MOST_WORDS = 2 ** 26;

/** The library's list lacks these, and the contractions. */
const MORE_STOP_WORDS = `so just not no its don't it's i'm that's he's can't we're you're they're i've isn't didn't
  will when why she us off again down does going im dont amp rt`;
const NO_TERM = /^(?:\d+|[a-z])$/;
export const STOP_WORDS = new Set([...eng, ...MORE_STOP_WORDS.split(/\s+/)]);

/** Links, tags, mentions and stop words are left out, as in the thesis, and so are bare numbers and letters. */
const countedWords = (text: string) =>
  wordsOf(ownWords(text)).filter((word) => !NO_TERM.test(word) && !STOP_WORDS.has(word));

/** Whether a text counts towards a word or a pair. */
export const hasTerm = (text: string, term: string) => ` ${countedWords(text).join(' ')} `.includes(` ${term} `);

/** A text's distinct unigrams and bigrams, each by its number in the table. */
export type Tokens = Record<'unigrams' | 'bigrams', number[]>;

/** Numbers each word and pair of words once, so that counting them again for another split is quick. */
export class TermTable {
  readonly #wordNumbers = new Map<string, number>();
  readonly #pairNumbers = new Map<number, number>();
  readonly #words: string[] = [];
  readonly #pairs: number[] = [];

  tokensOf(text: string): Tokens {
    const words = countedWords(text).map((word) => numberOf(word, this.#wordNumbers, this.#words));
    const pairs = words
      .slice(1)
      .map((word, at) => numberOf(words[at]! * MOST_WORDS + word, this.#pairNumbers, this.#pairs));
    return { unigrams: [...new Set(words)], bigrams: [...new Set(pairs)] };
  }

  commonest(texts: readonly Tokens[]) {
    const pairOf = (pair: number) => `${this.#words[Math.floor(pair / MOST_WORDS)]} ${this.#words[pair % MOST_WORDS]}`;
    return {
      posts: texts.length,
      unigrams: top(texts, 'unigrams', this.#words.length, (number) => this.#words[number]!),
      bigrams: top(texts, 'bigrams', this.#pairs.length, (number) => pairOf(this.#pairs[number]!)),
    };
  }
}

function numberOf<Term>(term: Term, numbers: Map<Term, number>, terms: Term[]): number {
  let number = numbers.get(term);
  if (number === undefined) numbers.set(term, (number = terms.push(term) - 1));
  return number;
}

function top(texts: readonly Tokens[], kind: keyof Tokens, size: number, termOf: (number: number) => string): Terms {
  const counts = new Int32Array(size);
  for (const tokens of texts) for (const number of tokens[kind]) counts[number]!++;
  const least = Math.max(
    1,
    counts
      .filter((count) => count > 1)
      .sort()
      .at(-TERMS_SHOWN) ?? 1,
  );
  const terms: Terms = [];
  counts.forEach((count, number) => count >= least && terms.push({ term: termOf(number), count }));
  return terms.toSorted((a, b) => b.count - a.count || (a.term < b.term ? -1 : 1)).slice(0, TERMS_SHOWN);
}
