import type { Distribution } from '../../../../shared/lab-statistics.ts';
import { quantile } from '../../../learning/evaluation/statistics.ts';
import type { Column } from './feature-cache.ts';

const SHORT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const FEW = 10;
const range = (length: number, step = 1) => Array.from({ length }, (_, index) => index * step);
/** 0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, … */
const LADDER = [0, ...range(12).flatMap((power) => [1, 3].map((digit) => Number(`${digit}e${power - 2}`)))];

/** Each bar runs from its label up to the next bar's. */
export function distributionOf({ name, values: names }: Column, column: Float64Array): Distribution {
  // NaN sorts last.
  const all = column.toSorted();
  const sorted = all.subarray(0, all.findLastIndex((value) => !Number.isNaN(value)) + 1);
  if (sorted.length === 0) return { name, posts: 0, bars: [] };
  const edges = names ? range(names.length) : edgesFor(sorted);
  const bars = edges.map((edge) => ({ label: names?.[edge] ?? SHORT.format(edge), posts: 0 }));
  let bar = 0;
  for (const value of sorted) {
    while (value >= (edges[bar + 1] ?? Infinity)) bar++;
    bars[bar]!.posts++;
  }
  return { name, posts: sorted.length, median: names ? undefined : quantile(sorted, 0.5), bars };
}

function edgesFor(sorted: Float64Array): number[] {
  const [median, most] = [quantile(sorted, 0.5), sorted.at(-1)!];
  const isWhole = sorted.every(Number.isInteger);
  if (isWhole && most <= 3 * FEW) return range(Math.max(1, Math.min(most, FEW)) + 1);
  if (isWhole && median >= 20 && most <= 1000) return range(Math.min(15, Math.floor(most / 20)) + 1, 20);
  return LADDER.filter((edge) => edge <= most && (!isWhole || Number.isInteger(edge)));
}
