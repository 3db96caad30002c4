import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { spreadMarkers, timelineSpan } from '../../src/renderer/desk/timeline/layout.ts';

const KICKOFF = '2021-11-27T12:30:00Z';
const at = (minute) => Date.parse(KICKOFF) + minute * 60_000;

test('markers keep their order, never overlap and stay on the timeline', async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 600 }), { maxLength: 25 }), (places) => {
      const placed = spreadMarkers(
        places.toSorted((a, b) => a - b),
        24,
        600,
      );
      expect(placed).toHaveLength(places.length);
      const edges = [-12, ...placed, 612];
      for (let index = 1; index < edges.length; index++) expect(edges[index] - edges[index - 1]).toBeGreaterThan(23.99);
    }),
  );
});

test('a marker with room stays at its time, and two at one time part evenly', () => {
  expect(spreadMarkers([100, 300, 300], 24, 600)).toEqual([100, 288, 312]);
});

test('a post from hours later does not squeeze the match, but a late moment is always shown', () => {
  const minutes = [-10, 50, 600].map((minute) => ({ atMs: at(minute), posts: 1, mood: 0 }));
  expect(timelineSpan(KICKOFF, minutes, [])).toEqual({ fromMs: at(-10), toMs: at(121) });
  expect(timelineSpan(KICKOFF, minutes, [at(160.5)]).toMs).toBe(at(161));
});

test('with no kick-off and no dated post there is no timeline', () => {
  expect(timelineSpan(undefined, [], [])).toBeUndefined();
});
