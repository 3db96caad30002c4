import { describe, expect, it } from 'vitest';
import { goalHits } from '../../../../src/main/learning/crowd/goal-hits.ts';
import { meetsFloor } from '../../../../src/main/learning/evaluation/figure.ts';
import { burstDelay, evaluateGoals } from '../../../../src/main/learning/evaluation/goals.ts';
import { DATA, hasData } from '../../../support/files.ts';

it('gives each goal one alarm, in the window of its half', () => {
  const alarms = [8, 11, 12, 50, 66].map((minutes) => ({ minutes }));
  const hits = goalHits([{ minute: 50 }, { minute: 10 }, { minute: 80 }], alarms);
  expect(hits.map(([goal, alarm]) => [goal.minute, alarm.minutes])).toEqual([
    [10, 11],
    [50, 66],
  ]);
});

it("measures a delay from the burst's first slot, and none long after a burst", () => {
  const steady = Array.from({ length: 200 }, (_, i) => i * 10_000);
  const times = [...steady, ...[1000, 1001, 1002, 1010, 1011, 1012].map((seconds) => seconds * 1000)];
  expect([1015, 1100, 1300].map((seconds) => burstDelay(times, seconds * 1000))).toEqual([15, 100, undefined]);
});

describe.skipIf(!hasData)('on real matches', () => {
  it('meets its floors, beside the known baseline', async () => {
    const figures = await evaluateGoals({ data: DATA, onProgress() {} });
    expect(figures.filter((figure) => !meetsFloor(figure))).toEqual([]);
    expect(figures.filter(({ name }) => name.startsWith('Baseline')).map(({ value }) => value)).toEqual([23, 9]);
  });
});
