import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { beforeEach, describe, expect, test } from 'vitest';
import { readAllPosts } from '../../../src/main/posts/read-posts.ts';
import { MATCH, atMinute, importPosts, post, startCore } from '../../support/core.ts';
import { withoutEncoder } from '../../support/desk.ts';
import { dataPath, hasData, jsonLines, tempFile } from '../../support/files.ts';
import { airablePosts } from '../../support/posts.ts';

beforeEach(withoutEncoder);

const fileOf = (posts) => tempFile('posts.jsonl', jsonLines(posts));
const idsIn = async ({ call }, matchId, request) =>
  (await call('queue', { matchId, ...request })).cards.map(({ post }) => post.id);
const realMatches = async ({ call }) => (await call('matches', {})).matches.filter(({ kind }) => kind === 'real');

describe('an import', () => {
  test('changes nothing if one of its files has no posts', async () => {
    const core = await startCore();
    const paths = [fileOf(airablePosts()), tempFile('notes.jsonl', '{"a": 1}\n')];
    await expect(core.call('import', { paths, match: MATCH })).rejects.toThrow(/notes\.jsonl/);
    expect([await realMatches(core), core.services.posts.byId('100')]).toEqual([[], undefined]);
  });

  test('can be cancelled, and importing again adds the rest', async () => {
    const core = await startCore();
    const request = {
      paths: [fileOf(Array.from({ length: 6000 }, (_, n) => post(n, `Arsenal attack number ${n}`)))],
      match: MATCH,
    };
    let cancelling;
    core.services.events.on('change', (topic) => {
      if (topic === 'matches') cancelling ??= setTimeout(() => core.services.importer.cancel(), 1);
    });
    const first = await core.call('import', request);
    core.services.events.removeAllListeners('change');
    expect(first.cancelled).toBe(true);
    expect(await core.call('import', request)).toMatchObject({ added: 6000 - first.added, cancelled: false });
    expect((await core.call('funnel', { matchId: first.matchId })).read).toBe(6000);
  });

  test('with no match waits in the archive for one', async () => {
    const core = await startCore();
    await core.call('import', {
      paths: [fileOf([...airablePosts(), post(1, 'Arsenal last week', { createdAt: atMinute(-9000) })])],
    });
    expect(await core.call('matches/create', { match: MATCH })).toMatchObject({ posts: 8 });
  });

  test('keeps different posts that share a row number', async () => {
    const core = await startCore();
    const matchId = await importPosts(core, [post(1, 'Arsenal look sharp today')]);
    const request = { paths: [fileOf([post(1, 'Newcastle are defending well')])], matchId };
    expect(await core.call('import', request)).toMatchObject({ added: 1 });
    expect(await core.call('import', request)).toMatchObject({ added: 0, duplicates: 1 });
    expect(await idsIn(core, matchId)).toHaveLength(2);
  });

  test('by names finds its match again, and a match file then corrects the guessed kick-off', async () => {
    const core = await startCore();
    const paths = [fileOf([post(1, 'Arsenal next month', { createdAt: atMinute(-50_000) }), ...airablePosts()])];
    for (const _ of [1, 2]) await core.call('import', { paths, match: 'Arsenal v Newcastle' });
    expect((await realMatches(core)).map(({ match }) => match.kickoff.slice(0, 10))).toEqual(['2021-11-27']);
    await core.call('import', { paths, match: { ...MATCH, kickoff: atMinute(-7) } });
    expect((await realMatches(core)).map(({ match }) => match.kickoff)).toEqual([atMinute(-7)]);
    await core.call('matches/create', { match: 'Arsenal v Newcastle' });
    expect(await realMatches(core)).toHaveLength(2);
  });

  test('of older posts with likes raises the scores of their authors’ later posts', async () => {
    const core = await startCore();
    const [target] = airablePosts();
    const matchId = await importPosts(core, [target]);
    const engagement = async () => (await core.call('inspect', { matchId, postId: target.id })).scores.engagement;
    const before = await engagement();
    const earlier = [1, 2, 3, 4].map((n) => ({ ...target, id: `h${n}`, likes: 5000, createdAt: atMinute(-9000 + n) }));
    await core.call('import', { paths: [fileOf(earlier)] });
    expect(await engagement()).toBeGreaterThan(before + 0.3);
  });
});

test('live posts that were stored but not yet scored reach their queue after a restart', async () => {
  const first = await startCore();
  const { id } = await first.call('matches/create', { match: MATCH });
  first.services.intake.receive(airablePosts(), [id]);
  await first.close();
  const second = await startCore(first.home);
  await expect.poll(() => idsIn(second, id)).toHaveLength(8);
});

