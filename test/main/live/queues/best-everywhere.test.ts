import { expect, test } from 'vitest';
import { MATCH, atMinute, post, startCore } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';
import { jsonLines, tempFile } from '../../../support/files.ts';

const at = (minute, id, text) => post(id, text, { createdAt: atMinute(minute) });
const POSTS = [
  at(-5, 'cheer', 'I cannot wait for this one, Arsenal are going to be far too good for Newcastle today'),
  at(39, 'lead', 'Arsenal are 1-0 up and this is the best football we have played all season, Newcastle cannot cope'),
  at(46, 'break', 'Arsenal were sloppy at the end of that half and Newcastle deserved it'),
  at(100, 'late', 'Newcastle will be happier than Arsenal with a point from this'),
];

/** A replay that stands at half-time, after a late equaliser. */
async function atHalfTime() {
  withoutEncoder();
  const core = await startCore();
  const { call } = core;
  const events = [
    { kind: 'goal', minute: 20, side: 'home' },
    { kind: 'goal', minute: 43, side: 'away' },
  ];
  const paths = [tempFile('posts.jsonl', jsonLines(POSTS))];
  const stored = await call('import', { paths, match: { ...MATCH, events } });
  await call('replay/start', { matchId: stored.matchId, playing: false });
  const { matchId } = await call('replay/control', { positionMs: Date.parse(atMinute(50)) });
  const best = async (id = matchId) => (await call('queue', { matchId: id, view: 'reactions' })).cards;
  await expect.poll(() => best()).toHaveLength(3);
  return { ...core, matchId, storedId: stored.matchId, best };
}

const reasonsOf = (cards) =>
  Object.fromEntries(cards.map((card) => [card.post.id, card.adjustments.map(({ reason }) => reason)]));

test('a replay at half-time drops a pre-match cheer and an old score, which the finished match does not', async () => {
  const { best, storedId } = await atHalfTime();
  const cards = await best();
  expect(cards[0].post.id).toBe('break');
  expect(reasonsOf(cards).cheer).toContain('pre-match');
  expect(reasonsOf(cards).lead).toContain('old-score');
  expect(reasonsOf(await best(storedId)).cheer).not.toContain('pre-match');
});

test('a suggested rundown and an export follow Best as the desk shows it', async () => {
  const { call, services, matchId, best } = await atHalfTime();
  const placed = (cards) => cards.map((card) => [card.post.id, card.adjustments]);
  const exported = await services.queues.everyCard({ matchId, view: 'reactions' });
  expect(placed([...exported])).toEqual(placed(await best()));
  const { picks } = await call('rundown/suggest', { matchId, size: 1 });
  expect(picks[0].card.post.id).toBe('break');
});

test('a segment is left short rather than filled with what the match has moved on from', async () => {
  const { call, matchId, storedId } = await atHalfTime();
  const filled = async (id) =>
    (await call('rundown/suggest', { matchId: id, seconds: 240 })).picks.map(({ card }) => card.post.id);
  expect(await filled(storedId)).toEqual(expect.arrayContaining(['cheer', 'lead']));
  const live = await filled(matchId);
  expect(live).toContain('break');
  expect(live.filter((id) => id === 'cheer' || id === 'lead')).toEqual([]);
});
