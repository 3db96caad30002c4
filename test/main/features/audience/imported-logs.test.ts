import { beforeEach, expect, it } from 'vitest';
import { MATCH, importPosts, post, startCore } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';
import { jsonLines, tempFile } from '../../../support/files.ts';
import { SUBJECTS, postsOn, startFeed, textsOn } from './support.ts';

beforeEach(withoutEncoder);

const in2017 = (period) => new Date(Date.UTC(2017, 4, 1) + period * 300_000).toISOString();
const logFile = (rows, name = 'log.jsonl') => tempFile(name, jsonLines(rows));
const range = (length) => [...Array(length).keys()];

/** Viewer `v4` likes subject 4 % 3, and no other, in each of eight periods. */
const tastes = (fieldsOf) =>
  range(30).flatMap((viewer) =>
    range(8).flatMap((period) =>
      range(3).map((subject) => ({
        user_id: `v${viewer}`,
        shown_at: in2017(period),
        engaged: viewer % 3 === subject,
        ...fieldsOf(subject, period),
      })),
    ),
  );

const totalsOf = async ({ call }, matchId) =>
  Object.fromEntries((await call('audience', { audience: matchId })).topics.map((t) => [t.topic, t.shown + t.engaged]));

it.each([
  ['names posts', (subject, period) => ({ topic: 'ABC'[subject], post_id: `${subject}-${period}` })],
  ['names no post', (subject) => ({ topic: ['Keeper saves', 'Referee decision', 'Crowd noise'][subject] })],
])('serves each viewer their own taste from an old log with its own topics that %s', async (_, fieldsOf) => {
  const { call, matchId, slate } = await startFeed();
  await call('audience/import', { matchId, path: logFile(tastes(fieldsOf)) });
  const firstSubjects = async (viewers) => Promise.all(viewers.map(async (id) => (await slate(id, 1))[0][0]));
  await call('audience/train', { matchId, variant: 'logistic' });
  expect(await firstSubjects(['v0', 'v1', 'v2'])).toEqual(['0', '1', '2']);
  // The log now has a gap of years in it.
  await call('audience/train', { matchId, variant: 'logistic' });
  expect(await firstSubjects(['v3', 'v4', 'v5'])).toEqual(['0', '1', '2']);
});

it('finds the topics of the held posts that a log names, and refuses a log of posts that are not there', async () => {
  const core = await startCore();
  const matchId = await importPosts(core, postsOn(0, 1));
  const held = SUBJECTS.flatMap((_, subject) =>
    textsOn(subject, 30).map((text, index) =>
      post(`n${subject}-${index}`, text, { createdAt: in2017(0), isRepost: true }),
    ),
  );
  const path = logFile(held.map(({ id }) => ({ user_id: 'ann', post_id: id, engaged_at: in2017(1) })));
  await expect(core.call('audience/import', { matchId, path })).rejects.toThrow(/Import them into it first/);
  await core.services.intake.receive(held, [matchId]);
  await core.call('audience/import', { matchId, path });
  expect(Object.values(await totalsOf(core, matchId))).toEqual([30, 30, 30]);
  const { topics, unqueued } = await core.call('topics', { matchId });
  expect([...topics, ...unqueued].filter(({ words }) => words.length > 0)).toHaveLength(3);
});

it('doubts a log of another day or of another match’s posts, and not one with an app’s own ids', async () => {
  const core = await startCore();
  const posts = postsOn(0, 1);
  const matchId = await importPosts(core, posts);
  const other = (await core.call('matches/create', { match: { ...MATCH, away: 'Burnley' } })).id;
  async function doubts(id, fields) {
    const rows = range(30).map((n) => ({ user_id: `v${n}`, topic: 'A', shown_at: MATCH.kickoff, ...fields }));
    return (await core.call('audience/import/check', { matchId: id, path: logFile(rows) })).doubts.join();
  }
  expect(await doubts(matchId, { post_id: posts[0].id })).toBe('');
  expect(await doubts(matchId, { post_id: 'app-7' })).toBe('');
  expect(await doubts(other, { post_id: posts[0].id })).toMatch('posts that are not in Arsenal v Burnley');
  expect(await doubts(matchId, { shown_at: in2017(0) })).toMatch('from around 1 May 2017');
});

