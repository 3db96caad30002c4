import { expect, test } from 'vitest';
import { searchTerms } from '../../../../src/main/features/sources/match-terms.ts';
import { KICKOFF, MATCH, atMinute, startCore } from '../../../support/core.ts';
import { jsonLines, tempFile } from '../../../support/files.ts';
import { airablePosts } from '../../../support/posts.ts';

async function created(file = MATCH) {
  const { call } = await startCore();
  const { id: matchId, match: base } = await call('matches/create', { match: file });
  const save = async (changes) =>
    (await call('matches/update', { matchId, base, match: { ...base, ...changes } })).match;
  return { call, matchId, base, save };
}

test.each([
  ['whole teams', ({ home, away }) => ({ home: away, away: home })],
  ['only the names', ({ home, away }) => ({ home: { ...home, name: away.name }, away: { ...away, name: home.name } })],
])('swapping %s leaves every goal and nickname with its team', async (_, swap) => {
  const events = [10, 20].map((minute) => ({ kind: 'goal', minute, side: 'home' }));
  const { call, matchId, base, save } = await created({ ...MATCH, events, score: [3, 1] });
  await call('moments/mark', { matchId, side: 'home', at: atMinute(30) });
  const { id: momentId } = await call('moments/mark', { matchId, side: 'home', at: atMinute(40) });
  await call('moments/correct', { matchId, momentId, side: 'away' });
  await call('moments/correct', { matchId, momentId: 'goal-20-home', status: 'overturned' });

  expect(await save(swap(base))).toMatchObject({ home: base.away, away: base.home, score: [1, 3] });
  const { moments } = await call('moments', { matchId });
  expect(moments.map(({ team, status }) => status ?? team)).toEqual([
    'Arsenal',
    'overturned',
    'Arsenal',
    'Newcastle United',
  ]);
  expect((await call('match', { matchId })).score).toEqual([1, 2]);
});

test('a goal keeps its id through a swap, so that overturning it still cancels the approvals from its queue', async () => {
  const events = [{ kind: 'goal', minute: 80, side: 'home' }];
  const { call, matchId, base, save } = await created({ ...MATCH, events });
  await call('import', { matchId, paths: [tempFile('posts.jsonl', jsonLines(airablePosts()))] });
  const [{ id: momentId }] = (await call('moments', { matchId })).moments;
  await call('desk/approve', { matchId, postId: airablePosts()[0].id, version: 1, momentId });
  await save({ home: base.away, away: base.home });
  await save({ addedTerms: ['snow'] });
  expect((await call('desk', {})).rundown).toHaveLength(1);
  await call('moments/correct', { matchId, momentId, status: 'overturned' });
  expect((await call('desk', {})).rundown).toEqual([]);
});

test('a team that becomes another keeps nothing of the old one, and nothing of it is searched for', async () => {
  const { base, save } = await created({ ...MATCH, home: { name: 'Arsenal', squad: ['Saka'], manager: 'Arteta' } });
  const match = await save({ home: { ...base.home, name: 'Chelsea', tags: [...base.home.tags, 'ktbffh2'] } });
  expect(match.home).toMatchObject({ shortName: 'Chelsea', squad: [], tags: expect.arrayContaining(['ktbffh2']) });
  expect(JSON.stringify([match, searchTerms(match)])).not.toMatch(/arsenal|gunners|saka|arteta/i);
});

test('correcting the spelling of a team that is not built in keeps its squad', async () => {
  const { base, save } = await created({ ...MATCH, home: { name: 'Dulwitch', squad: ['Mills'] } });
  expect((await save({ home: { ...base.home, name: 'Dulwich' } })).home).toMatchObject({
    shortName: 'Dulwich',
    squad: ['Mills'],
  });
});

test('tags typed with spaces are several, and no team plays itself', async () => {
  const { base, save } = await created();
  await expect(save({ away: { ...base.away, name: 'Arsenal FC' } })).rejects.toThrow('cannot play itself');
  expect((await save({ home: { ...base.home, tags: ['coyg #afc @Arsenal'] } })).home.tags).toEqual([
    'coyg',
    'afc',
    'Arsenal',
  ]);
});

test('two desks’ saves are both kept, and the later is refused where they clash', async () => {
  const { base, save } = await created();
  await save({ home: { ...base.home, squad: ['Saka'], manager: 'Arteta' }, addedTerms: ['snow'] });
  expect(await save({ home: { ...base.home, squad: ['Partey'] }, kickoff: atMinute(5) })).toMatchObject({
    home: { squad: ['Saka', 'Partey'], manager: 'Arteta' },
    addedTerms: ['snow'],
    kickoff: atMinute(5),
  });
  await expect(save({ kickoff: atMinute(15) })).rejects.toThrow('Someone else has changed the kick-off');
  await save({ home: base.away, away: base.home });
  await expect(save({ home: { ...base.home, squad: ['White'] } })).rejects.toThrow('changed the teams');
  expect((await save({ struckTerms: ['rain'] })).home.name).toBe('Newcastle United');
});

test('a guessed kick-off stays a guess through edits, until a time is stated', async () => {
  const { call, matchId, save } = await created('Arsenal v Newcastle');
  await call('import', { matchId, paths: [tempFile('posts.jsonl', jsonLines(airablePosts()))] });
  const { match } = await call('match', { matchId });
  await call('matches/update', { matchId, match: { ...match, addedTerms: ['snow'] } });
  await save({ struckTerms: ['rain'] });
  expect(await call('match', { matchId })).toMatchObject({ isKickoffGuessed: true, match: { kickoff: match.kickoff } });
  await save({ kickoff: match.kickoff });
  expect(await call('match', { matchId })).toMatchObject({
    isKickoffGuessed: false,
    match: { kickoff: match.kickoff },
  });
});

test('a fixture on another day is another match, and one on the same day says that it is stored', async () => {
  const { call, matchId } = await created();
  const createAt = (minute) => call('matches/create', { match: { ...MATCH, kickoff: atMinute(minute) } });
  expect(await createAt(60)).toMatchObject({ id: matchId, isNew: false, match: { kickoff: KICKOFF } });
  expect(await createAt(1440)).toMatchObject({ isNew: true, match: { kickoff: atMinute(1440) } });
});
