import { SLUR_TIER, type TermChanges } from '../../../shared/scores.ts';
import { termsIn } from '../../../shared/term-entry.ts';
import { RefusedError } from '../../base/errors.ts';
import { TermList } from './term-list.ts';

/** The terms that these changes would let air, at some hour. */
const released = ({ added, allowed }: TermChanges) =>
  [...allowed, ...added.filter(({ tier }) => tier < SLUR_TIER).map(({ term }) => term)].flatMap(termsIn);

/** The list would ignore such a change, so it is refused. One that is already stored must not block other edits. */
export function refuseReleasedSlurs(changes: TermChanges, stored: TermChanges) {
  const [builtIn, before] = [new TermList(), new Set(released(stored))];
  const slur = released(changes).find((term) => !before.has(term) && builtIn.isSlur(term));
  if (slur) {
    throw new RefusedError(`“${slur}” is listed as a slur, so it never airs. If it is a name, allow the full name.`);
  }
}
