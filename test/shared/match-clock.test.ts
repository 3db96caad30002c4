import { expect, it } from 'vitest';
import { resolveSpan } from '../../src/main/ranking/span.ts';
import { matchClock } from '../../src/shared/match-clock.ts';
import { matchWith, msAt, timeAt } from '../main/football/relevance/stream.ts';

const moment = (kind, minutes, more = {}) => ({ id: kind, kind, at: timeAt(minutes), source: 'posts', ...more });

it.each([
  [-1, 'Pre-match'],
  [0, "1'"],
  [44.9, "45'"],
  [46.5, "45+2'"],
  [55, 'HT'],
  [83, "66'"],
  [109, "90+2'"],
  [120, 'FT'],
])('shows minute %d after kick-off as %s', (minutes, clock) =>
  expect(matchClock(matchWith(), [], msAt(minutes))).toBe(clock),
);

it('follows a reported whistle, unless it is dismissed', () => {
  const clocks = (moments) => [51, 68].map((minutes) => matchClock(matchWith(), moments, msAt(minutes)));
  expect(clocks([moment('half-time', 52)])).toEqual(["45+7'", "46'"]);
  expect(clocks([moment('half-time', 52, { status: 'dismissed' })])).toEqual(['HT', "51'"]);
});

it("shows the feed's own minute for its moments", () => {
  const match = matchWith({ events: [{ kind: 'goal', minute: 66 }] });
  expect(matchClock(match, [moment('goal', 85, { source: 'feed', eventId: 'goal-66' })], msAt(85))).toBe("66'");
});

it('shows nothing with no kick-off', () => expect(matchClock(matchWith({ kickoff: null }), [], 0)).toBeUndefined());

it('gives `rank --from` and `--to` the same whistles as the scoreboard', () => {
  const match = matchWith({ events: [{ kind: 'goal', minute: 45, addedMinutes: 6 }] });
  const [firstHalf, secondHalf] = [
    resolveSpan({ from: 'kick-off', to: 'half-time' }, match, []),
    resolveSpan({ from: 'second-half', to: 'full-time' }, match, []),
  ];
  for (let minutes = -1.1; minutes < 125; minutes += 0.25) {
    const minute = parseInt(matchClock(match, [], msAt(minutes)));
    expect([firstHalf(msAt(minutes)), secondHalf(msAt(minutes))]).toEqual([minute <= 45, minute > 45]);
  }
});
