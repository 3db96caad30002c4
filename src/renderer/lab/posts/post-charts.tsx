import * as Plot from '@observablehq/plot';
import { useMemo } from 'react';
import type { Overview } from '../../../shared/lab-statistics.ts';
import type { PostFilter } from '../../../shared/lab.ts';
import { compact, percent } from '../../text/format.ts';
import { Chart } from '../../ui/plot.tsx';
import {
  POSTS_AXIS,
  SHARES,
  WEIGHTS,
  WEIGHT_COLOURS,
  across,
  chooser,
  frame,
  likesScale,
  upward,
} from '../chart-parts.ts';
import { decimal } from '../figures.ts';
import { changeFilter } from '../lab-state.ts';
import { useLikesWord } from '../likes-word.ts';
import { Key, Lacking } from '../panel-parts.tsx';

const HEIGHT = 13.5;
const CHOSEN = { stroke: 'var(--accent)', fill: 'var(--accent)', fillOpacity: 0.12, strokeWidth: 1.5, clip: true };
const DASHES = { text: undefined, categorical: '5 3', numerical: '1.5 3' };

interface ChartProps {
  matchId: number;
  overview: Overview;
  filter: PostFilter;
}

export function PostCharts(props: ChartProps) {
  const { fit, byAuthor } = props.overview;
  const likesWord = useLikesWord(props.matchId);
  return (
    <div className="lab-charts">
      <section>
        <h2>Worth</h2>
        <p className="note">Drag to choose posts</p>
        <WorthChart {...props} />
      </section>
      <section>
        <h2>Predicted against {likesWord.toLowerCase()}</h2>
        {fit ? (
          <>
            <p className="note figure">
              R² {decimal(fit.r2, 2)} · MSE {decimal(fit.mse, 2)}
            </p>
            <FitChart {...props} />
          </>
        ) : (
          <Lacking>These posts have no like counts, so there is nothing to set the predictions against.</Lacking>
        )}
      </section>
      <section>
        <h2>Attention by likes</h2>
        <Key colours={WEIGHT_COLOURS} />
        <PredictionChart {...props} />
      </section>
      <section>
        <h2>Attention by author</h2>
        {byAuthor.some(({ kind }) => kind !== 'No profile') ? (
          <>
            <Key colours={WEIGHT_COLOURS} />
            <AuthorChart {...props} />
          </>
        ) : (
          <Lacking>These posts have no follower counts or verified marks to tell authors apart.</Lacking>
        )}
      </section>
    </div>
  );
}

function WorthChart({ matchId, overview: { worth: bins }, filter: { worth } }: ChartProps) {
  const options = useMemo(
    (): Plot.PlotOptions => ({
      ...frame(HEIGHT),
      x: across('Expected grade', { domain: [0, 3], ticks: [0, 1, 2, 3], tickFormat: 'd', clamp: true }),
      y: POSTS_AXIS,
      marks: [
        Plot.rectY(bins, { x1: 'from', x2: 'to', y: 'posts', fill: 'var(--raises)', insetLeft: 0.5 }),
        worth && Plot.rectX([worth], { x1: '0', x2: '1', ...CHOSEN }),
        chooser(bins[0]!.to - bins[0]!.from, false, (range) => changeFilter(matchId, { worth: range })),
      ],
    }),
    [matchId, bins, worth],
  );
  return <Chart label="Posts by worth" options={options} />;
}

const mostPredicted = ({ byPrediction }: Overview) => Math.max(0.75, byPrediction.at(-1)!.to);

