import type { Bin } from '../../../shared/lab-statistics.ts';

export const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Of values in ascending order, interpolated between the two nearest. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const place = share * (sorted.length - 1);
  const below = sorted[Math.floor(place)]!;
  return below + (place % 1) * (sorted[Math.ceil(place)]! - below);
}

/** Bins of equal width. The last includes its upper end. */
export function histogram(values: Iterable<number>, from: number, to: number, count: number): Bin[] {
  const width = (to - from) / count;
  const bins = Array.from({ length: count }, (_, i) => ({
    from: from + i * width,
    to: from + (i + 1) * width,
    posts: 0,
  }));
  for (const value of values) bins[Math.min(count - 1, Math.floor(((value - from) * count) / (to - from)))]!.posts++;
  return bins;
}

/** Pearson's r over the places where neither value is NaN. It is NaN if either never varies there. */
export function correlation(xs: Float64Array, ys: Float64Array): number {
  // Measured from the first pair, so that a constant comes out as exactly zero.
  const first = xs.findIndex((x, i) => !Number.isNaN(x + ys[i]!));
  if (first < 0) return NaN;
  let [n, sumX, sumY, sumXX, sumYY, sumXY] = [0, 0, 0, 0, 0, 0];
  for (let i = first; i < xs.length; i++) {
    const x = xs[i]! - xs[first]!;
    const y = ys[i]! - ys[first]!;
    if (Number.isNaN(x + y)) continue;
    n++;
    sumX += x;
    sumY += y;
    sumXX += x * x;
    sumYY += y * y;
    sumXY += x * y;
  }
  return (n * sumXY - sumX * sumY) / Math.sqrt((n * sumXX - sumX ** 2) * (n * sumYY - sumY ** 2));
}

/** Spearman's. Equal values share the mean of their places. */
export function rankCorrelation(xs: readonly number[], ys: readonly number[]): number {
  const ranksOf = (values: readonly number[]) => {
    const sorted = Float64Array.from(values).sort();
    return Float64Array.from(values, (value) => (sorted.indexOf(value) + sorted.lastIndexOf(value)) / 2);
  };
  return correlation(ranksOf(xs), ranksOf(ys));
}
