import { eventIdsOf } from '../../../shared/match-clock.ts';
import type { Match, MatchEvent, Moment } from '../../../shared/match.ts';

/** The moment that one of a match's events became. A match with no kick-off has none. */
export function momentOfEvent(match: Match, moments: Moment[], event: MatchEvent): Moment | undefined {
  const id = eventIdsOf(match).get(event);
  return moments.find(({ eventId }) => eventId !== undefined && eventId === id);
}