function FitChart({ matchId, overview, filter: { predicted, real } }: ChartProps) {
  const likesWord = useLikesWord(matchId);
  const options = useMemo((): Plot.PlotOptions => {
    const { cells, step } = overview.fit!;
    const most = { x: mostPredicted(overview), y: Math.max(0.75, ...cells.map((cell) => cell.real + step)) };
    const densest = Math.log(Math.max(2, ...cells.map(({ posts }) => posts)));
    const [[x1, x2], [y1, y2]] = [predicted ?? [0, most.x], real ?? [0, most.y]];
    const diagonal = Math.min(most.x, most.y);
    return {
      ...frame(HEIGHT),
      x: across('Predicted likes (log scale)', likesScale(most.x)),
      y: upward(`${likesWord} likes`, likesScale(most.y)),
      opacity: { type: 'identity' },
      marks: [
        Plot.rect(cells, {
          x1: 'predicted',
          x2: (cell) => cell.predicted + step,
          y1: 'real',
          y2: (cell) => cell.real + step,
          fill: 'var(--raises)',
          fillOpacity: ({ posts }) => 0.25 + (0.75 * Math.log(posts)) / densest,
        }),
        Plot.line([0, diagonal], { x: Plot.identity, y: Plot.identity, strokeDasharray: '3 3', strokeWidth: 1 }),
        (predicted || real) && Plot.rect([{ x1, x2, y1, y2 }], { x1: 'x1', x2: 'x2', y1: 'y1', y2: 'y2', ...CHOSEN }),
        chooser(step, true, (x, y) => changeFilter(matchId, { predicted: x, real: y })),
      ],
    };
  }, [matchId, overview, predicted, real, likesWord]);
  return <Chart label={`Predicted against ${likesWord.toLowerCase()} likes`} options={options} />;
}

function PredictionChart({ matchId, overview, filter: { predicted } }: ChartProps) {
  const options = useMemo((): Plot.PlotOptions => {
    const bins = overview.byPrediction;
    const x = ({ from, to }: (typeof bins)[number]) => (from + to) / 2;
    return {
      ...frame(HEIGHT),
      x: across('Predicted likes (log scale)', likesScale(mostPredicted(overview))),
      y: upward('Mean weight', { tickFormat: '.0%', zero: true, nice: true }),
      marks: [
        predicted && Plot.rectX([predicted], { x1: '0', x2: '1', ...CHOSEN }),
        WEIGHTS.map((name) => [
          Plot.line(bins, { x, y: name, stroke: `var(--${name})`, strokeWidth: 2, strokeDasharray: DASHES[name] }),
          bins.length === 1 ? Plot.dot(bins, { x, y: name, fill: `var(--${name})` }) : null,
        ]),
        chooser(bins[0]!.to - bins[0]!.from, false, (range) =>
          changeFilter(matchId, { predicted: range, real: undefined }),
        ),
      ],
    };
  }, [matchId, overview, predicted]);
  return <Chart label="Mean attention weights by predicted likes" options={options} />;
}

function AuthorChart({ matchId, overview: { byAuthor }, filter: { author } }: ChartProps) {
  const options = useMemo((): Plot.PlotOptions => {
    const parts = byAuthor.flatMap((group) => WEIGHTS.map((name) => ({ kind: group.kind, name, weight: group[name] })));
    const stack = { y: 'kind', x: 'weight', z: 'name' };
    const choosing: Plot.RenderFunction = (index, scales, values, dimensions, context, next) => {
      const bars = next!(index, scales, values, dimensions, context)!;
      byAuthor.forEach(({ kind }, row) => {
        const bar = bars.children[row] as SVGElement;
        bar.style.cursor = 'pointer';
        bar.onclick = () => changeFilter(matchId, { author: kind === author ? undefined : kind });
      });
      return bars;
    };
    return {
      ...frame(HEIGHT, 6),
      x: across('Mean weight', { ...SHARES, ticks: [0, 0.5, 1] }),
      y: upward('Followers', {
        domain: byAuthor.map(({ kind }) => kind),
        grid: false,
        ticks: undefined,
        tickFormat: (kind: string) => kind.replace(' followers', ''),
      }),
      marks: [
        Plot.barX(parts, { ...stack, fill: ({ name }) => `var(--${name})`, inset: 0.5 }),
        Plot.textX(
          parts,
          Plot.stackX({
            ...stack,
            text: ({ weight }) => (weight > 0.3 ? percent(weight) : ''),
            fill: 'var(--ground)',
          }),
        ),
        Plot.barX(byAuthor, {
          y: 'kind',
          x: 1,
          fill: 'transparent',
          stroke: ({ kind }) => (kind === author ? 'var(--accent)' : 'transparent'),
          strokeWidth: 2,
          title: ({ kind, posts }) => `${kind}: ${compact(posts)} posts`,
          render: choosing,
        }),
      ],
    };
  }, [matchId, byAuthor, author]);
  return <Chart label="Mean attention weights by kind of author" options={options} />;
}
