import { expect, it } from 'vitest';
import { momentFitter, momentSpan } from '../../../../src/main/football/moments/moment-fit.ts';
import { matchWith, msAt, post, timeAt } from '../relevance/stream.ts';

const moment = (kind, minutes, player) => ({
  id: `${kind}-${minutes}`,
  kind,
  at: timeAt(minutes),
  detectedAt: timeAt(minutes + 0.2),
  source: 'posts',
  player,
});
const [first, second, red] = [
  moment('goal', 30, 'Bukayo Saka'),
  moment('goal', 33, 'Martinelli'),
  moment('red-card', 60, 'Ritchie'),
];
const all = [first, second, red];
const fit = (of, minutes, text) => momentFitter(matchWith(), of, all)(post(minutes, text));

it("ends a goal's span at the next goal, unless that is dismissed", () => {
  expect(momentSpan(first, all).toMs).toBe(msAt(33));
  expect(momentSpan(first, [first, { ...second, status: 'dismissed' }]).toMs).toBe(msAt(35));
});

it.each([
  [33.2, 'MARTINELLIIII', true],
  [33.9, 'Brilliant!', true],
  [34.5, 'What a finish that was', true],
  [36, 'Still thinking about that touch from @GabiMartinelli', true],
  [33.3, 'GOAL: Arsenal 2-0 Newcastle', true],
  [32, 'Martinelli is on', false],
  [33.2, 'What a goal', false],
  [33.5, 'Arsenal 1-0 Newcastle, what a goal', false],
  [34, 'That Saka goal though', false],
  [34, 'Lovely goal, the opener', false],
  [34, 'Great pie at the ground', false],
  [36, 'Brilliant!', false],
  [36, 'Yellow card for Martinelli', false],
  [45, 'Martinelli!', false],
])('for the second goal, at minute %d "%s" is about it: %s', (minutes, text, expected) => {
  expect(fit(second, minutes, text)).toBe(expected);
});

it("closes a goal's queue at the next penalty or red card, but not at one from the same minute", () => {
  const fitsAfter = (incident) => momentFitter(matchWith(), first, [first, incident])(post(33, 'Saka, you beauty'));
  const incidents = [
    moment('penalty', 32),
    moment('red-card', 32),
    moment('red-card', 30.5),
    moment('yellow-card', 32),
  ];
  expect(incidents.map(fitsAfter)).toEqual([false, false, true, true]);
  expect(fitsAfter({ ...incidents[0], status: 'dismissed' })).toBe(true);
});

it('takes a red card by its keyword or its player', () => {
  expect(['Down to ten men, typical', 'Why, Ritchie', 'We need a goal'].map((text) => fit(red, 61, text))).toEqual([
    true,
    true,
    false,
  ]);
});

it('asks for a name or a keyword where the time is known only to the minute', () => {
  const fed = { ...first, source: 'feed', detectedAt: first.at };
  expect([fit(fed, 29, 'Saka scores!'), fit(fed, 30.5, 'Brilliant!')]).toEqual([true, false]);
});
