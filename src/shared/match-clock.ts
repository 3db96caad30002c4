import { MINUTE_MS } from './durations.ts';
import { type Match, type MatchEvent, type Moment, type MomentKind, WHISTLES, otherSide } from './match.ts';

const USUAL_ADDED_MINUTES: Record<number, number> = { 45: 2, 90: 4, 105: 1, 120: 2 };
/** From whistle to whistle, by the minute at which play stops. Half-time runs a little over the 15 allowed. */
const BREAK_MINUTES = { 45: 15.5, 90: 5, 105: 2 };
const SHOOT_OUT_MINUTES = 15;
/** Some feeds write 90+4 as 94, so only a later minute than this shows that there was extra time. */
const LAST_ADDED_MINUTE = 104;

/** A spell of play, by the wall clock and in match minutes. */
export interface Half {
  startMs: number;
  endMs: number;
  before: number;
  last: number;
}

/** The halves and whistles by the wall clock: as reported where they were, else when they usually come. */
export function periodsOf(kickoffMs: number, events: MatchEvent[], moments: Moment[]) {
  const reported = (kind: MomentKind) => {
    const moment = moments.find((each) => each.kind === kind && !each.status);
    return moment && Date.parse(moment.at);
  };
  const has = (kind: MomentKind) => reported(kind) !== undefined || events.some((event) => event.kind === kind);
  const hasExtraTime =
    has('extra-time') || events.some(({ kind, minute }) => minute > LAST_ADDED_MINUTE && kind !== 'full-time');
  const halves: Half[] = [];
  const play = (last: number, whistleMs: number | undefined) => {
    const { endMs, last: before = 0 } = halves.at(-1) ?? {};
    const startMs = endMs === undefined ? kickoffMs : endMs + BREAK_MINUTES[before as 45 | 90 | 105] * MINUTE_MS;
    const added = events.map((event) => (event.minute === last ? (event.addedMinutes ?? 0) : 0));
    const usualMs = startMs + (last - before + Math.max(USUAL_ADDED_MINUTES[last]!, ...added)) * MINUTE_MS;
    halves.push({ startMs, endMs: whistleMs ?? usualMs, before, last });
  };
  // A crowd calls "full-time" after 90 minutes, whatever is still to come.
  const finalAfter = (timeMs: number) =>
    moments
      .filter(({ kind, status }) => kind === 'full-time' && !status)
      .map(({ at }) => Date.parse(at))
      .find((ms) => !(ms < timeMs));
  const endOfPlay = (earliestMs: number) => (has('shoot-out') ? reported('shoot-out') : finalAfter(earliestMs));

  play(45, reported('half-time'));
  play(90, hasExtraTime ? reported('extra-time') : endOfPlay(-Infinity));
  if (hasExtraTime) {
    play(105, undefined);
    play(120, endOfPlay(halves[2]!.endMs));
  }
  const { endMs } = halves.at(-1)!;
  const fullTimeMs = has('shoot-out')
    ? (finalAfter(endMs + 3 * MINUTE_MS) ?? endMs + SHOOT_OUT_MINUTES * MINUTE_MS)
    : endMs;
  return { halves, halfTimeMs: halves[0]!.endMs, restartMs: halves[1]!.startMs, fullTimeMs };
}

/** The middle of an event's minute, by the wall clock. A whistle that sends the match on comes at its half's end. */
export function eventTimeMs({ kind, minute, addedMinutes = 0 }: MatchEvent, halves: Half[]): number {
  const { startMs, endMs, before } = halves.findLast((half) => minute > half.before) ?? halves[0]!;
  if (kind === 'extra-time' || kind === 'shoot-out') return endMs;
  return startMs + Math.max(0, minute - before + addedMinutes - 0.5) * MINUTE_MS;
}

export const inMatchOrder = (events: MatchEvent[]) =>
  events.toSorted((a, b) => a.minute - b.minute || (a.addedMinutes ?? 0) - (b.addedMinutes ?? 0));

/** The match's events in order, each with an id such as "goal-45.2-home". */
export function eventIdsOf({ events, isSwapped }: Match): Map<MatchEvent, string> {
  const counts = new Map<string, number>();
  return new Map(
    inMatchOrder(events).map((event) => {
      const { kind, minute, addedMinutes } = event;
      const side = event.side && isSwapped ? otherSide(event.side) : event.side;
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
  if (!moment || WHISTLES.includes(moment.kind)) return undefined;
  const [event] = [...eventIdsOf(match)].find(([, id]) => id === moment.eventId) ?? [];
  return event && `${event.minute}${event.addedMinutes ? `+${event.addedMinutes}` : ''}'`;
}

/** What the scoreboard showed at a time: "Pre-match", "66'", "45+2'", "HT", "ET", "ET HT", "Pens", "FT" or "AET". */
export function matchClock(match: Match, moments: Moment[], timeMs: number): string | undefined {
  if (!match.kickoff || !Number.isFinite(timeMs)) return undefined;
  const { halves, fullTimeMs } = periodsOf(Date.parse(match.kickoff), match.events, moments);
  const fed = fedMinute(match, moments, timeMs);
  if (fed) return fed;
  const half = halves.findLast(({ startMs }) => timeMs >= startMs);
  if (!half) return 'Pre-match';
  if (timeMs >= fullTimeMs) return halves.length > 2 ? 'AET' : 'FT';
  const { startMs, endMs, before, last } = half;
  if (timeMs >= endMs) return half === halves.at(-1) ? 'Pens' : { 45: 'HT', 90: 'ET', 105: 'ET HT' }[last];
  const minute = before + Math.floor((timeMs - startMs) / MINUTE_MS) + 1;
  return minute > last ? `${last}+${minute - last}'` : `${minute}'`;
}
