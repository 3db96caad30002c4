import { expect, test } from 'vitest';
import { MATCH, atMinute, post, startCore } from '../../support/core.ts';
import { jsonLines, tempFile } from '../../support/files.ts';
import { airablePosts } from '../../support/posts.ts';

const fileOf = (posts, name = 'posts.jsonl') => tempFile(name, jsonLines(posts));
const many = (text, fields) => Array.from({ length: 25 }, (_, n) => post(500 + n, `${text} ${n}`, fields));

async function withMatch(match = MATCH) {
  const core = await startCore();
  const { id: matchId } = await core.call('matches/create', { match });
  const listed = async () => (await core.call('imports', { matchId })).imports.map(({ name, posts }) => [name, posts]);
  const queued = async () => (await core.call('queue', { matchId })).cards.map(({ post }) => post.id).toSorted();
  return { ...core, matchId, listed, queued };
}

test('removing an import takes its posts and their approvals, and leaves what another file or a source gave', async () => {
  const { call, services, matchId, listed, queued } = await withMatch();
  const [kept, shared, streamed, mistaken] = airablePosts();
  await call('import', { matchId, paths: [fileOf([kept, shared], 'right.jsonl')] });
  const { importIds } = await call('import', { matchId, paths: [fileOf([shared, streamed, mistaken], 'wrong.jsonl')] });
  services.intake.receive([streamed], [matchId]);
  for (const { id } of [shared, mistaken]) await call('desk/approve', { matchId, postId: id, version: 1 });
  expect(await listed()).toEqual([
    ['wrong.jsonl', 3],
    ['right.jsonl', 2],
  ]);

  await call('imports/remove', { importId: importIds[0] });
  expect([await listed(), await queued()]).toEqual([[['right.jsonl', 2]], [kept.id, shared.id, streamed.id]]);
  expect((await call('desk', {})).rundown).toMatchObject([{ graphic: { post: { id: shared.id } } }]);
  expect(services.posts.byId(mistaken.id)).toBeUndefined();
});

test('a file about other teams or another day can be checked before it is stored, and is stored with a warning', async () => {
  const { call, matchId, listed } = await withMatch();
  const otherTeams = fileOf(many('West Ham are all over Chelsea, West Ham chance'));
  const otherDay = fileOf(many('Arsenal chance', { createdAt: atMinute(7 * 1440) }));
  const warnings = [expect.stringContaining('other teams (West Ham')];
  expect((await call('import/check', { matchId, paths: [otherTeams] })).doubts).toEqual(warnings);
  expect((await call('import/check', { match: MATCH, paths: [otherDay] })).doubts).toEqual([
    expect.stringContaining('4 December 2021, and the match is on 27 November'),
  ]);
  expect(await listed()).toEqual([]);
  expect(await call('import/check', { matchId, paths: [fileOf(many('Arsenal chance'))] })).toEqual({ doubts: [] });
  expect(await call('import', { matchId, paths: [otherTeams] })).toMatchObject({ added: 25, warnings });
});

test.each([
  ['with ids', 'id,text,date\n9000000001,Arsenal look sharp against Newcastle,2021-11-27 13:40\n'],
  ['without ids', 'text,date\nArsenal look sharp against Newcastle,2021-11-27 13:40\n'],
])('importing a table %s in another time zone replaces the earlier import, in every match', async (_, table) => {
  const { call, matchId, listed } = await withMatch();
  const other = (await call('matches/create', { match: { ...MATCH, away: 'Burnley' } })).id;
  for (const id of [matchId, other]) await call('import', { matchId: id, paths: [tempFile('first.csv', table)] });
  const again = { matchId, paths: [tempFile('again.csv', table)], mapping: { timeZone: 'Europe/Paris' } };
  expect(await call('import', again)).toMatchObject({ read: 1, replaced: 2 });
  expect(await call('import', again)).toMatchObject({ added: 0, replaced: 0 });
  expect(await listed()).toEqual([['again.csv', 1]]);
  expect((await call('queue', { matchId })).cards).toMatchObject([{ post: { createdAt: atMinute(10) } }]);
  expect(await call('match', { matchId: other })).toMatchObject({ posts: 1, nowMs: Date.parse(atMinute(10)) });
});

test('a new time zone keeps a post’s approval, and new columns reach the stored post', async () => {
  const { call, matchId } = await withMatch();
  const paths = [
    tempFile('table.csv', 'id,text,date,claps\n77,Arsenal look sharp against Newcastle,2021-11-27 13:40,12\n'),
  ];
  await call('import', { matchId, paths });
  await call('desk/approve', { matchId, postId: '77', version: 1 });
  await call('import', { matchId, paths, mapping: { timeZone: '+01:00', columns: { likes: 'claps' } } });
  expect((await call('inspect', { matchId, postId: '77' })).post).toMatchObject({ likes: 12, createdAt: atMinute(10) });
  expect((await call('desk', {})).rundown).toHaveLength(1);
});

test('the summary names the matches that gained stored posts, and the posts in none can be removed', async () => {
  const { call, matchId, listed } = await withMatch();
  const paths = [fileOf([...airablePosts(), post(1, 'Arsenal last week', { createdAt: atMinute(-9000) })])];
  const title = 'Arsenal v Newcastle United';
  expect(await call('import', { paths })).toMatchObject({ matches: [{ id: matchId, title, gained: 8 }], unplaced: 1 });
  expect(await call('unplaced', {})).toMatchObject({ posts: 1, firstMs: Date.parse(atMinute(-9000)) });
  await call('unplaced/remove', {});
  expect([(await call('unplaced', {})).posts, await listed()]).toEqual([0, [['posts.jsonl', 8]]]);

  const other = (await call('matches/create', { match: { ...MATCH, kickoff: atMinute(5000) } })).id;
  expect(await call('import', { matchId: other, paths: [fileOf(airablePosts())] })).toMatchObject({
    added: 0,
    matches: [{ id: other, gained: 8 }],
  });
});

test('a match file that comes with a stored match’s posts is used, if it is that match’s', async () => {
  const { call, matchId, listed } = await withMatch('Arsenal v Newcastle');
  const request = { matchId, paths: [fileOf(airablePosts())] };
  await expect(call('import', { ...request, match: 'Fulham v Everton' })).rejects.toThrow('is for Fulham v Everton');
  expect(await listed()).toEqual([]);
  await call('import', { ...request, match: { ...MATCH, events: [{ kind: 'goal', minute: 56, side: 'home' }] } });
  expect(await call('match', { matchId })).toMatchObject({
    score: [1, 0],
    isKickoffGuessed: false,
    match: { kickoff: MATCH.kickoff },
  });
});
