import type { Post } from '../../../shared/post.ts';
import { SLUR_TIER, type TermChanges } from '../../../shared/scores.ts';
import { termsIn } from '../../../shared/term-entry.ts';
import { asDrawn } from '../../base/text/drawn.ts';
import { splitName, withoutLinks } from '../../base/text/entities.ts';
import { airedExtras } from './aired-text.ts';
import { builtInTerms } from './built-in-terms.ts';
import { otherReadings } from './other-readings.ts';
import { withPeopleMasked } from './people.ts';
import { realNamesIn } from './real-names.ts';
import { lettersOf, plainSpelling, speltOutWords, withPlainMasks } from './spelling.ts';
import { isWordCharacter, SPACE, TermTrie, type Term, type TermMatch } from './term-trie.ts';

/** Tags, mentions and the hosts of links. */
const RUN_TOGETHER = /[#@][\p{L}\p{M}\p{N}_]+|(?<=https?:\/\/)[\w.-]{5,}/gu;
const NAME_WORD = /\p{Lu}?\p{Ll}+/gu;
/** A shorter term turns up by chance between the words of a tag. */
const MIN_LETTERS_INSIDE_NAMES = 6;

export interface TermCheck {
  /** The strongest tier found, or 0. */
  tier: number;
  /** As the list spells them, strongest first. */
  terms: string[];
}

/** The broadcast term list, with a user's changes. */
export class TermList {
  readonly #atWordStarts = new TermTrie();
  readonly #insideWords = new TermTrie();
  readonly #insideNames = new TermTrie();
  readonly #innocent: string[];
  readonly #own: Set<string>;

  constructor({ added, allowed }: TermChanges = { added: [], allowed: [] }) {
    const builtIn = builtInTerms();
    const allowedTexts = new Set(allowed.flatMap(termsIn).map(textOf));
    const patterns = new Map<string, { pattern: string; tier: number }>();
    const own = added.flatMap(({ term: typed, tier }) => termsIn(typed).map((term) => ({ term, tier })));
    this.#own = new Set(own.map(({ term }) => textOf(term)));
    for (const { term, tier } of [...builtIn.terms, ...own]) {
      const listed = patterns.get(textOf(term));
      if (listed?.tier === SLUR_TIER) continue;
      patterns.set(textOf(term), { pattern: listed && !term.includes('*') ? listed.pattern : term.trim(), tier });
    }
    const notEnglish = new Set(builtIn.terms.filter(({ isEnglish }) => !isEnglish).map(({ term }) => term));
    for (const [text, { pattern, tier }] of patterns) {
      if (tier === SLUR_TIER) allowedTexts.delete(text);
      if (text && !allowedTexts.has(text)) this.#add(text, pattern, tier, !notEnglish.has(pattern));
    }
    this.#innocent = [...builtIn.innocent, ...[...allowedTexts].filter((text) => !this.isSlur(text))];
  }

  /** Checks everything that would air with a post. */
  check(post: Post): TermCheck {
    const { prose, names } = airedExtras(post);
    const found = [post.text, ...prose].flatMap(readingsOf).flatMap((text) => this.#inProse(text));
    const inNames = names.flatMap(readingsOf).flatMap((name) => this.#inName(name));
    if (inNames.length > 0) found.push(...this.#besideRealNames(post, names));
    found.sort((a, b) => b.tier - a.tier);
    return { tier: found[0]?.tier ?? 0, terms: [...new Set(found.map(({ text }) => text))] };
  }

  /** True of a slur under any spelling, but not of a longer name that contains one. */
  isSlur(typed: string): boolean {
    const text = textOf(typed);
    const matches: TermMatch[] = [];
    for (const trie of [this.#atWordStarts, this.#insideWords]) trie.matchAt(text, 0, matches);
    return matches.some(({ term, to }) => term.tier === SLUR_TIER && /^[sz]?$/.test(text.slice(to)));
  }

  #add(text: string, pattern: string, tier: number, isEnglish: boolean) {
    const openEnded = pattern.endsWith('*') || !isWordCharacter(text, text.length - 1);
    const term = { text, tier, openEnded, isEnglish, isRoot: pattern.startsWith('*') || !isWordCharacter(text, 0) };
    (term.isRoot ? this.#insideWords : this.#atWordStarts).add(text, term);
    const joined = text.replaceAll(' ', '');
    // Other languages' words turn up by chance in tags and names: "anjing" in Nanjing.
    if (isEnglish && joined.length >= MIN_LETTERS_INSIDE_NAMES)
      this.#insideNames.add(joined, { ...term, openEnded: true });
  }

  #inProse(text: string): Term[] {
    const plain = withPlainMasks(plainSpelling(withoutLinks(this.#maskPeople(text))));
    return [
      ...this.#find(plain, false),
      // The first letter may be a word of its own: "a t i t".
      ...speltOutWords(plain).flatMap((word) => this.#find(`${word} / ${word.replace(/^[aiu]/, '')}`, true)),
      ...this.#find(plainSpelling(this.#maskPeople(text.match(RUN_TOGETHER)?.map(splitName).join(' / ') ?? '')), true),
    ];
  }

  /** A display name that is a person's also vouches for that word in the handle. */
  #besideRealNames({ author, quoted }: Post, names: string[]): Term[] {
    const real = [author?.name, quoted?.author?.name]
      .flatMap((name) => realNamesIn(name ?? ''))
      .filter((word) => !this.#own.has(word));
    const blank = (word: string) => (real.includes(plainSpelling(word)) ? ' ' : word);
    return names.flatMap(readingsOf).flatMap((name) => this.#inName(name.replace(NAME_WORD, blank)));
  }

  #inName(name: string): Term[] {
    const split = splitName(name);
    const found = this.#find(plainSpelling(this.#maskPeople(split)), true);
    return split === name && !name.includes(' ') ? found : found.concat(this.#inProse(name));
  }

  /** A station that lists a person's name wants it held. */
  #maskPeople(text: string): string {
    const masked = withPeopleMasked(text);
    return masked === text || [...this.#own].some((term) => plainSpelling(text).includes(term)) ? text : masked;
  }

  #find(plain: string, runTogether: boolean): Term[] {
    const matches: TermMatch[] = [];
    for (let at = 0; at < plain.length; at++) {
      const code = plain.charCodeAt(at);
      if (code === SPACE) continue;
      if (at === 0 || !isWordCharacter(plain, at - 1)) this.#atWordStarts.matchAt(plain, at, matches);
      // A match from inside a run of one letter is also found from the run's start.
      if (at > 0 && code === plain.charCodeAt(at - 1)) continue;
      this.#insideWords.matchAt(plain, at, matches);
      if (runTogether) this.#insideNames.matchAt(plain, at, matches);
    }
    if (matches.length === 0) return [];
    const real = new Set<Term>();
    for (const match of likeliest(plain, matches)) {
      if (!real.has(match.term) && !this.#isInnocent(plain, match)) real.add(match.term);
    }
    return [...real];
  }

  #isInnocent(plain: string, { from, to }: TermMatch): boolean {
    const start = Math.max(0, from - 100);
    const around = plain.slice(start, to + 100).replace(/[-_.]/g, ' ');
    return this.#innocent.some((word) => {
      const at = around.lastIndexOf(word, from - start);
      return at >= 0 && start + at + word.length >= to;
    });
  }
}

/** As stored too, because a graphics machine that reads a feed may ignore bidi controls. */
function readingsOf(text: string): string[] {
  const drawn = asDrawn(text);
  return [...new Set([drawn, text, ...otherReadings(text)])];
}

const textOf = (term: string) =>
  plainSpelling(asDrawn(term))
    .replace(/^[\s*#@]+|[\s*]+$/g, '')
    .replace(/[\s_.-]+/g, ' ');

/** A masked word counts once: as the term that fits most of its letters, then a root, then the strongest swear word. */
function likeliest(plain: string, matches: TermMatch[]): TermMatch[] {
  const rank = ({ term, from, to }: TermMatch) =>
    lettersOf(plain.slice(from, to)).length * 100 + Number(term.isRoot) * 10 + (term.tier % SLUR_TIER);
  const englishEdges = new Set(matches.flatMap(({ term, from, to }) => (term.isEnglish ? [from, to] : [])));
  const masked = new Map<number, TermMatch>();
  for (const match of matches) {
    // An English reading comes before a respelling or another language.
    if (!match.term.isEnglish && (englishEdges.has(match.from) || englishEdges.has(match.to))) continue;
    const rival = masked.get(match.from);
    if (match.masked && (!rival || rank(match) > rank(rival))) masked.set(match.from, match);
  }
  return [...matches.filter((match) => !match.masked), ...masked.values()];
}
