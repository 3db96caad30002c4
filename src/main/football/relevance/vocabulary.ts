import { asDrawn } from '../../base/text/drawn.ts';
import { withoutLinks } from '../../base/text/entities.ts';
import { fold } from '../../base/text/words.ts';
import { cuePhrases } from './lexicon.ts';
import { Term, type Token } from './term.ts';

// A scoreline (but no formation, date or time), a word or tag with any full stop before it, a flag or an emoji.
// Ranges are far quicker than \p classes.
const PIECE =
  /(?<![\d:/.-])\d[*)\]]? ?[-–:x] ?[*([]?\d(?![\w%]|[-:/.]\d)|(?:[#@]|[.!?\n] ?(?=[A-Z]))?[\wÀ-ÖØ-\u1fff\u3040-\ud7ff]+|[\u2600-\u27bf]|(?:\ud83c[\udde6-\uddff]){2}|🏴(?:\udb40[\udc20-\udc7f])+|[\ud83c-\ud83e][\udc00-\udfff]/g;
const TAG_PARTS = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu;
const STRETCHED = /(\p{L})\1\1/u;
/** "XIs" is no more a name than "XI" is. */
const PLURAL_INITIALS = /^\p{Lu}{2,}s$/u;
const MAX_TEXT = 2000;
const MAX_TOKENS = 64_000;

const squeeze = (key: string) => key.replace(/(.)\1+/g, '$1');

function caseOf(word: string): Token['form'] {
  if (word[0] === word.toLowerCase()[0]) return 'lower';
  return word === word.toUpperCase() || PLURAL_INITIALS.test(word) ? 'upper' : 'capitalised';
}

/** Reads text as terms. Each spelling is worked out once, so a post costs a look-up a word. */
export class Vocabulary {
  readonly terms = new Map<string, Term>();
  readonly #tokens = new Map<string, Token>();
  readonly #bySqueezed = new Map<string, Term>();
  readonly #defined = new Set<Term>();
  readonly #onNewTag: (term: Term) => void;

  constructor(onNewTag: (term: Term) => void) {
    this.#onNewTag = onNewTag;
    for (const [phrase, cue] of cuePhrases()) this.define(phrase)!.cues |= cue;
  }

  /** The term for a word or phrase, which from now on is read as one. */
  define(phrase: string): Term | undefined {
    const [first, ...rest] = (fold(asDrawn(phrase)).match(PIECE) ?? []).map((word) =>
      this.#term(word.replace(/^[#@]/, '')),
    );
    let term = first;
    for (const word of rest) {
      const longer = this.#term(`${term!.key} ${word.key}`);
      (term!.next ??= new Map()).set(word, longer);
      this.#defined.add(term!).add(word);
      term = longer;
    }
    if (!term) return undefined;
    this.#defined.add(term);
    this.notice(term);
    return term;
  }

  /** From now on, a drawn-out spelling of the term is read as the term. */
  notice(term: Term): void {
    const squeezed = squeeze(term.key);
    if (!this.#bySqueezed.has(squeezed)) this.#bySqueezed.set(squeezed, term);
  }

  read(text: string): Token[] {
    if (Math.max(this.#tokens.size, this.terms.size) > MAX_TOKENS) this.#forgetRareTerms();
    const pieces = withoutLinks(asDrawn(text.slice(0, MAX_TEXT))).match(PIECE) ?? [];
    const tokens = pieces.map((piece) => this.#tokens.get(piece) ?? this.#token(piece));
    let kept = 0;
    for (let i = 0; i < tokens.length; i++) {
      let token = tokens[i]!;
      let phrase: Term | undefined = token.term;
      for (let end = i + 1; phrase?.next && end < tokens.length; end++) {
        phrase = phrase.next.get(tokens[end]!.term);
        if (!phrase || !(phrase.cues || phrase.naming)) continue;
        token = { ...token, term: phrase, spelling: phrase.label, parts: undefined, digits: undefined };
        i = end;
      }
      tokens[kept++] = token;
    }
    tokens.length = kept;
    return tokens;
  }

  #term(key: string, label?: string): Term {
    let term = this.terms.get(key);
    if (!term) this.terms.set(key, (term = new Term(key, label)));
    return term;
  }

  #token(sliceOfPost: string): Token {
    // A slice keeps its whole post in memory; a copy does not.
    const written = sliceOfPost.length < 13 ? sliceOfPost : Buffer.from(sliceOfPost).toString();
    const piece = written.replace(/^[.!?\n] ?/, '');
    const isTag = piece[0] === '#' || piece[0] === '@';
    const word = isTag ? piece.slice(1) : piece;
    const key = fold(word);
    const stretched = !isTag && STRETCHED.test(key);
    const term = stretched ? this.#unstretched(key) : this.#term(key, piece);
    const form = isTag ? 'tag' : caseOf(word);

    if (isTag && !term.naming && !term.cues) this.#onNewTag(term);
    // Some surnames read as two teams' codes, until they are written as a name.
    if (form === 'capitalised' && term.naming?.kind === 'other' && !this.#defined.has(term)) term.naming = undefined;
    const parts = isTag && !term.naming && !/\d\D+\d/.test(word) ? word.match(TAG_PARTS) : null;
    const token: Token = {
      term,
      spelling: piece,
      uses: 0,
      form,
      opensSentence: piece !== written,
      stretched,
      parts: parts && parts.length > 1 ? parts.map((part) => this.#term(fold(part), part)) : undefined,
      digits: /^\d(?:\D+\d)?$/.test(piece) && !/[a-wyz]/i.test(piece) ? piece.match(/\d/g)!.map(Number) : undefined,
    };
    // What a drawn-out word stands for may be learnt later.
    if (!stretched) this.#tokens.set(written, token);
    return token;
  }

  #unstretched(key: string): Term {
    const squeezed = squeeze(key);
    return this.#bySqueezed.get(squeezed) ?? this.#term(squeezed);
  }

  /** Keeps memory flat over a long stream. */
  #forgetRareTerms(): void {
    this.#tokens.clear();
    const learnt = [...this.terms.values()].filter((term) => !this.#defined.has(term));
    const leastUses =
      Uint32Array.from(learnt, ({ uses }) => uses)
        .sort()
        .at(-MAX_TOKENS / 4) ?? 0;
    for (const term of learnt) if (term.uses <= leastUses) this.terms.delete(term.key);
    for (const [key, term] of this.#bySqueezed) if (this.terms.get(term.key) !== term) this.#bySqueezed.delete(key);
  }
}
