import { expect, it } from 'vitest';
import { mergeMoments } from '../../../../src/main/football/moments/merge-moments.ts';
import { matchWith, timeAt } from '../relevance/stream.ts';

const report = (source, id, minutes, more = {}) => ({
  id,
  kind: 'goal',
  at: timeAt(minutes),
  detectedAt: timeAt(minutes + 0.2),
  source,
  ...more,
});
const crowd = (...args) => report('posts', ...args);
const mark = (...args) => report('editor', ...args);
const goals = (...minutes) =>
  matchWith({ events: minutes.map((minute) => ({ kind: 'goal', minute, side: 'home', player: 'Saka' })) });
const ids = (moments) => moments.map(({ id }) => id);

it("takes the feed's names and the crowd's time", () => {
  expect(mergeMoments(goals(56), [crowd('c', 73.4, { player: 'Bukayo' })])).toEqual([
    {
      id: 'goal-56-home',
      kind: 'goal',
      at: timeAt(73.4),
      detectedAt: timeAt(73.6),
      source: 'feed',
      team: 'Arsenal',
      side: 'home',
      player: 'Saka',
      eventId: 'goal-56-home',
    },
  ]);
});

it('pairs close goals in order, and keeps apart what does not agree', () => {
  const merged = mergeMoments(goals(49, 50), [crowd('stray', 20), crowd('a', 67.6), crowd('b', 69)]);
  expect(merged.map(({ id, at }) => [id, at])).toEqual([
    ['stray', timeAt(20)],
    ['goal-49-home', timeAt(67.6)],
    ['goal-50-home', timeAt(69)],
  ]);
});

it('times an event that the crowd missed by those that it saw', () => {
  expect(mergeMoments(goals(56, 66), [crowd('c', 75)])[1].at).toBe(timeAt(85));
});

it('lists a scored penalty as a penalty and then a goal', () => {
  const incidents = [
    { team: 'away', minute: "45+2'", incident_type: 'Penalty Awarded', player_name: 'Wilson C.', home_score: '0' },
  ];
  for (const detected of [[], [crowd('c', 47)]]) {
    expect(ids(mergeMoments(matchWith({ incidents }), detected))).toEqual(['penalty-45.2-away', 'goal-45.2-away']);
  }
});

it("keeps the first report's id, and the editor's word", () => {
  const marks = [mark('m1', 30.5, { side: 'away' }), mark('m2', 30.6)];
  expect(mergeMoments(matchWith(), [crowd('c', 30)], marks)).toMatchObject([{ id: 'c', side: 'away' }]);
  expect(ids(mergeMoments(matchWith(), [crowd('c', 31)], marks))).toEqual(['m1']);
});

it('keeps an id whether the feed or the crowd came first', () => {
  const detected = [crowd('c', 30)];
  expect(ids(mergeMoments(goals(30), detected))).toEqual(ids(mergeMoments(goals(30), [])));
  expect(ids(mergeMoments(goals(30), detected, [], mergeMoments(matchWith(), detected)))).toEqual(['c']);
});

it('lets a goal in the feed stand though the crowd overturned it', () => {
  const detected = [crowd('c', 30, { status: 'overturned' })];
  expect(mergeMoments(matchWith(), detected)[0].status).toBe('overturned');
  expect(mergeMoments(goals(30), detected)[0].status).toBeUndefined();
});

it('gives events of one minute ids of their own, and leaves them out until there is a kick-off', () => {
  expect(new Set(ids(mergeMoments(goals(10, 10), []))).size).toBe(2);
  expect(mergeMoments({ ...goals(10), kickoff: undefined }, [])).toEqual([]);
});

it('adds no goal of the crowd’s to a match file that accounts for its final score', () => {
  const heard = [crowd('real', 20.5), crowd('echo', 33), crowd('ruled-out', 40, { status: 'overturned' })];
  expect(ids(mergeMoments({ ...goals(20), score: [1, 0] }, heard))).toEqual(['goal-20-home', 'ruled-out']);
  expect(ids(mergeMoments({ ...goals(20), score: [2, 0] }, heard))).toContain('echo');
});
