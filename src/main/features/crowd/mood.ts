import { LEAST_VOICES, type MoodChart } from '../../../shared/crowd.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';
import type { Half } from '../../../shared/match-clock.ts';
import { Side, otherSide } from '../../../shared/match.ts';
import { type Said, forEachVoice } from './voices.ts';

/** A fan's latest post stands for their mood for this long. The window only looks back, so no mood turns early. */
const WINDOW_MINUTES = 8;
const LEAST_FANS_A_MINUTE = 8;
const TICK_MINUTES = 15;

export interface Span {
  fromMs: number;
  toMs: number;
}

/** Fans talk of the other side too, so an author is with a side only if most of their posts are. */
function sideOf(own: Said[]): Side | undefined {
  const postsWith = (side: Side) => own.filter((post) => post.side === side).length;
  return Side.options.find((side) => postsWith(side) > 2 * postsWith(otherSide(side)));
}

/** Each side's mean mood at every minute of a span, one voice a fan. A side that is mostly silent gets none. */
export async function countMoods(posts: readonly Said[], { fromMs, toMs }: Span) {
  const length = Math.round((toMs - fromMs) / MINUTE_MS) + 1;
  const stepOf = (timeMs: number) => Math.ceil(((timeMs - fromMs) / (toMs - fromMs)) * (length - 1));
  const blank = () => ({ fans: 0, minutes: Array.from({ length }, () => ({ fans: 0, sum: 0 })) });
  const sides = { home: blank(), away: blank() };

  await forEachVoice(posts, (own) => {
    const side = sideOf(own);
    if (!side) return;
    let isHeard = false;
    for (const [at, { timeMs, sentiment }] of own.entries()) {
      const end = Math.min(length, stepOf(timeMs) + WINDOW_MINUTES, stepOf(own[at + 1]?.timeMs ?? Infinity));
      for (let step = Math.max(0, stepOf(timeMs)); step < end; step++) {
        const minute = sides[side].minutes[step]!;
        minute.fans++;
        minute.sum += sentiment;
        isHeard = true;
      }
    }
    if (isHeard) sides[side].fans++;
  });

  const moods: MoodChart['moods'] = { home: [], away: [] };
  let voices = 0;
  for (const side of Side.options) {
    const { fans, minutes } = sides[side];
    const line = minutes.map(({ fans, sum }) => (fans < LEAST_FANS_A_MINUTE ? null : Number((sum / fans).toFixed(3))));
    if (fans < LEAST_VOICES || line.filter((mood) => mood !== null).length < length / 2) continue;
    moods[side] = line;
    voices += fans;
  }
  return { moods, voices };
}

export const alongOf = (timeMs: number, { fromMs, toMs }: Span) =>
  Number(Math.min(1, Math.max(0, (timeMs - fromMs) / (toMs - fromMs))).toFixed(4));

/** Kick-off, each quarter of an hour, and the whistles that have been blown. */
export function ticksOf(halves: Half[], span: Span): MoodChart['ticks'] {
  const ticks = [{ atMs: span.fromMs, label: 'KO' }];
  for (const [at, { startMs, endMs, before, last }] of halves.entries()) {
    for (let minute = before + TICK_MINUTES; minute < last; minute += TICK_MINUTES)
      ticks.push({ atMs: startMs + (minute - before) * MINUTE_MS, label: `${minute}'` });
    const next = halves[at + 1];
    if (next) ticks.push({ atMs: (endMs + next.startMs) / 2, label: at === 0 ? 'HT' : `${last}'` });
    else ticks.push({ atMs: endMs, label: at === 1 ? 'FT' : `${last}'` });
  }
  return ticks
    .filter(({ atMs }) => atMs <= span.toMs)
    .map(({ atMs, label }) => ({ along: alongOf(atMs, span), label }));
}
