import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom/worker';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { isStandingGoal } from '../../../shared/match.ts';
import { Mood } from '../../../shared/scores.ts';
import type { MatchReport } from './match-report.ts';

const WIDTH = 880;
const INK = '#1c2628';
/** Blue and orange stay apart for colour-blind readers, and differ in lightness on paper. */
export const MOOD_COLOURS = { positive: '#0072b2', neutral: '#c9d1d0', negative: '#e69f00' };

function svgOf(description: string, options: Plot.PlotOptions): string {
  const { document } = parseHTML('<!doctype html><html><body></body></html>');
  const chart = Plot.plot({ width: WIDTH, document: document as unknown as Document, ...options });
  chart.querySelector('style')?.remove();
  chart.setAttribute('role', 'img');
  chart.setAttribute('aria-label', description);
  return chart.outerHTML;
}

export function timelineCharts({ match, minutes, moments }: MatchReport): string {
  const minuteOf = (timeMs: number) => (timeMs - Date.parse(match.kickoff!)) / MINUTE_MS;
  const bars = minutes.map((minute) => ({ ...minute, from: minuteOf(minute.atMs), to: minuteOf(minute.atMs) + 1 }));
  const domain = [bars[0]!.from, bars.at(-1)!.to] as const;
  const markers = moments
    .map((moment, index) => ({ ...moment, number: index + 1, x: minuteOf(Date.parse(moment.at)) }))
    .filter(({ x }) => x >= domain[0] && x <= domain[1]);
  // Markers that would touch take turns on three rows.
  const gap = (domain[1] - domain[0]) / 42;
  const lastOnRow = [-Infinity, -Infinity, -Infinity];
  const rows = Map.groupBy(markers, ({ x }) => {
    const free = lastOnRow.findIndex((last) => x - last >= gap);
    const row = free < 0 ? lastOnRow.indexOf(Math.min(...lastOnRow)) : free;
    lastOnRow[row] = x;
    return row;
  });
  const frame = { marginLeft: 46, marginRight: 12 };
  const volume = svgOf('Relevant posts a minute, with a numbered marker for each moment', {
    ...frame,
    height: 250,
    marginTop: 82,
    marginBottom: 8,
    x: { domain, axis: null },
    y: { label: 'Relevant posts a minute', grid: true, ticks: 4, tickSize: 0, labelArrow: 'none' },
    marks: [
      Plot.ruleX(markers, { x: 'x', stroke: INK, strokeOpacity: 0.25, insetTop: -6 }),
      Plot.rectY(bars, { x1: 'from', x2: 'to', y: 'posts', fill: '#5d7378', insetRight: 0.5 }),
      ...[...rows].flatMap(([row, group]) => {
        const place = { x: 'x', frameAnchor: 'top', dy: -14 - 19 * row } as const;
        return [
          Plot.dot(group, {
            ...place,
            r: 8.5,
            stroke: INK,
            strokeWidth: 1,
            fill: (moment) => (isStandingGoal(moment) ? INK : '#fff'),
          }),
          Plot.text(group, {
            ...place,
            lineAnchor: 'middle',
            text: 'number',
            fontSize: 10,
            fill: (moment) => (isStandingGoal(moment) ? '#fff' : INK),
          }),
        ];
      }),
    ],
  });
  const mood = svgOf('The mean mood of those posts, by minute', {
    ...frame,
    height: 150,
    marginTop: 28,
    marginBottom: 40,
    x: { domain, label: 'Minutes from kick-off, by the wall clock', labelAnchor: 'center', labelArrow: 'none' },
    y: { label: 'Mean mood, from −1 to 1', grid: true, ticks: 3, tickSize: 0, nice: true, labelArrow: 'none' },
    marks: [
      Plot.rectY(bars, {
        x1: 'from',
        x2: 'to',
        y: 'mood',
        insetRight: 0.5,
        fill: (bar) => MOOD_COLOURS[bar.mood < 0 ? 'negative' : 'positive'],
      }),
      Plot.ruleY([0]),
    ],
  });
  return volume + mood;
}

const HALF = { width: 420, height: 200, marginLeft: 104, marginBottom: 40, marginTop: 4 };

export function funnelChart({ funnel: { read, left } }: MatchReport): string {
  const stages = Object.entries({
    Read: read,
    Usable: left.quality,
    Relevant: left.relevance,
    Screened: left.moderation,
    'In the queue': left.review,
  }).map(([stage, posts]) => ({ stage, posts }));
  return svgOf('The posts left after each filter', {
    ...HALF,
    marginRight: 56,
    x: {
      label: 'Posts left after each filter',
      labelAnchor: 'center',
      labelArrow: 'none',
      ticks: 4,
      domain: [0, Math.max(1, read)],
    },
    y: { domain: stages.map(({ stage }) => stage), label: null, tickSize: 0, padding: 0.25 },
    marks: [
      Plot.barX(stages, { y: 'stage', x: 'posts', fill: '#5d7378' }),
      Plot.text(stages, {
        y: 'stage',
        x: 'posts',
        text: ({ posts }) => posts.toLocaleString('en-GB'),
        textAnchor: 'start',
        dx: 5,
      }),
    ],
  });
}

export function moodChart({ match, moods }: MatchReport): string {
  const names = { home: match.home.shortName, away: match.away.shortName, neither: 'No clear side' };
  const sides = (['home', 'away', 'neither'] as const).map((side) => {
    const posts = Mood.options.reduce((sum, mood) => sum + moods[side][mood], 0);
    return { side, posts };
  });
  const shares = sides.flatMap(({ side, posts }) =>
    Mood.options.map((mood) => ({ side, mood, share: moods[side][mood] / Math.max(1, posts) })),
  );
  const labelOf = (index: number) =>
    `${names[sides[index]!.side].slice(0, 16)}\n${sides[index]!.posts.toLocaleString('en-GB')} posts`;
  const stack = { y: 'side', x: 'share', z: 'mood' };
  return svgOf('The share of positive, neutral and negative posts on each side', {
    ...HALF,
    marginRight: 18,
    x: {
      label: 'Share of the side’s posts',
      labelAnchor: 'center',
      labelArrow: 'none',
      domain: [0, 1],
      ticks: 4,
      tickFormat: '.0%',
    },
    y: {
      domain: sides.map(({ side }) => side),
      label: null,
      tickSize: 0,
      padding: 0.3,
      tickFormat: (_, index) => labelOf(index),
    },
    marks: [
      Plot.barX(shares, { ...stack, fill: ({ mood }: { mood: Mood }) => MOOD_COLOURS[mood] }),
      Plot.textX(
        shares,
        Plot.stackX({
          ...stack,
          text: ({ share }) => (share >= 0.1 ? `${Math.round(100 * share)}%` : ''),
          fill: ({ mood }) => (mood === 'positive' ? '#fff' : INK),
        }),
      ),
    ],
  });
}
