import type { Side } from '../../../shared/match.ts';
import { CUE } from './lexicon.ts';
import type { Reading } from './reading.ts';
import type { Term } from './term.ts';
import type { Vocabulary } from './vocabulary.ts';

/** What an author's earlier posts were about. */
export interface AuthorRecord {
  ours: number;
  others: number;
  /** The posts in which they showed that they are with each side. */
  home: number;
  away: number;
}

export interface LearntTerm {
  term: string;
  side?: Side;
  posts: number;
}

const MAX_AUTHORS = 100_000;
const MAX_LEARNT_TERMS = 60;
const LEAST_POSTS = 3;
/** The talk of the last moments counts most, since a goal takes over the stream within seconds. */
const RECENT_MS = 30_000;
const LATELY_MS = 900_000;
/** The prior's weight, in posts. A name needs few posts to count as evidence, and an ordinary word many. */
const PRIOR_POSTS = { name: 0.5, word: 12 };

export const logit = (share: number) => Math.log(share / (1 - share));

export const isNameLike = (term: Term) => !term.cues && term.usesAsName > term.usesAsWord && term.key.length > 2;

/** A name that the stream has tied to this match. */
export const isLearnt = (term: Term) =>
  term.ours >= LEAST_POSTS && term.ours >= 4 * term.others && term.ours * 3 >= term.uses && isNameLike(term);

/** Handles and serial numbers tell an editor nothing of the match. */
const isWorthListing = ({ naming, struck, label, key }: Term) =>
  !naming && !struck && !label.startsWith('@') && !/\d{3}/.test(key);

/** A word that is mostly said in posts about football, in whatever language. */
export const isFamiliar = ({ ours, others, uses }: Term) => ours + others >= 2 && (ours + others) * 3 >= uses;

/** Self-training: posts that are clearly about this match, or another, give words and authors to place the rest by. */
export class StreamMemory {
  readonly #vocabulary: Vocabulary;
  #authors = new Map<string, AuthorRecord>();
  #olderAuthors = new Map<string, AuthorRecord>();
  readonly #all = { ours: 0, others: 0, home: 0, away: 0 };
  readonly #recent = { ours: 0, others: 0 };
  readonly #lately = { ours: 0, others: 0 };
  /** The terms seen often enough that they may be learnt. */
  readonly #regulars = new Set<Term>();
  #nowMs = -Infinity;
  #footballShare = 0;

  constructor(vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
  }

