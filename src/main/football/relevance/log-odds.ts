import type { Features } from '../weights.ts';
import type { Feature } from './features.ts';
import type { AuthorRecord } from './stream-memory.ts';
import type { Term } from './term.ts';

/** What is known around a post, beyond its words. */
export interface Setting {
  timing: 'live' | 'matchday' | 'far';
  hasLink: boolean;
  isDedicated: boolean;
  /** The game that it speaks of, where that is not this match's. */
  otherGame: "men's" | "women's" | undefined;
  author: AuthorRecord | undefined;
  /** The team that the author's bio names. */
  bioTeam: string | undefined;
  /** Such as "a goal", when the post comes just after one. */
  justAfter: string | undefined;
  /** Whether a score in the post is the standing one. Absent when that cannot be told. */
  scoreFits: boolean | undefined;
}

const MAX_EVIDENCE = 4;
/** Reasons of less weight are not shown. */
const WORTH_SAYING = 0.3;

/** What a rule gives, where there is nothing to weigh. */
const CERTAIN = 6;

/** Log-odds, with the features and reasons behind them. */
export class LogOdds {
  total = 0;
  /** The part of `total` that comes from the stream at large, and not from this post. */
  prior = 0;
  isSettled = false;
  readonly features = new Map<Feature, number>();
  readonly reasons: [weight: number, reason: string][] = [];
  readonly #weights: Features;

  constructor(weights: Features) {
    this.#weights = weights;
  }

  /** Returns what it added. */
  add(feature: Feature, reason?: string, amount = 1): number {
    this.features.set(feature, (this.features.get(feature) ?? 0) + amount);
    return this.#count(amount * (this.#weights.get(feature) ?? 0), reason);
  }

  settle(isYes: boolean, reason?: string): void {
    this.isSettled = true;
    this.#count(isYes ? CERTAIN : -CERTAIN, reason);
  }

  #count(weight: number, reason: string | undefined): number {
    this.total += weight;
    if (reason && Math.abs(weight) >= WORTH_SAYING) this.reasons.push([weight, reason]);
    return weight;
  }
}

export const quoted = (term: Term) => `"${term.label}"`;

/** For a relevant post, what speaks for it; for a held one, what speaks against it. The strongest comes first. */
export function evidenceOf(football: LogOdds, whose: LogOdds): string[] {
  const weaker = football.total < whose.total ? football : whose;
  const isRelevant = weaker.total >= 0;
  const reasons = isRelevant
    ? [...football.reasons, ...whose.reasons].filter(([weight]) => weight > 0)
    : weaker.reasons.filter(([weight]) => weight < 0);
  if (reasons.length === 0) return [isRelevant ? 'Posted during the match' : 'Nothing ties it to this match'];
  return reasons
    .sort((a, b) => Math.abs(b[0]) - Math.abs(a[0]))
    .slice(0, MAX_EVIDENCE)
    .map(([, reason]) => reason);
}
