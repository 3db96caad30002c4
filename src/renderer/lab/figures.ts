import type { Measure, Outcome, Weighing } from '../../shared/lab.ts';
import { compact } from '../text/format.ts';

export const signed = (value: number, digits = 0) => {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value > 0 ? '+' : '−'}${size}`;
};

export const decimal = (value: number | undefined, digits = 3) => value?.toFixed(digits).replace('-', '−') ?? '–';
export const moodScore = (value: number) => signed(value, 2);

/** From log10(likes + 1). Most posts expect a like or two, so small figures keep a decimal. */
export function likes(logLikes: number): string {
  const value = 10 ** logLikes - 1;
  return value < 9.95 ? String(Number(value.toFixed(1))) : compact(Math.round(value));
}

/** A change in a score, in the measure's own unit. Likes are on a log scale, so theirs is a ratio. */
export function changeOf(measure: Measure, size: number) {
  const text = {
    worth: signed(size, 2),
    engagement: size > 0.5 ? `×${compact(Number((10 ** size).toPrecision(2)))}` : `${signed(100 * (10 ** size - 1))}%`,
    toxicity: `${signed(100 * size)} pt`,
    sentiment: signed(size, 2),
  };
  return { size, text: text[measure], way: Math.abs(size) < 0.005 ? undefined : size > 0 ? 'up' : 'down' };
}

/** How far a score stands above another. */
export const effectOf = (measure: Measure, outcome: Outcome, without: Outcome) =>
  changeOf(measure, outcome[measure] - without[measure]);

/** The two scores that the attention network gives. */
export type NetworkScore = keyof Weighing['why'];

export const ATTENTION_OF = { worth: 'worthAttention', engagement: 'attention' } as const;
export const SENTENCE_OF = { worth: 'worthSentence', engagement: 'sentence' } as const;