it('still trains on a likes-only log after the feed has had viewers', async () => {
  const { call, matchId, slate } = await startFeed();
  const likes = tastes((subject, period) => ({ post_id: `${subject}-${period}` })).filter(({ engaged }) => engaged);
  const rows = likes.map(({ user_id, post_id, shown_at }) => ({ user_id, post_id, engaged_at: shown_at }));
  await call('audience/import', { matchId, path: logFile(rows) });
  await Promise.all([slate('ann'), slate('v0')]);
  expect(await call('audience/train', { matchId, variant: 'logistic' })).toMatchObject({ periods: 8, auc: 1 });
});

it('lists imported logs, replaces one that comes again, and removes only what one alone gave', async () => {
  const core = await startCore();
  const { call } = core;
  const matchId = await importPosts(core, postsOn(0, 1));
  const like = (topic, period) => ({ user_id: 'ann', topic, engaged_at: in2017(period) });
  const add = (name, rows) => call('audience/import', { matchId, path: logFile(rows, name) });
  const names = async () => (await call('audience/imports', { matchId })).imports.map(({ name }) => name);
  await call('audience/log', { matchId, rows: [like('sent', 0)] });
  await add('a.jsonl', [like('wrong', 50), like('shared', 51), like('sent', 52)]);
  const corrected = await add('a.jsonl', [like('right', 1), like('shared', 2), like('sent', 0)]);
  const other = await add('b.jsonl', [like('shared', 2), like('other', 3)]);
  expect([corrected.replaced, other.replaced, await names()]).toEqual([true, false, ['b.jsonl', 'a.jsonl']]);
  expect(await totalsOf(core, matchId)).toEqual({ right: 1, shared: 1, sent: 1, other: 1 });

  await call('audience/imports/remove', { matchId, importId: corrected.importId });
  const remaining = { shared: 1, sent: 1, other: 1 };
  expect([await totalsOf(core, matchId), await names()]).toEqual([remaining, ['b.jsonl']]);

  const tooMany = [...range(600).map((period) => like('fits', period)), ...range(201).map((topic) => like(topic, 0))];
  await expect(add('b.jsonl', tooMany)).rejects.toThrow(/200 topics/);
  expect([await totalsOf(core, matchId), await names()]).toEqual([remaining, ['b.jsonl']]);
  expect(await add('b.jsonl', [like('next hour', 12)])).toMatchObject({ replaced: false });
});

it('drops a model with the log that it learnt from', async () => {
  const core = await startCore();
  const matchId = await importPosts(core, postsOn(0, 1));
  const { importId } = await core.call('audience/import', { matchId, path: logFile(tastes((topic) => ({ topic }))) });
  await core.call('audience/train', { matchId, variant: 'logistic' });
  await core.call('audience/imports/remove', { matchId, importId });
  expect(await core.call('audience', { audience: matchId })).toEqual({ topics: [] });
});

it('serves the approvals of every match, and logs a like in the post’s own match', async () => {
  const { call, matchId, approved, slate, request } = await startFeed(1);
  const paths = [logFile([post('other', 'What a start from Everton, they look sharp today', { lang: 'en' })])];
  const second = await call('import', { paths, match: { ...MATCH, home: 'Everton', away: 'Fulham' } });
  await call('desk/approve', { matchId: second.matchId, postId: 'other', version: 1 });
  expect((await slate('ann')).toSorted()).toEqual([...approved, 'other'].toSorted());
  expect(await call('audience/feed', { matchId })).toMatchObject({ posts: 4, inMatch: 3 });
  const liked = await request('/feed/engagements', { matchId: second.matchId, viewer: 'ann', postId: approved[0] });
  expect(liked.status).toBe(204);
  expect((await call('audience', { audience: matchId })).topics.some(({ engaged }) => engaged)).toBe(true);
});
