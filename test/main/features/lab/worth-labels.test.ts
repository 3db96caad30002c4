import { expect, test } from 'vitest';
import { splitOf } from '../../../../src/main/learning/training/split.ts';
import { decidedPosts } from '../../../../src/main/storage/decided-posts.ts';
import { importPosts, post, startCore } from '../../../support/core.ts';
import { openDesk, passSeconds, stopClock } from '../../../support/desk.ts';
import { tempFile } from '../../../support/files.ts';
import { airablePosts } from '../../../support/posts.ts';
import { finished, likedPosts } from './liked-posts.ts';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test('approvals, takes and rejections are labels, until they are undone or the post is edited or erased', async () => {
  stopClock();
  const desk = await openDesk(airablePosts());
  const { db, posts } = desk.services;
  const labels = () => Object.fromEntries([...decidedPosts(db, posts)].map(({ post, airable }) => [post.id, airable]));

  for (const postId of ['101', '102', '103', '104']) await desk.reject(postId);
  await desk.undo();
  posts.erase(['103']);
  await desk.revise('102', { text: 'Arsenal have changed my mind' });
  await desk.approve('107');
  await desk.undo();
  expect(labels()).toEqual({ 101: false });

  await desk.air('105');
  await desk.call('desk/clear', {});
  await desk.call('desk/tidy', {});
  await desk.air('106');
  await desk.call('desk/panic', {});
  await desk.approve('100');
  expect(await desk.rundown()).toEqual(['100']);
  expect(labels()).toEqual({ 100: true, 101: false, 105: true });
  passSeconds(1);
  await desk.reject('105');
  expect(labels()[105]).toBe(false);
  const { train, validation, test } = (await desk.call('lab/labels', {})).worth;
  expect(train + validation + test).toBe(3);
});

/** Invented posts of two kinds, by number. */
const PLAYERS = [
  'Saka',
  'Odegaard',
  'Partey',
  'Ramsdale',
  'Tierney',
  'Gabriel',
  'White',
  'Tomiyasu',
  'Lokonga',
  'Martinelli',
];
const VIEWS = [
  'has been brilliant for Arsenal today',
  'is the best thing about this Arsenal team',
  'makes me so proud to support Arsenal',
  'deserves a statue outside the Arsenal ground',
  'is running this game for Arsenal',
  'looks a class above this Newcastle side',
];
const opinion = (n) => `Honestly I think ${PLAYERS[n % 10]} ${VIEWS[Math.floor(n / 10)]}`;
const statistic = (n) => `Stat: ${PLAYERS[n % 10]} has completed ${20 + n} passes for Arsenal against Newcastle`;

test('a few dozen decisions move worth the editor’s way, and the rest is kept', { timeout: 600_000 }, async () => {
  const core = await startCore();
  // This editor wants statistics and no praise, where the shipped model wants the opposite.
  const ids = Map.groupBy(
    Array.from({ length: 200 }, (_, id) => `decided-${id}`),
    splitOf,
  );
  const chosen = [
    ...ids.get('train').slice(0, 38),
    ...ids.get('validation').slice(0, 5),
    ...ids.get('test').slice(0, 5),
  ];
  const decided = chosen.map((id, n) => post(id, n % 2 ? statistic(n) : opinion(n)));
  const others = likedPosts(400).map((each) => ({ ...each, likes: undefined }));
  const matchId = await importPosts(core, [...decided, ...others.slice(0, 300)]);
  for (const [n, { id: postId }] of decided.entries()) {
    const { decision: seen } = await core.call('inspect', { matchId, postId });
    await core.call(n % 2 ? 'desk/approve' : 'desk/reject', { matchId, postId, version: 1, seen });
  }

  const unseen = (textOf) => [50, 53, 55, 56, 59].map((n) => post(n, textOf(n)));
  const scored = async (posts) => (await core.call('score', { posts })).posts;
  const measure = () => Promise.all([unseen(statistic), unseen(opinion), others.slice(300)].map(scored));
  const before = await measure();
  await core.call('lab/job/start', { kind: 'train', labels: true });
  const { state, models } = await finished(core);
  expect([state, models]).toEqual(['done', [expect.stringMatching(/^engagement/)]]);
  await core.call('lab/models/activate', { names: models });
  const after = await measure();

  const moves = (set, score) => after[set].map((scores, at) => scores[score] - before[set][at][score]);
  expect(mean(moves(0, 'worth'))).toBeGreaterThan(0.2);
  expect(mean(moves(1, 'worth'))).toBeLessThan(-0.1);
  expect(mean(moves(2, 'worth').map(Math.abs))).toBeLessThan(0.15);
  expect(mean(moves(2, 'engagement').map(Math.abs))).toBeLessThan(0.1);
  expect((await core.call('lab/models', {})).rollBackTo).toEqual(['engagement-shipped']);
});

test('a file with no column to learn from fails the job, by its name', async () => {
  const core = await startCore();
  const paths = [tempFile('mine.csv', 'text,rating\nWhat a goal,good\n')];
  await core.call('lab/job/start-with-files', {
    kind: 'train',
    matchIds: [await importPosts(core, likedPosts(200))],
    paths,
  });
  expect(await finished(core)).toMatchObject({
    state: 'failed',
    message: 'mine.csv has nothing to learn from: it needs "text" with "likes", "airable", "toxic" or "sentiment".',
  });
});
