import { type ModeratorComparison, PUBLISHED_THRESHOLDS } from '../../../shared/lab-training.ts';
import { binaryMeasures, calibrationError, shareOf } from '../../learning/evaluation/classification.ts';
import { histogram, mean } from '../../learning/evaluation/statistics.ts';
import type { Moderated } from './jobs/moderators.ts';

const MISTAKES_SHOWN = 100;
const BINS = { scores: 20, calibration: 10 };

export function compareModerators({ names, rows }: Moderated, threshold: number): ModeratorComparison {
  const truth = rows.map(({ unairable }) => unairable);
  const moderators = names.map((name, index) => {
    const judged = rows.map(({ text, unairable, scores }) => ({ text, unairable, score: scores[index]! }));
    const scores = judged.map(({ score }) => score);
    const binsOf = (wanted: boolean) =>
      histogram(
        scores.filter((_, row) => truth[row] === wanted),
        0,
        1,
        BINS.scores,
      );
    const wrong = judged.filter(({ unairable, score }) => score >= threshold !== unairable);
    const doubt = ({ unairable, score }: (typeof wrong)[number]) => (unairable ? score : 1 - score);
    return {
      name,
      scores: { clean: binsOf(false), unairable: binsOf(true) },
      measures: PUBLISHED_THRESHOLDS.map((at) => measuresAt(at, truth, scores)),
      calibration: calibrationOf(judged),
      calibrationError: calibrationError(truth, scores),
      wrong: wrong.toSorted((a, b) => doubt(a) - doubt(b)).slice(0, MISTAKES_SHOWN),
      wrongCount: wrong.length,
    };
  });
  return { rows: rows.length, unairable: truth.filter(Boolean).length, moderators };
}

function measuresAt(threshold: number, truth: boolean[], scores: number[]) {
  const held = scores.map((score) => score >= threshold);
  const { precision, recall, f1, accuracy } = binaryMeasures(truth, held);
  return { threshold, precision: held.includes(true) ? precision : undefined, recall, f1, accuracy };
}

function calibrationOf(judged: { unairable: boolean; score: number }[]) {
  const bins = Map.groupBy(judged, ({ score }) => Math.min(BINS.calibration - 1, Math.floor(score * BINS.calibration)));
  return [...bins.values()]
    .map((rows) => ({
      predicted: mean(rows.map(({ score }) => score)),
      observed: shareOf(rows.map(({ unairable }) => unairable)),
      posts: rows.length,
    }))
    .toSorted((a, b) => a.predicted - b.predicted);
}
