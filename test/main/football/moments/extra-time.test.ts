import { expect, it } from 'vitest';
import { Report } from '../../../../src/main/features/sources/match-data/api.ts';
import { scoreOf, whistlesOf } from '../../../../src/main/features/sources/match-data/read-report.ts';
import { mergeMoments } from '../../../../src/main/football/moments/merge-moments.ts';
import { matchClock } from '../../../../src/shared/match-clock.ts';
import { burst, goalFor, matchWith, msAt, watch } from '../relevance/stream.ts';

// Every post here is invented.
const call = (minutes, words) =>
  burst(
    minutes,
    ['_', '_ it is', 'So, _', '_ then'].map((form) => `${form.replace('_', words)} #ARSNEW`),
  );
const kinds = (moments) => moments.map(({ kind }) => kind);

it('follows a cup tie through extra time and a shoot-out, whose kicks are not goals', () => {
  const { moments } = watch([
    ...call(47, 'half-time'),
    ...call(112, 'extra time'),
    ...goalFor(125, '1-0', 'Saka'),
    ...goalFor(145, '1-1', 'Wilson'),
    ...call(152, 'penalties'),
    ...goalFor(158, '2-1', 'Partey'),
    ...call(160, 'penalty'),
    ...call(166, 'full time'),
  ]);
  expect(kinds(moments)).toEqual(['half-time', 'extra-time', 'goal', 'goal', 'shoot-out', 'full-time']);
  const clocks = [111, 114, 117.5, 132.5, 134, 136.5, 150.5, 160, 167].map((at) =>
    matchClock(matchWith(), moments, msAt(at)),
  );
  expect(clocks).toEqual(["90+4'", 'ET', "91'", "105+1'", 'ET HT', "107'", "120+1'", 'Pens', 'AET']);
});

it('hears no extra time in talk of added time, or when a team leads', () => {
  expect(kinds(watch(call(109, 'five minutes of extra time')).moments)).toEqual([]);
  expect(kinds(watch([...goalFor(30, '1-0', 'Saka'), ...call(112, 'extra time')]).moments)).toEqual(['goal']);
});

it('goes straight to a shoot-out where there is no extra time', () => {
  const { moments } = watch(call(112, 'penalties'));
  expect([115, 130].map((at) => matchClock(matchWith(), moments, msAt(at)))).toEqual(['Pens', 'FT']);
});

it("places a match file's goal of extra time after the breaks", () => {
  const match = matchWith({ events: [{ kind: 'goal', minute: 110 }] });
  expect(Date.parse(mergeMoments(match, [])[0].at)).toBe(msAt(139));
});

it('takes extra time and a shoot-out from a data feed, and leaves the kicks out of its score', () => {
  const reportOf = (more) => Report.parse({ id: 1, homeTeam: {}, awayTeam: {}, ...more });
  const known = whistlesOf(reportOf({ status: 'EXTRA_TIME' }), []);
  const score = { duration: 'PENALTY_SHOOTOUT', fullTime: { home: 5, away: 4 }, penalties: { home: 4, away: 3 } };
  expect(whistlesOf(reportOf({ score }), known)).toEqual([
    { kind: 'extra-time', minute: 90 },
    { kind: 'shoot-out', minute: 120 },
  ]);
  expect(scoreOf(reportOf({ score }))).toEqual({ home: 1, away: 1 });
});
