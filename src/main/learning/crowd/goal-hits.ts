import { inMatchOrder } from '../../../shared/match-clock.ts';
import type { MatchEvent } from '../../../shared/match.ts';

/** When the crowd may react to an event that is known only to the match minute, in minutes after kick-off. */
export function windowOf({ minute, addedMinutes = 0 }: MatchEvent): [from: number, to: number] {
  const at = minute + addedMinutes;
  return minute <= 45 ? [at - 1.5, at + 5] : [at + 14, at + 25];
}

/** Pairs goals with alarms, one to one. An alarm is in minutes after kick-off. */
export function goalHits<T extends { minutes: number }>(goals: MatchEvent[], alarms: T[]): [MatchEvent, T][] {
  const left = alarms.toSorted((a, b) => a.minutes - b.minutes);
  return inMatchOrder(goals).flatMap((goal) => {
    const [from, to] = windowOf(goal);
    const hit = left.findIndex(({ minutes }) => minutes >= from && minutes <= to);
    return hit < 0 ? [] : [[goal, left.splice(hit, 1)[0]!] as [MatchEvent, T]];
  });
}
