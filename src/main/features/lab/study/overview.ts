import type { Overview } from '../../../../shared/lab-statistics.ts';
import { AUTHOR_KINDS } from '../../../../shared/lab.ts';
import type { Attention } from '../../../../shared/worth.ts';
import { regressionFigures } from '../../../learning/evaluation/engagement-measures.ts';
import { histogram, quantile } from '../../../learning/evaluation/statistics.ts';
import { unpackExplanation } from '../../../storage/explanation.ts';
import type { Row, Study } from './study.ts';

const BINS = 50;
/** In grades of worth, or log10(likes + 1). A power of two, so that a cell's edges are exact when they come back as a filter. */
const STEP = 1 / 8;

/** The rows in each step of a value, by the step's lower edge. */
const inSteps = (rows: Row[], value: 'worth' | 'engagement' | 'likes') =>
  [...Map.groupBy(rows, (row) => Math.floor(row[value] / STEP))].map(
    ([steps, group]) => [steps * STEP, group] as const,
  );

export function overview({ rows }: Study, _input: object): Overview {
  const byAuthor = Map.groupBy(rows, ({ authorKind }) => authorKind);
  const byPrediction = inSteps(rows, 'engagement').toSorted(([a], [b]) => a - b);
  return {
    posts: rows.length,
    fullLane: rows.filter(({ lane }) => lane === 'full').length,
    attention: spreadsOf(rows),
    worthAttention: spreadsOf(rows.map(({ explanation }) => unpackExplanation(explanation).worthAttention)),
    worth: inSteps(rows, 'worth').map(([from, { length }]) => ({ from, to: from + STEP, posts: length })),
    byAuthor: AUTHOR_KINDS.flatMap((kind) => (byAuthor.has(kind) ? { kind, ...meanOf(byAuthor.get(kind)!) } : [])),
    byPrediction: byPrediction.map(([from, group]) => ({ from, to: from + STEP, ...meanOf(group) })),
    toxicity: histogram(
      rows.map(({ toxicity }) => toxicity),
      0,
      1,
      BINS,
    ),
    fit: fitOf(rows.filter(({ likes }) => !Number.isNaN(likes))),
  };
}

function spreadsOf(weights: Attention[]) {
  function spreadOf(group: keyof Attention) {
    const sorted = new Float64Array(weights.map((weight) => weight[group])).sort();
    const percentiles = Array.from({ length: weights.length && 101 }, (_, percent) => quantile(sorted, percent / 100));
    return { bins: histogram(sorted, 0, 1, BINS), percentiles };
  }
  return { text: spreadOf('text'), categorical: spreadOf('categorical'), numerical: spreadOf('numerical') };
}

function meanOf(rows: Row[]) {
  const of = (weight: keyof Attention) => rows.reduce((sum, row) => sum + row[weight], 0) / rows.length;
  return { posts: rows.length, text: of('text'), categorical: of('categorical'), numerical: of('numerical') };
}

function fitOf(rows: Row[]): Overview['fit'] {
  if (rows.length === 0) return undefined;
  const { r2, mse } = regressionFigures(
    rows.map(({ likes }) => likes),
    rows.map(({ engagement }) => engagement),
  );
  const cells = inSteps(rows, 'engagement').flatMap(([predicted, column]) =>
    inSteps(column, 'likes').map(([real, { length }]) => ({
      predicted,
      real,
      posts: length,
    })),
  );
  const varies = rows.some(({ likes }) => likes !== rows[0]!.likes);
  return { posts: rows.length, r2: varies ? r2 : undefined, mse, step: STEP, cells };
}
