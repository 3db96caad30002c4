import type { History } from '../log/history.ts';
import type { ChoiceModel } from './choice-model.ts';

/** How many sightings the audience's rate is worth, against a viewer's own. */
const PRIOR_SIGHTINGS = 2;
/** And the overall rate, against a topic's. */
const OVERALL_SIGHTINGS = 10;

/** Each topic's engagements for each impression, drawn towards the overall rate while it has few. */
export function audienceRates(totals: readonly { shown: number; engaged: number }[]): number[] {
  const sum = (field: 'shown' | 'engaged') => totals.reduce((total, topic) => total + topic[field], 0);
  // In a log with no impressions, the rates are shares of all engagements.
  const sightings = ({ shown, engaged }: (typeof totals)[number]) =>
    sum('shown') > 0 ? Math.max(shown, engaged) : sum('engaged');
  const overall = (sum('engaged') + 1) / totals.reduce((total, topic) => total + sightings(topic), OVERALL_SIGHTINGS);
  return totals.map((topic) => (topic.engaged + OVERALL_SIGHTINGS * overall) / (sightings(topic) + OVERALL_SIGHTINGS));
}

function ownRate({ topics }: History, topic: number, rate: number) {
  const { hits = 0, misses = 0 } = topics.find((known) => known.topic === topic) ?? {};
  return (hits + PRIOR_SIGHTINGS * rate) / (hits + misses + PRIOR_SIGHTINGS);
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
