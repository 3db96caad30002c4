import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { audienceRates, withRates } from '../../../../src/main/features/audience/choice/rates.ts';
import { greedySlate } from '../../../../src/main/features/audience/slate.ts';

const NOBODY = { periods: 0, topics: [] };
const modelOf = (chance) => ({
  chances: (offers) =>
    Float32Array.from(offers.flatMap(({ shown, history }) => shown.map((topic) => chance(topic, shown, history)))),
});
const subsets = (items, size) =>
  size === 0 ? [[]] : items.flatMap((item, i) => subsets(items.slice(i + 1), size - 1).map((rest) => [item, ...rest]));

function againstExhaustive(chance, topics, size, valueOf = () => 1) {
  const candidates = [...Array(topics).keys()];
  const worth = (set) => set.reduce((sum, topic) => sum + chance(topic, set) * valueOf(topic), 0);
  const slate = greedySlate(modelOf(chance), [NOBODY], { candidates, size, valueOf }).map(({ topic }) => topic);
  expect(new Set(slate).size).toBe(size);
  return worth(slate) / Math.max(...subsets(candidates, size).map(worth));
}

const share = fc.integer({ min: 1, max: 99 }).map((percent) => percent / 100);
const seven = (item) => fc.array(item, { minLength: 7, maxLength: 7 });
const size = fc.integer({ min: 1, max: 5 });

it('equals exhaustive search where topics do not interact, whatever their values', async () => {
  const property = fc.property(seven(share), seven(share), size, (chances, values, n) => {
    expect(
      againstExhaustive(
        (topic) => chances[topic],
        7,
        n,
        (topic) => values[topic],
      ),
    ).toBeCloseTo(1, 5);
  });
  await fc.assert(property);
});

it('equals exhaustive search where topics compete within families', async () => {
  const property = fc.property(seven(share), seven(fc.nat(2)), size, (pulls, families, n) => {
    const chance = (topic, set) =>
      pulls[topic] / set.reduce((sum, other) => sum + (families[other] === families[topic] ? pulls[other] : 0), 0.2);
    expect(againstExhaustive(chance, 7, n)).toBeCloseTo(1, 5);
  });
  await fc.assert(property);
});

it('can miss a weak pair that lifts each other, which exhaustive search finds', () => {
  const chance = (topic, set) => (topic === 0 ? 0.5 : set.includes(1) && set.includes(2) ? 0.6 : 0.1);
  expect(againstExhaustive(chance, 3, 2)).toBeCloseTo(0.5);
});

it('serves several viewers with the set that is best for them together, and never a topic worth nothing', () => {
  const tastes = [
    [0.9, 0.6, 0, 1],
    [0, 0.6, 0.9, 1],
  ];
  const model = modelOf((topic, _set, { periods }) => tastes[periods][topic]);
  const request = { candidates: [0, 1, 2, 3], size: 4, valueOf: (topic) => Number(topic < 3) };
  expect(greedySlate(model, [NOBODY, { ...NOBODY, periods: 1 }], request).map(({ topic }) => topic)).toEqual([1, 0, 2]);
});

it('goes by rates for a topic that came after the model was trained', () => {
  const trained = modelOf((topic, set, { topics }) =>
    Math.max(...set, ...topics.map((own) => own.topic)) > 1 ? NaN : topic / 2,
  );
  const history = { periods: 2, topics: [{ topic: 2, hits: 1, misses: 1, recent: 0 }] };
  expect([...withRates([0, 0, 0.25], { model: trained, known: 2 }).chances([{ history, shown: [1, 2, 0] }])]).toEqual([
    0.5, 0.375, 0,
  ]);
  const [proven, lucky] = audienceRates([
    { shown: 1000, engaged: 500 },
    { shown: 1, engaged: 1 },
    { shown: 1000, engaged: 10 },
  ]);
  expect(proven).toBeGreaterThan(lucky);
});
