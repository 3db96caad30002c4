import type { TimelineMinute } from '../../../shared/contract/matches.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';
import type { Span } from '../desk-context.ts';

const AROUND_KICKOFF = { least: [-5, 120], most: [-15, 135] } as const;

const floorToMinute = (timeMs: number) => Math.floor(timeMs / MINUTE_MS) * MINUTE_MS;

/** The whole match and every moment, with as much build-up and aftermath as has posts and leaves the match legible. */
export function timelineSpan(
  kickoff: string | undefined,
  minutes: TimelineMinute[],
  momentTimes: number[],
): Span | undefined {
  let times = minutes.map(({ atMs }) => atMs);
  if (kickoff) {
    const at = (minute: number) => Date.parse(kickoff) + minute * MINUTE_MS;
    const near = times.filter((time) => time >= at(AROUND_KICKOFF.most[0]) && time < at(AROUND_KICKOFF.most[1]));
    times = [...near, ...AROUND_KICKOFF.least.map(at)];
  }
  times = [...times, ...momentTimes].sort((a, b) => a - b);
  if (times.length === 0) return undefined;
  return { fromMs: floorToMinute(times[0]!), toMs: floorToMinute(times.at(-1)!) + MINUTE_MS };
}

/** Moves markers apart until each can be seen and clicked, keeping their order and staying between 0 and `width`. */
export function spreadMarkers(wanted: number[], size: number, width: number): number[] {
  const gap = Math.min(size, width / Math.max(1, wanted.length));
  // Markers that would touch form a run, centred on where its members want to be.
  const runs: { start: number; length: number }[] = [];
  const fitted = (start: number, length: number) => Math.max(gap / 2, Math.min(start, width - gap * (length - 0.5)));
  for (const place of wanted) {
    let run = { start: fitted(place, 1), length: 1 };
    for (let last = runs.at(-1); last && last.start + last.length * gap > run.start; last = runs.at(-1)) {
      const length = last.length + run.length;
      const start = (last.start * last.length + (run.start - last.length * gap) * run.length) / length;
      run = { start: fitted(start, length), length };
      runs.pop();
    }
    runs.push(run);
  }
  return runs.flatMap(({ start, length }) => Array.from({ length }, (_, index) => start + index * gap));
}

/** How far across the timeline a time lies, from 0 to 1. */
export const shareOf = ({ fromMs, toMs }: Span, timeMs: number) => (timeMs - fromMs) / (toMs - fromMs);

/** The CSS that lays a span over the timeline. */
export const placeSpan = (whole: Span, { fromMs, toMs }: Span) => ({
  left: `${100 * shareOf(whole, fromMs)}%`,
  right: `${100 - 100 * shareOf(whole, toMs)}%`,
});
