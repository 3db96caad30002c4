import { MINUTE_MS } from '../../../shared/durations.ts';
import { periodsOf } from '../../../shared/match-clock.ts';
import { timeOfDay } from '../../text/format.ts';
import { type Desk, type Span, useDesk } from '../desk-context.ts';
import { shareOf } from './layout.ts';

const CLOCK_TICKS = 6;
/** The halves of extra time start too soon after the last tick to have a label. */
const STARTS: Record<number, string> = { 0: 'Kick-off', 45: '2nd half', 90: '', 105: '' };

export function Axis({ whole }: { whole: Span }) {
  return (
    <div className="timeline-axis figure" aria-hidden>
      {ticksOf(useDesk(), whole).map(([timeMs, label]) => (
        <span key={timeMs} style={{ left: `${100 * shareOf(whole, timeMs)}%` }}>
          {label}
        </span>
      ))}
    </div>
  );
}

function ticksOf({ match, moments }: Desk, { fromMs, toMs }: Span): [number, string][] {
  if (!match.kickoff) {
    const times = Array.from(
      { length: CLOCK_TICKS },
      (_, index) => fromMs + ((index + 0.5) * (toMs - fromMs)) / CLOCK_TICKS,
    );
    return times.map((timeMs) => [timeMs, timeOfDay(timeMs)]);
  }
  const { halves } = periodsOf(Date.parse(match.kickoff), match.events, moments);
  const ticks = halves.flatMap(({ startMs, before, last }) =>
    [0, 15, 30, 45]
      .filter((minute) => before + minute <= last)
      .map((minute): [number, string] => [
        startMs + minute * MINUTE_MS,
        minute ? `${before + minute}'` : STARTS[before]!,
      ]),
  );
  return ticks.filter(([timeMs, label]) => label && timeMs < toMs);
}
