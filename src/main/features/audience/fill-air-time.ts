import { MOST_SLIDES } from '../../../shared/contract/segments.ts';
import { type Side, otherSide } from '../../../shared/match.ts';

/** How many places of Best a post gives up for each earlier pick on its topic. */
const REPEAT_PLACES = 12;
/** How many it gains for being on a topic that the audience wants. */
const FAVOURED_PLACES = 12;

export interface Candidate {
  seconds: number;
  side?: Side;
  label: string;
  isFavoured: boolean;
}

/**
 * Picks from candidates, which are best first, until no more fits in `seconds`. A side that has had fewer turns, or none,
 * goes next while it has a post that fits.
 */
export function fillAirTime<Pick extends Candidate>(candidates: readonly Pick[], seconds: number): Pick[] {
  const picks: Pick[] = [];
  const turnsOf = (side: Side) => picks.filter((pick) => pick.side === side).length;
  const isOwed = ({ side }: Pick) => side && turnsOf(side) < Math.max(1, turnsOf(otherSide(side)));
  const isAhead = ({ side }: Pick) => side && turnsOf(side) > turnsOf(otherSide(side));
  const costOf = (candidate: Pick) =>
    candidates.indexOf(candidate) +
    REPEAT_PLACES * picks.filter(({ label }) => label === candidate.label).length -
    (candidate.isFavoured ? FAVOURED_PLACES : 0);

  for (let left = seconds; picks.length < MOST_SLIDES; left -= picks.at(-1)!.seconds) {
    const fitting = candidates.filter((candidate) => candidate.seconds <= left && !picks.includes(candidate));
    // The first pick leaves room for the other side's reply.
    const owed = fitting.filter(
      (candidate) => isOwed(candidate) && (picks.length > 0 || candidate.seconds <= left / 2),
    );
    const choices = [owed, fitting.filter((candidate) => !isAhead(candidate)), fitting].find(
      ({ length }) => length > 0,
    );
    if (!choices) break;
    picks.push(choices.reduce((best, candidate) => (costOf(candidate) < costOf(best) ? candidate : best)));
  }
  return picks;
}