  advance(timeMs: number): void {
    // One post with a date far ahead must not stop the clock for the rest.
    if (timeMs < this.#nowMs - LATELY_MS) this.#nowMs = timeMs;
    if (!(timeMs > this.#nowMs)) return;
    fade(this.#recent, (timeMs - this.#nowMs) / RECENT_MS);
    fade(this.#lately, (timeMs - this.#nowMs) / LATELY_MS);
    this.#nowMs = timeMs;
  }

  /** This match's share of the football talk just now. With nothing seen, it is 0.6. */
  get share(): number {
    const lately = (this.#lately.ours + 0.6) / (this.#lately.ours + this.#lately.others + 1);
    return (this.#recent.ours + 4 * lately) / (this.#recent.ours + this.#recent.others + 4);
  }

  /** Most of the last few dozen posts were football, so one that cannot be read probably is too. */
  get isAllFootball(): boolean {
    return this.#footballShare > 0.6;
  }

  noteTopic(isFootball: boolean): void {
    this.#footballShare += (Number(isFootball) - this.#footballShare) / 30;
  }

  /** Several posts in the last half-minute were plainly about this match. */
  get isBusy(): boolean {
    return this.#recent.ours >= 5;
  }

  /** By how much a term moves the log-odds that a post is about this match and not another. */
  pull(term: Term): number {
    const seen = term.ours + term.others;
    if (seen === 0) return 0;
    const usual = (this.#all.ours + 1) / (this.#all.ours + this.#all.others + 2);
    const priorPosts = term.naming || isNameLike(term) ? PRIOR_POSTS.name : PRIOR_POSTS.word;
    return logit((term.ours + priorPosts * usual) / (seen + priorPosts)) - logit(usual);
  }

  authorOf(key: string | undefined): AuthorRecord | undefined {
    return key === undefined ? undefined : (this.#authors.get(key) ?? this.#olderAuthors.get(key));
  }

  /** Notes how a post's words are written, whatever it is about. */
  count({ tokens }: Reading): void {
    // A headline capitalises every word, so it shows nothing of which are names.
    const isHeadline = tokens.length > 6 && !tokens.slice(0, 7).some(({ form }) => form === 'lower');
    for (let i = 0; i < tokens.length; i++) {
      const token = tokens[i]!;
      const { term, form } = token;
      term.uses++;
      if (form === 'lower') term.usesAsWord++;
      else if (form === 'tag' || (form === 'capitalised' && i > 0 && !token.opensSentence && !isHeadline))
        term.usesAsName++;
      if (form === 'capitalised' && ++token.uses > term.labelUses && !token.stretched && !term.naming) {
        term.label = token.spelling;
        term.labelUses = token.uses;
      }
      if (token.parts) for (const part of token.parts) part.uses++;
    }
  }

  /** Copies and spam count towards their author's record and the recent share, but not towards words. */
  learn(reading: Reading, about: 'ours' | 'others', author: string | undefined, learnsWords: boolean): void {
    const { named } = reading;
    const side = about === 'ours' && named.home > 0 !== named.away > 0 ? (named.home ? 'home' : 'away') : undefined;
    this.#all[about]++;
    this.#recent[about]++;
    this.#lately[about]++;
    if (side) this.#all[side]++;
    const record = author === undefined ? undefined : this.#recordOf(author);
    if (record) record[about]++;
    if (!learnsWords) return;
    const contributor = record ?? this.#all.ours + this.#all.others;
    for (const term of reading.unnamed) {
      if (term.lastAuthor === contributor || term.cues & CUE.common) continue;
      term.lastAuthor = contributor;
      if (++term[about] === LEAST_POSTS) {
        this.#vocabulary.notice(term);
        if (about === 'ours') this.#regulars.add(term);
      }
      if (side) term[side]++;
    }
  }

  /** The side that a term is said with at least three times as often as with the other, allowing for their sizes. */
  sideOf({ home, away }: Term): Side | undefined {
    const lean = Math.log(((home + 1) * (this.#all.away + 1)) / ((away + 1) * (this.#all.home + 1)));
    if (lean > 1 && home >= LEAST_POSTS) return 'home';
    return lean < -1 && away >= LEAST_POSTS ? 'away' : undefined;
  }

  get learntTerms(): LearntTerm[] {
    for (const term of this.#regulars) if (this.#vocabulary.terms.get(term.key) !== term) this.#regulars.delete(term);
    return [...this.#regulars]
      .filter((term) => isLearnt(term) && isWorthListing(term))
      .sort((a, b) => b.ours - a.ours)
      .slice(0, MAX_LEARNT_TERMS)
      .map((term) => ({ term: term.label, side: this.sideOf(term), posts: term.ours }));
  }

  /** Authors who have long been silent are forgotten, so that memory stays flat. */
  #recordOf(author: string): AuthorRecord {
    let record = this.#authors.get(author);
    if (record) return record;
    record = this.#olderAuthors.get(author) ?? { ours: 0, others: 0, home: 0, away: 0 };
    if (this.#authors.size >= MAX_AUTHORS) [this.#olderAuthors, this.#authors] = [this.#authors, new Map()];
    this.#authors.set(author, record);
    return record;
  }
}

function fade(counts: { ours: number; others: number }, lifetimes: number): void {
  const left = Math.exp(-lifetimes);
  counts.ours *= left;
  counts.others *= left;
}
