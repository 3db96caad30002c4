import type { Side } from '../../../shared/match.ts';
import { CUE } from './lexicon.ts';
import { isLearnt } from './stream-memory.ts';
import type { Term, Token } from './term.ts';

export interface Scoreline {
  goals: [number, number];
  /** Whether names beside it show that `goals` is home, then away. */
  ordered: boolean;
}

const PLAY = CUE.play | CUE.yellowCard | CUE.substitution | CUE.fullTime | CUE.penalty | CUE.shootOut | CUE.goal;
const FOOTBALL = CUE.football | CUE.halfTime | CUE.redCard | CUE.var | CUE.disallowed | CUE.ground | CUE.extraTime;

/** What one post says, taken by itself. */
export class Reading {
  readonly tokens: Token[];
  /** The terms that name no known team or player. The stream may tie them to this match. */
  readonly unnamed: Term[] = [];
  cues = 0;
  fixture: Term | undefined = undefined;
  added: Term | undefined = undefined;
  tag: Term | undefined = undefined;
  name: Term | undefined = undefined;
  shared: Term | undefined = undefined;
  player: Term | undefined = undefined;
  hint: Term | undefined = undefined;
  other: Term | undefined = undefined;
  /** A team's town, or its name used as a place: "in Chelsea". */
  place: Term | undefined = undefined;
  football: Term | undefined = undefined;
  elsewhere: Term | undefined = undefined;
  business: Term | undefined = undefined;

  otherTagged = false;
  footballWords = 0;
  playWords = 0;
  elsewhereWords = 0;
  stretched = false;
  readonly named = { home: 0, away: 0 };
  readonly hinted = { home: 0, away: 0 };
  /** The first scoreline that is not plainly another match's. */
  scoreline: Scoreline | undefined = undefined;
  /** It gives the score or the pairing of some other match. */
  otherFixture = false;

  constructor(tokens: Token[]) {
    this.tokens = tokens;
    for (let i = 0; i < tokens.length; i++) {
      const token = tokens[i]!;
      this.stretched ||= token.stretched;
      if (token.digits) this.#readScore(i);
      else this.#readTerm(token.term, token, tokens[i - 1]);
      if (token.term.cues & CUE.versus) this.otherFixture ||= this.#isOtherPair(i - 1, i + 1);
      if (token.parts) for (const part of token.parts) if (!part.naming || isPlayer(part)) this.#readTerm(part, token);
    }
  }

  get ownNames(): number {
    return this.named.home + this.named.away;
  }

  get namesBoth(): boolean {
    const { named, hinted } = this;
    return this.ownNames > 0 && named.home + hinted.home > 0 && named.away + hinted.away > 0;
  }

  #readTerm(term: Term, { form }: Token, before?: Token): void {
    if (term.struck) return;
    const { cues, naming } = term;
    this.cues |= cues;
    if (cues & FOOTBALL || term.key === 'goal') {
      this.football ??= term;
      this.footballWords++;
    } else if (cues & PLAY) this.playWords++;
    if (cues & CUE.business) this.business ??= term;
    if (cues & CUE.elsewhere) {
      this.elsewhere ??= term;
      this.elsewhereWords++;
    }
    if (!naming || naming.kind === 'hint') this.unnamed.push(term);
    switch (naming?.kind) {
      case 'fixture':
      case 'added':
        this[naming.kind] ??= term;
        break;
      case 'other':
        this.other ??= term;
        this.otherTagged ||= form === 'tag';
        break;
      case 'town':
        this.place ??= term;
        break;
      case 'tag':
        this.tag ??= term;
        this.named[naming.side]++;
        break;
      case 'name':
      case 'shared':
        this[naming.kind] ??= term;
        this.named[naming.side]++;
        if (before && before.term.cues & CUE.locative) this.place ??= term;
        break;
      case 'player':
        this.player ??= term;
        break;
      case 'hint':
        this.hint ??= term;
        this.hinted[naming.side]++;
        break;
      case 'playerHint':
        if (form !== 'lower') this.hint ??= term;
    }
  }

  /** "Stoke 0-1 Chelsea", "Chelsea 1 Stoke 0", or a bare "1-0". */
  #readScore(i: number): void {
    const [first, paired] = this.tokens[i]!.digits as [number, number?];
    const following = this.tokens[i + 2]?.digits;
    const [left, right] = [this.#sideAt(i - 1), this.#sideAt(i + 1)];
    const second = paired ?? (left && right && following?.length === 1 ? following[0] : undefined);
    if (second === undefined) return;
    if (left === 'other' || right === 'other' || this.#isOtherPair(i - 1, i + 1)) this.otherFixture = true;
    else if (!this.scoreline?.ordered) {
      const ordered = left !== undefined && right !== undefined && left !== right;
      if (ordered || !this.scoreline) {
        this.scoreline = { goals: ordered && left === 'away' ? [second, first] : [first, second], ordered };
      }
    }
  }

  #sideAt(i: number): Side | 'other' | undefined {
    const naming = this.tokens[i]?.term.naming;
    if (naming?.kind === 'other') return 'other';
    return naming && 'side' in naming && !('player' in naming) ? naming.side : undefined;
  }

  /** Two teams, of which one at least is not playing here: "Norwich v Chelsea", or the unknown "Barnet v Yeovil". */
  #isOtherPair(left: number, right: number): boolean {
    const [first, second] = [left, right].map(
      (i) => this.#sideAt(i) ?? (isStranger(this.tokens[i]) ? 'stranger' : undefined),
    );
    if (first === 'stranger' && second === 'stranger') return true;
    return first !== undefined && second !== undefined && (first === 'other' || second === 'other');
  }
}

const isStranger = (token?: Token) =>
  token?.form === 'capitalised' && !token.term.naming && !token.term.cues && !isLearnt(token.term);
const isPlayer = (term: Term) => term.naming?.kind === 'player';
