import { SLUR_TIER, type TermChanges } from '../../../shared/scores.ts';
import { termsIn } from '../../../shared/term-entry.ts';
import { RefusedError } from '../../base/errors.ts';
import { TermList } from './term-list.ts';

let builtIn: TermList | undefined;
const isSlur = (term: string) => (builtIn ??= new TermList()).isSlur(term);

/** The terms that these changes would let air, at some hour. */
const released = ({ added, allowed }: TermChanges) =>
  [...allowed, ...added.filter(({ tier }) => tier < SLUR_TIER).map(({ term }) => term)].flatMap(termsIn);

/** The list would ignore such a change, so it is refused. One that is already stored must not block other edits. */
export function refuseReleasedSlurs(changes: TermChanges, stored: TermChanges) {
  const before = new Set(released(stored));
  const slur = released(changes).find((term) => !before.has(term) && isSlur(term));
  if (slur) {
    throw new RefusedError(`“${slur}” is listed as a slur, so it never airs. If it is a name, allow the full name.`);
  }
}

/** Stored changes as the list obeys them: without those that would let a slur air. */
export function inEffect({ added, allowed }: TermChanges): TermChanges {
  return {
    added: added.map((own) => (termsIn(own.term).every(isSlur) ? { ...own, tier: SLUR_TIER } : own)),
    allowed: allowed.flatMap((typed) => {
      const terms = termsIn(typed);
      return terms.some(isSlur) ? terms.filter((term) => !isSlur(term)) : typed;
    }),
  };
}
