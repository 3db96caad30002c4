import { stemmer } from 'stemmer';
import { eng } from 'stopword';
import { withoutLinks } from '../../../base/text/entities.ts';
import { wordsOf } from '../../../base/text/words.ts';

/** Keeps the sampler's products within a double, and a long post from outweighing many short ones. */
const MOST_WORDS = 36;
const MOST_CHARACTERS = 2000;

/** The library's list is made for prose, and lacks the commonest fillers of posts. */
const STOP_WORDS = new Set([...eng, ...'so no not just will its im rt via url amp when why she us yet off'.split(' ')]);

/** A post as the numbers of its stems, in rising order, so that repeats lie together. */
export type Words = number[];

export class Vocabulary {
  /** The usual spelling of each stem, for people to read. */
  readonly spellings: string[] = [];
  readonly #leads: number[] = [];
  readonly #byStem = new Map<string, number>();
  readonly #bySpelling = new Map<string, number>();

  get size() {
    return this.spellings.length;
  }

  /** Numbers any stems that are new. */
  learn(text: string): Words {
    return keptWords(text)
      .map((word) => this.#vote(this.#bySpelling.get(word) ?? this.#add(word), word))
      .toSorted((a, b) => a - b);
  }

  /** Leaves out the stems that it has not learnt, which say nothing of any topic. */
  read(text: string): Words {
    return keptWords(text)
      .flatMap((word) => this.#bySpelling.get(word) ?? this.#byStem.get(stemmer(word)) ?? [])
      .toSorted((a, b) => a - b);
  }

  #add(word: string): number {
    const stem = stemmer(word);
    const number = this.#byStem.get(stem) ?? this.size;
    this.#byStem.set(stem, number);
    this.#bySpelling.set(word, number);
    return number;
  }

  /** Boyer and Moore's majority vote. */
  #vote(number: number, word: string): number {
    if (!this.#leads[number]) this.spellings[number] = word;
    this.#leads[number] = (this.#leads[number] ?? 0) + (this.spellings[number] === word ? 1 : -1);
    return number;
  }
}

function keptWords(text: string): string[] {
  return wordsOf(withoutLinks(text.slice(0, MOST_CHARACTERS)).replace(/@\w+/g, ' '))
    .map((word) => (word.includes("'") ? word.replace(/^\w+n't$|'.*/, '') : word))
    .filter((word) => !/^(?:[a-z]?|\d{1,2})$/.test(word) && !STOP_WORDS.has(word))
    .slice(0, MOST_WORDS);
}
