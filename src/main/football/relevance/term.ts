import type { Side } from '../../../shared/match.ts';

/**
 * What a term is known to name, before any post is read.
 * A `hint` could as well be something else: "City", or a player called White.
 * A `shared` name is the team's own, and as much its country's or its men's side's.
 */
export type Naming =
  | { kind: 'fixture' | 'added' | 'other' | 'town' }
  | { kind: 'tag' | 'name' | 'shared' | 'hint'; side: Side }
  | { kind: 'player' | 'playerHint'; side: Side; player: string };

/** A word, phrase, tag or handle, with what the stream has shown of it so far. */
export class Term {
  /** Folded, and without a # or @. */
  readonly key: string;
  /** As the editor should read it. */
  label: string;
  /** Uses of the spelling that is the label. */
  labelUses = 0;
  cues = 0;
  naming: Naming | undefined = undefined;
  struck = false;
  /** The longer phrases that this term opens, by their next word. */
  next: Map<Term, Term> | undefined = undefined;

  /** Uses in all, and those written as a name is: capitalised within a sentence, or as a tag. */
  uses = 0;
  usesAsName = 0;
  usesAsWord = 0;
  /** Posts surely about this match, about another, and with either side. */
  ours = 0;
  others = 0;
  home = 0;
  away = 0;
  /** An author who repeats a word is counted once. */
  lastAuthor: unknown = undefined;

  constructor(key: string, label = key) {
    this.key = key;
    this.label = label;
  }
}

/** A piece of text as someone wrote it. */
export interface Token {
  term: Term;
  spelling: string;
  uses: number;
  form: 'lower' | 'capitalised' | 'upper' | 'tag';
  /** It follows a full stop, so its capital says nothing. */
  opensSentence: boolean;
  /** Drawn out, as in "Moraaaata". */
  stretched: boolean;
  /** The words of a tag, such as the Morata of @AlvaroMorata. */
  parts: Term[] | undefined;
  /** One number for a digit, two for a scoreline. */
  digits: number[] | undefined;
}
