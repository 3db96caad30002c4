import { VERDICTS } from '../../stages/engagement/grades.ts';
import type { Row } from '../engagement/rows.ts';
import type { ClassLabel } from '../training/cross-entropy.ts';
import { type ClassTask, rateOf, type TuningExample } from './example.ts';
import type { TuningSettings } from './settings.ts';

/** Telling a lead from a merely airable post is the hardest part of worth, and the part that orders the top. */
const WORTH_WEIGHTS = { airable: 2, other: 1 };

export interface Labelled extends Omit<ClassLabel, 'weight'> {
  text: string;
  source: string;
  weight?: number;
}

export const worthLabels = (rows: readonly Row[]): Labelled[] =>
  rows.flatMap(({ post: { text }, collection, label, leadShare }) => {
    if (!label) return [];
    const row = { text, source: collection, classes: label.map((verdict) => VERDICTS.indexOf(verdict)) };
    if (leadShare === undefined) return { ...row, weight: WORTH_WEIGHTS.other };
    return { ...row, shares: [1 - leadShare, leadShare], weight: WORTH_WEIGHTS.airable };
  });

/** An example for each distinct text, with its label for each task that has one. */
export function classExamples(
  rows: Record<ClassTask, readonly Labelled[]>,
  { emphasis }: TuningSettings,
): TuningExample[] {
  const labels = Object.entries(rows).flatMap(([task, ofTask]) =>
    ofTask.map((row) => ({ ...row, task, weight: (row.weight ?? 1) * (emphasis[row.source] ?? 1) })),
  );
  const weighing = labels.filter(({ weight }) => weight > 0);
  return [...Map.groupBy(weighing, ({ text }) => text)].map(([text, ofText]) => {
    const rate = rateOf(Math.max(...ofText.map(({ weight }) => weight)));
    const tasks = ofText.map(({ task, source, classes, shares, weight }) => [
      task,
      { source, classes, shares, weight: weight / rate },
    ]);
    return { text, source: ofText[0]!.source, rate, ...Object.fromEntries(tasks) };
  });
}
