import { mean } from './statistics.ts';

/** Precision, recall and their kin, for the positive class. */
export function binaryMeasures(truth: readonly boolean[], predicted: readonly boolean[]) {
  const count = (was: boolean, said: boolean) => truth.filter((t, i) => t === was && predicted[i] === said).length;
  const [hits, falseAlarms, misses, passes] = [
    count(true, true),
    count(false, true),
    count(true, false),
    count(false, false),
  ];
  const f1Of = (right: number) => (2 * right) / Math.max(1, 2 * right + falseAlarms + misses);
  return {
    precision: hits / Math.max(1, hits + falseAlarms),
    recall: hits / Math.max(1, hits + misses),
    f1: f1Of(hits),
    macroF1: (f1Of(hits) + f1Of(passes)) / 2,
    accuracy: (hits + passes) / truth.length,
  };
}

export const shareOf = (flags: readonly boolean[]) => flags.filter(Boolean).length / flags.length;

/** The mean of each true class's recall. */
export function macroRecall<Label>(truth: readonly Label[], predicted: readonly Label[]): number {
  const byClass = Map.groupBy(truth.keys(), (i) => truth[i]);
  return mean([...byClass].map(([label, rows]) => shareOf(rows.map((i) => predicted[i] === label))));
}

/** The mean gap between a probability and how often it comes true, over ten bins of equal width. */
export function calibrationError(truth: readonly boolean[], chances: readonly number[]): number {
  const gaps = new Float64Array(10);
  chances.forEach((chance, i) => (gaps[Math.min(9, Math.floor(chance * 10))]! += chance - Number(truth[i])));
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / truth.length;
}
