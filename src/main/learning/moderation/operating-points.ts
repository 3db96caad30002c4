import type { OperatingPoint } from '../../../shared/scores.ts';
import { binaryMeasures } from '../evaluation/classification.ts';

/** Each step of the console's sliders, and 0.005: together they cover the thresholds that the thesis reports. */
const THRESHOLDS = [0.005, ...Array.from({ length: 99 }, (_, step) => (step + 1) / 100)];

/** With fewer positive rows, precision and recall are mostly chance. */
export const FEWEST_TO_MEASURE = 20;

const rounded = (value: number) => Number(value.toFixed(3));

/** A threshold that holds nothing has no precision, and is left out. */
export function measureOperatingPoints(rows: readonly { truth: boolean; score: number }[]): OperatingPoint[] {
  const truths = rows.map(({ truth }) => truth);
  if (truths.filter(Boolean).length < FEWEST_TO_MEASURE) return [];
  return THRESHOLDS.flatMap((threshold) => {
    const held = rows.map(({ score }) => score >= threshold);
    const { precision, recall } = binaryMeasures(truths, held);
    return held.includes(true) ? [{ threshold, precision: rounded(precision), recall: rounded(recall) }] : [];
  });
}
