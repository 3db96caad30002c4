import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { splitExamples } from '../../../../src/main/features/audience/choice/examples.ts';
import { areaUnderCurve } from '../../../../src/main/features/audience/choice/measures.ts';
import { SavedModel, createModel, loadModel } from '../../../../src/main/features/audience/choice/saved-model.ts';
import { trainChoice } from '../../../../src/main/features/audience/choice/train-choice.ts';
import { VARIANTS } from '../../../../src/main/features/audience/choice/variants.ts';
import { historyBefore } from '../../../../src/main/features/audience/log/history.ts';
import { buildLog } from '../../../../src/main/features/audience/log/log.ts';
import { recommend } from '../../../../src/main/features/audience/recommend.ts';
import {
  SIMULATED_RULES,
  SIMULATED_VIEWERS,
  simulatedEvents,
} from '../../../../src/main/features/audience/simulation.ts';

const RULES = { periodMs: 100, target: 'all', leastActivity: 0 };
const TOPICS = ['a', 'b', 'c', 'd'];
const event = (viewer, topic, atMs, kind = 'shown') => ({ viewer, topic, atMs, kind });
const split = (events, selection = {}) =>
  splitExamples(buildLog(events, RULES, TOPICS), { ...RULES, ...selection }, seededRandom(0));

describe('inputs', () => {
  const events = (min, max) =>
    fc.array(
      fc.record({
        viewer: fc.constant('v'),
        topic: fc.constantFrom(...TOPICS),
        atMs: fc.integer({ min, max }),
        kind: fc.constantFrom('shown', 'like', 'reply'),
      }),
    );
  const historyOf = (own, period, rules = RULES) =>
    historyBefore(buildLog(own, rules, TOPICS).viewers.get('v') ?? [], period);

  it('are not informed by anything from their period or after it', async () => {
    const property = fc.property(events(0, 599), events(600, 999), (past, later) => {
      expect(historyOf([...past, ...later], 6)).toEqual(historyOf(past, 6));
    });
    await fc.assert(property);
  });

  it('stay the same in every split when the engagements of the last period change', async () => {
    const shown = [0, 100, 200, 300].flatMap((atMs) => [event('v', 'a', atMs), event('v', 'b', atMs)]);
    const inputsOf = ({ train, validation, test }) =>
      [...train, ...validation, ...test].map(({ history, shown }) => ({ history, shown }));
    const base = [...shown, event('v', 'a', 5, 'like')];
    const property = fc.property(events(300, 399), (late) => {
      expect(inputsOf(split([...base, ...late.filter(({ kind }) => kind !== 'shown')]))).toEqual(inputsOf(split(base)));
    });
    await fc.assert(property);
  });

  it('hold E^T, the hits and the misses', () => {
    const own = [
      event('v', 'a', 0, 'like'),
      event('v', 'b', 400),
      event('v', 'a', 450, 'like'),
      event('v', 'a', 599, 'reply'),
    ];
    expect(historyOf(own, 6)).toEqual({
      periods: 6,
      topics: [
        { topic: 0, hits: 3, misses: 0, recent: 0b11 },
        { topic: 1, hits: 0, misses: 1, recent: 0 },
      ],
    });
    expect(historyOf(own, 6, { ...RULES, target: 'reply' }).topics).toContainEqual({
      topic: 0,
      hits: 1,
      misses: 0,
      recent: 1,
    });
  });

  it('take R from what was published where there are no impressions, for viewers already seen', () => {
    const own = [0, 100, 200, 300].map((atMs) => event('v', 'a', atMs, 'like'));
    const published = [0, 100, 200, 300].map((atMs) => ({ topic: 'c', atMs }));
    const { test } = split([...own, event('newcomer', 'c', 300, 'like')], { published });
    expect(test).toMatchObject([{ shown: [2], engaged: [0] }]);
  });

  it('leave out and count viewers with little activity before the test periods', () => {
    const busy = [0, 100, 200].flatMap((atMs) => [event('busy', 'a', atMs), event('busy', 'a', atMs, 'like')]);
    const late = TOPICS.map((topic) => event('late', topic, 200));
    expect(split([...busy, ...late], { leastActivity: 2 }).counts).toMatchObject({ viewers: 1, viewersLeftOut: 1 });
  });

  it('are refused with the remedy where the log is too short', () => {
    expect(() => split([event('v', 'a', 0)])).toThrow(/the log has 1: shorten the period/);
  });
});

