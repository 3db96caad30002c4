import type { History } from '../log/history.ts';
import type { ChoiceModel } from './choice-model.ts';

/** In impressions: the weight of the topic's rate as the prior of a viewer's own. */
const VIEWER_PRIOR_WEIGHT = 2;
/** In impressions: the weight of the overall rate as the prior of a topic's. */
const TOPIC_PRIOR_WEIGHT = 10;

/** Each topic's engagements per impression, smoothed towards the overall rate while it has few. */
export function audienceRates(totals: readonly { shown: number; engaged: number }[]): number[] {
  const sum = (field: 'shown' | 'engaged') => totals.reduce((total, topic) => total + topic[field], 0);
  // In a log that is mostly without impressions, the rates are shares of all engagements.
  const trials = ({ shown, engaged }: (typeof totals)[number]) =>
    sum('shown') >= sum('engaged') ? Math.max(shown, engaged) : sum('engaged');
  const overall = (sum('engaged') + 1) / totals.reduce((total, topic) => total + trials(topic), TOPIC_PRIOR_WEIGHT);
  return totals.map((topic) => (topic.engaged + TOPIC_PRIOR_WEIGHT * overall) / (trials(topic) + TOPIC_PRIOR_WEIGHT));
}

function ownRate({ topics }: History, topic: number, rate: number) {
  const { hits = 0, misses = 0 } = topics.find((known) => known.topic === topic) ?? {};
  return (hits + VIEWER_PRIOR_WEIGHT * rate) / (hits + misses + VIEWER_PRIOR_WEIGHT);
}

/** A trained model for the first `known` topics, and plain rates for those that came after it, or until there is one. */
export function withRates(rates: readonly number[], trained?: { model: ChoiceModel; known: number }): ChoiceModel {
  const { model, known = 0 } = trained ?? {};
  if (model && known === rates.length) return model;
  return {
    chances(offers) {
      const narrowed = new Map<History, History>();
      for (const { history } of offers) {
        if (!narrowed.has(history))
          narrowed.set(history, { ...history, topics: history.topics.filter(({ topic }) => topic < known) });
      }
      const modelled = model?.chances(
        offers.map(({ history, shown }) => ({
          history: narrowed.get(history)!,
          shown: shown.filter((topic) => topic < known),
        })),
      );
      const chances = new Float32Array(offers.reduce((rows, { shown }) => rows + shown.length, 0));
      let [row, next] = [0, 0];
      for (const { history, shown } of offers) {
        for (const topic of shown)
          chances[row++] = topic < known ? modelled![next++]! : ownRate(history, topic, rates[topic]!);
      }
      return chances;
    },
  };
}
