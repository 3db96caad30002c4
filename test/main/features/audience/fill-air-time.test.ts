import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillAirTime } from '../../../../src/main/features/audience/fill-air-time.ts';

const candidate = (side, label = 'goal', seconds = 10, isFavoured = false) => ({ side, label, seconds, isFavoured });
const placesOf = (candidates, seconds) => fillAirTime(candidates, seconds).map((pick) => candidates.indexOf(pick));

test('the sides take turns, although one has all the best posts', () => {
  const candidates = ['home', 'home', 'home', 'home', 'away', 'away'].map((side) => candidate(side));
  expect(placesOf(candidates, 40)).toEqual([0, 4, 1, 5]);
});

test('a new topic, or one that the audience wants, goes before a slightly better post', () => {
  const [goal, again, referee] = ['goal', 'goal', 'referee'].map((label) => candidate(undefined, label));
  expect(placesOf([goal, again, referee], 20)).toEqual([0, 2]);
  expect(placesOf([goal, again, { ...referee, isFavoured: true }], 10)).toEqual([2]);
});

test('it never runs over, and leaves no room for another post', async () => {
  const any = fc.record({
    side: fc.constantFrom('home', 'away', undefined),
    label: fc.constantFrom('goal', 'referee'),
    seconds: fc.integer({ min: 4, max: 25 }),
  });
  const fills = fc.property(
    fc.array(any, { maxLength: 25 }),
    fc.integer({ min: 1, max: 240 }),
    (candidates, length) => {
      const picks = fillAirTime(candidates, length);
      const left = picks.reduce((rest, { seconds }) => rest - seconds, length);
      expect(left).toBeGreaterThanOrEqual(0);
      expect(candidates.filter((other) => !picks.includes(other) && other.seconds <= left)).toEqual([]);
    },
  );
  await fc.assert(fills);
});
