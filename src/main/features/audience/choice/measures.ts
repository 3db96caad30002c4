import type { ChoiceFigures } from '../../../../shared/contract/audience.ts';
import { type ChoiceModel, type Example, crossEntropy } from './choice-model.ts';

const AT_ONCE = 256;
const EFFECT_EXAMPLES = 400;

/** The chance that a positive outscores a negative, with ties as half. Null without one of each. */
export function areaUnderCurve(labels: readonly boolean[], scores: readonly number[]): number | null {
  const sorted = (label: boolean) => Float64Array.from(scores.filter((_, i) => labels[i] === label)).toSorted();
  const [positives, negatives] = [sorted(true), sorted(false)];
  let [below, notAbove, wins] = [0, 0, 0];
  for (const score of positives) {
    while (negatives[below]! < score) below++;
    while (negatives[notAbove]! <= score) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return positives.length && negatives.length ? wins / positives.length / negatives.length : null;
}

function predict(model: ChoiceModel, examples: readonly Example[]) {
  const chances: number[] = [];
  for (let from = 0; from < examples.length; from += AT_ONCE) {
    for (const chance of model.chances(examples.slice(from, from + AT_ONCE))) chances.push(chance);
  }
  const labels = examples.flatMap(({ shown, engaged }) => shown.map((topic) => engaged.includes(topic)));
  const loss = chances.reduce((sum, chance, i) => sum + crossEntropy(chance, labels[i]!), 0) / labels.length;
  return { chances, labels, loss };
}

/** The mean cross-entropy of a shown topic. */
export const lossOn = (model: ChoiceModel, examples: readonly Example[]) => predict(model, examples).loss;

export function figuresOn(model: ChoiceModel, examples: readonly Example[]): ChoiceFigures {
  const { chances, labels, loss } = predict(model, examples);
  return { auc: areaUnderCurve(labels, chances), crossEntropy: loss };
}

/** Which topics compete or lift: in slates that were really shown, one topic is swapped for each other in turn. */
export function effectsOf(model: ChoiceModel, examples: readonly Example[], topics: number): number[][] {
  const every = Array.from({ length: topics }, (_, topic) => topic);
  const cells = every.map(() => every.map(() => ({ sum: 0, count: 0 })));
  for (const [index, example] of examples.slice(0, EFFECT_EXAMPLES).entries()) {
    const kept = example.shown.toSpliced(index % example.shown.length, 1);
    const others = every.filter((topic) => !kept.includes(topic));
    const chances = model.chances(others.map((other) => ({ ...example, shown: [...kept, other] })));
    for (const [place, j] of kept.entries()) {
      const beside = others.map((_, i) => chances[i * (kept.length + 1) + place]!);
      const usual = beside.toSorted((a, b) => a - b)[beside.length >> 1]!;
      for (const [i, k] of others.entries()) {
        cells[j]![k]!.sum += beside[i]! - usual;
        cells[j]![k]!.count++;
      }
    }
  }
  return cells.map((row) => row.map(({ sum, count }) => Number((sum / Math.max(1, count)).toFixed(4)) || 0));
}