describe('the network', () => {
  const history = {
    periods: 5,
    topics: [
      { topic: 0, hits: 2, misses: 1, recent: 0b0101 },
      { topic: 2, hits: 1, misses: 3, recent: 0b0010 },
      { topic: 3, hits: 1, misses: 0, recent: 0 },
    ],
  };
  const example = { history, shown: [2, 1], engaged: [2], volumes: [1, 3, 2, 1] };

  it('computes the published equations', () => {
    const model = createModel('published', 4, { ...VARIANTS.published.settings, filters: 2 }, seededRandom(3));
    model.parameters['filters.weight'].data[1] = -0.4;
    model.refresh();
    const weights = (name) => [...model.parameters[name].data];
    const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
    const rows = (name) =>
      Array.from({ length: weights(name).length / 4 }, (_, l) => weights(name).slice(4 * l, 4 * l + 4));
    const pooled = (name, x) =>
      dot(
        rows(name).map((row) => row[2]),
        rows(name).map((row) => dot(row, x)),
      );
    const [shown, lifetime] = [
      [0, 1, 1, 0],
      [0.4, 0, 0.2, 0.2],
    ];
    const recent = [
      [1, 0, 1, 0],
      [0, 0, 0, 0],
      [0, 1, 0, 0],
      [0, 0, 0, 0],
    ];
    const filtered = rows('filters.weight').map((filter) =>
      recent.map((row) => Math.max(dot(row, filter), 0.01 * dot(row, filter))),
    );
    const z = [1, pooled('shown.weight', shown), lifetime[2], pooled('lifetime.weight', lifetime)];
    z.push(...filtered.map((x) => x[2]), ...filtered.map((x) => pooled('recent.weight', x)));
    expect(model.chances([example])[0]).toBeCloseTo(1 / (1 + Math.exp(-dot(z, weights('theta.weight')))), 6);
  });

  it.each(Object.keys(VARIANTS))('has the gradients that finite differences give: %s', (variant) => {
    const model = createModel(
      variant,
      4,
      { ...VARIANTS[variant].settings, filters: 2, bottleneck: 3 },
      seededRandom(1),
    );
    model.parameters.bias?.data.set([0.3, -0.2, 0.1, 0.4]);
    model.learn([example]);
    const gradients = Object.values(model.parameters).map(({ data, gradient }) => [data, gradient.slice()]);
    const lossAt = (data, i, value) => ((data[i] = value), model.refresh(), model.learn([example]));
    for (const [data, gradient] of gradients) {
      for (const [i, value] of data.slice().entries()) {
        expect((lossAt(data, i, value + 1e-3) - lossAt(data, i, value - 1e-3)) / 2e-3).toBeCloseTo(gradient[i], 3);
        data[i] = value;
      }
    }
  });
});

it('counts a tie as half in the AUC, which needs both outcomes', () => {
  expect(areaUnderCurve([true, true, false, false], [0.9, 0.4, 0.4, 0.1])).toBe(0.875);
  expect(areaUnderCurve([true], [0.9])).toBeNull();
});

it('learns which topics compete, beats the baseline, and gives a stranger the audience’s slate', async () => {
  const events = SIMULATED_VIEWERS.slice(0, 400).flatMap(simulatedEvents);
  const training = {
    ...SIMULATED_RULES,
    variant: 'best',
    seed: 0,
    leastActivity: 0,
    grid: { bottleneck: [10], learningRate: [1e-6, 0.01] },
  };
  const saved = SavedModel.parse(
    JSON.parse(JSON.stringify(await trainChoice(buildLog(events, training), training, () => {}))),
  );
  const { auc, baseline, topics, effects } = saved.report;
  const effect = (on, beside) => effects[topics.indexOf(on)][topics.indexOf(beside)];
  expect(saved.settings.learningRate).toBe(0.01);
  expect(auc).toBeGreaterThan(baseline.auc + 0.03);
  expect(effect('Goals', 'Saves')).toBeLessThan(-0.04);
  expect(effect('Goals', 'Referee')).toBeCloseTo(0, 1);
  expect(JSON.stringify(saved)).not.toContain('simulated-');
  expect(() => loadModel({ ...saved, weights: {} })).toThrow(/weights lack/);

  const strangers = ['x', 'y'].map((viewer) => event(viewer, 'unknown', events[0].atMs));
  const [x, y, ...others] = recommend(saved, [...strangers, ...events], 3);
  expect(x.topics).toHaveLength(3);
  expect(y.topics).toEqual(x.topics);
  expect(new Set(others.map(({ topics }) => String(topics))).size).toBeGreaterThan(10);
});
