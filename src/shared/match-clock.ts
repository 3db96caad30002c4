import { MINUTE_MS } from './durations.ts';
import type { Match, MatchEvent, Moment, MomentKind } from './match.ts';

const USUAL_ADDED_MINUTES = { first: 2, second: 4 };
/** From whistle to whistle, a little over the 15 minutes allowed. */
const BREAK_MINUTES = 15.5;

/** The four whistles by the wall clock: as reported where they were, else when they usually come. */
export function periodsOf(kickoffMs: number, events: MatchEvent[], moments: Moment[]) {
  const whistle = (kind: MomentKind, startMs: number, minute: number, usualAdded: number) => {
    const reported = moments.find((moment) => moment.kind === kind && !moment.status);
    if (reported) return Date.parse(reported.at);
    const added = events.map((event) => (event.minute === minute ? (event.addedMinutes ?? 0) : 0));
    return startMs + (45 + Math.max(usualAdded, ...added)) * MINUTE_MS;
  };
  const halfTimeMs = whistle('half-time', kickoffMs, 45, USUAL_ADDED_MINUTES.first);
  const restartMs = halfTimeMs + BREAK_MINUTES * MINUTE_MS;
  return { halfTimeMs, restartMs, fullTimeMs: whistle('full-time', restartMs, 90, USUAL_ADDED_MINUTES.second) };
}

/** The middle of an event's minute, by the wall clock. */
export function eventTimeMs({ minute, addedMinutes = 0 }: MatchEvent, kickoffMs: number, restartMs: number): number {
  const zeroMs = minute > 45 ? restartMs - 45 * MINUTE_MS : kickoffMs;
  return zeroMs + Math.max(0, minute + addedMinutes - 0.5) * MINUTE_MS;
}

export const inMatchOrder = (events: MatchEvent[]) =>
  events.toSorted((a, b) => a.minute - b.minute || (a.addedMinutes ?? 0) - (b.addedMinutes ?? 0));

/** The match's events in order, each with an id such as "goal-45.2-home". */
export function eventIdsOf({ events }: Match): Map<MatchEvent, string> {
  const counts = new Map<string, number>();
  return new Map(
    inMatchOrder(events).map((event) => {
      const { kind, minute, addedMinutes, side } = event;
      const id = [kind, addedMinutes ? `${minute}.${addedMinutes}` : minute, ...(side ? [side] : [])].join('-');
      const count = (counts.get(id) ?? 0) + 1;
      counts.set(id, count);
      return [event, count > 1 ? `${id}-${count}` : id];
    }),
  );
}

/** The feed's own minute for a moment at exactly this time, which beats any estimate. */
function fedMinute(match: Match, moments: Moment[], timeMs: number): string | undefined {
  const moment = moments.find(({ eventId, retimed, at }) => eventId && !retimed && Date.parse(at) === timeMs);
  if (!moment || moment.kind === 'half-time' || moment.kind === 'full-time') return undefined;
  const [event] = [...eventIdsOf(match)].find(([, id]) => id === moment.eventId) ?? [];
  return event && `${event.minute}${event.addedMinutes ? `+${event.addedMinutes}` : ''}'`;
}

/** What the scoreboard showed at a time: "66'", "45+2'", "HT", "FT" or "Pre-match". */
export function matchClock(match: Match, moments: Moment[], timeMs: number): string | undefined {
  if (!match.kickoff || !Number.isFinite(timeMs)) return undefined;
  const kickoffMs = Date.parse(match.kickoff);
  const { halfTimeMs, restartMs, fullTimeMs } = periodsOf(kickoffMs, match.events, moments);
  const minuteOf = (startMs: number, before: number) => {
    const minute = Math.floor((timeMs - startMs) / MINUTE_MS) + 1;
    return minute > 45 ? `${before + 45}+${minute - 45}'` : `${before + minute}'`;
  };
  const fed = fedMinute(match, moments, timeMs);
  if (fed) return fed;
  if (timeMs < kickoffMs) return 'Pre-match';
  if (timeMs >= fullTimeMs) return 'FT';
  if (timeMs < halfTimeMs) return minuteOf(kickoffMs, 0);
  return timeMs < restartMs ? 'HT' : minuteOf(restartMs, 45);
}