test('one stream feeds several matches, and deleting one leaves the other whole', async () => {
  const core = await startCore();
  const arsenal = (await core.call('matches/create', { match: MATCH })).id;
  const palace = (
    await core.call('matches/create', { match: { ...MATCH, home: 'Crystal Palace', away: 'Aston Villa' } })
  ).id;
  const posts = [
    post(1, 'Arsenal look sharp today'),
    post(2, 'Aston Villa defending well'),
    post(3, 'Arsenal and Aston Villa are both playing good football'),
  ];
  core.services.intake.receive(posts, [arsenal, palace]);
  await expect.poll(async () => (await idsIn(core, arsenal)).toSorted()).toEqual(['1', '3']);
  await core.call('matches/delete', { matchId: arsenal });
  await expect.poll(async () => (await idsIn(core, palace)).toSorted()).toEqual(['2', '3']);
});

test('an edited post is in no queue until it has been checked again', async () => {
  const core = await startCore();
  const matchId = await importPosts(core, airablePosts());
  await idsIn(core, matchId);
  core.services.intake.revise({ ...airablePosts()[0], text: 'Arsenal are fucking awful' });
  expect(await idsIn(core, matchId)).not.toContain('100');
  await expect.poll(() => idsIn(core, matchId, { view: 'held', search: 'awful' })).toEqual(['100']);
  expect(await idsIn(core, matchId, { view: 'held', search: 'saka' })).toEqual([]);
});

test('an erased post leaves every file, and no import brings it back', async () => {
  const core = await startCore();
  const posts = [...airablePosts(), post(1, 'Arsenal are playing xylophonically')];
  const matchId = await importPosts(core, posts);
  const files = () =>
    readdirSync(core.home).filter(
      (name) => name.includes('sqlite') && readFileSync(join(core.home, name)).includes('lophonically'),
    );
  expect(files()).not.toEqual([]);
  core.services.posts.erase(['1']);
  expect(files()).toEqual([]);
  await importPosts(core, posts);
  expect(await idsIn(core, matchId)).not.toContain('1');
});

test('an erased post leaves the posts that quote it, and waits for no other reader', async () => {
  const core = await startCore();
  const quoted = { id: '1', text: 'Arsenal are playing xylophonically' };
  await importPosts(core, [post(1, quoted.text), post(2, 'So true about Arsenal', { quoted })]);
  const reader = new Sqlite(core.services.db.sqlite.name);
  reader.exec('BEGIN; SELECT count(*) FROM posts');
  core.services.posts.erase(['1']);
  await expect.poll(async () => (await core.call('status', {})).fault).toContain('another program');
  reader.close();
  await importPosts(core, [post(3, 'Arsenal indeed', { quoted })]);
  expect(['2', '3'].map((id) => core.services.posts.byId(id).post.quoted)).toEqual([{ id: '1' }, { id: '1' }]);
  const file = core.services.db.sqlite.name;
  await expect
    .poll(() => [file, `${file}-wal`].filter((path) => readFileSync(path).includes('lophonically')))
    .toEqual([]);
});

test('a live post does not wait while its match is judged afresh', async () => {
  const core = await startCore();
  const matchId = await importPosts(
    core,
    Array.from({ length: 5000 }, (_, n) => post(n, `Arsenal attack number ${n}`)),
  );
  const { intake, events, posts } = core.services;
  const order = [];
  events.on('assessed', (keys) => order.push(...keys));
  const judged = intake.judgeOf(matchId).restart();
  intake.receive([post('late', 'Arsenal again', { createdAt: atMinute(20) })], [matchId]);
  await judged;
  // Once for its scores, and once for its relevance.
  expect(order.slice(0, 2500).filter((key) => key === posts.byId('late').key)).toHaveLength(2);
});

test('real counts refit the likes that cards show, and leave the order alone', async () => {
  const core = await startCore();
  const posts = Array.from({ length: 60 }, (_, n) =>
    post(n, `Arsenal chance number ${n}`, { network: 'bluesky', likes: 999 }),
  );
  const matchId = await importPosts(core, posts);
  const card = () => core.call('inspect', { matchId, postId: '0' });
  expect(await card()).toMatchObject({ refitted: false });
  core.services.levels.refit('bluesky');
  const { refitted, predictedLikes, scores } = await card();
  expect(refitted).toBe(true);
  expect(Math.log10(predictedLikes)).toBeCloseTo(3, 0);
  expect(scores.engagement).toBeLessThan(2);
});

test.skipIf(!hasData)('a match gives the same moments live as imported', async () => {
  const file = dataPath('matches/2018-10-06-leicester-city-v-everton.jsonl.gz');
  const match = { home: 'Leicester City', away: 'Everton', kickoff: '2018-10-06T14:00:00Z' };
  const [imported, live] = [await startCore(), await startCore()];
  const { matchId } = await imported.call('import', { paths: [file], match });
  await live.call('matches/create', { match });
  const posts = (await readAllPosts([file])).toSorted((a, b) => a.createdAt.localeCompare(b.createdAt));
  for (let start = 0; start < posts.length; start += 50)
    live.services.intake.receive(posts.slice(start, start + 50), [matchId]);
  const { moments } = await imported.call('moments', { matchId });
  expect(moments.length).toBeGreaterThan(1);
  await expect.poll(() => live.call('moments', { matchId })).toEqual({ moments });
});
