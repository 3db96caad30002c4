import { MINUTE_MS } from '../../../shared/durations.ts';
import { eventTimeMs, inMatchOrder, periodsOf } from '../../../shared/match-clock.ts';
import type { Match, MatchEvent, Moment } from '../../../shared/match.ts';

/** The moment that one of a match's events became. A match with no kick-off has none. */
export function momentOfEvent(match: Match, moments: Moment[], event: MatchEvent): Moment | undefined {
  const isAlike = ({ kind, side }: MatchEvent | Moment) => kind === event.kind && side === event.side;
  const fed = moments.filter((moment) => moment.source === 'feed' && isAlike(moment));
  const events = inMatchOrder(match.events.filter(isAlike));
  if (fed.length === events.length) return fed[events.indexOf(event)];
  // The editor has corrected one of them into something else.
  const kickoffMs = Date.parse(match.kickoff ?? '');
  const timeMs = eventTimeMs(event, kickoffMs, periodsOf(kickoffMs, match.events, moments).restartMs);
  const distance = ({ at }: Moment) => Math.abs(Date.parse(at) - timeMs);
  return fed.filter((moment) => distance(moment) < 7 * MINUTE_MS).toSorted((a, b) => distance(a) - distance(b))[0];
}
