import { expect, test } from 'vitest';
import { Stage } from '../../../../src/shared/contract/queues.ts';
import { post } from '../../../support/core.ts';
import { cleanPosts, openDesk } from '../../../support/desk.ts';
import { heldPosts } from '../../../support/posts.ts';

async function openQueues(posts) {
  const desk = await openDesk(posts);
  const queue = (request) => desk.call('queue', { matchId: desk.matchId, ...request });
  const ids = async (request) => (await queue(request)).cards.map(({ post }) => post.id).toSorted();
  return { ...desk, queue, ids };
}

const WORDS = 'Arsenal pressing high with real purpose while Newcastle chase shadows around midfield all afternoon';
const [FIRST, ...REST] = WORDS.split(' ');

/** 11 opens a group and 12 joins it. 13 is too far from 11 to join, and yet a near-duplicate of 12, which leads. */
const chain = () => [
  post(11, `lovely stuff here ${WORDS}`),
  post(12, WORDS, { author: { handle: 'pundit', followers: 5_000_000, verified: true } }),
  post(13, `${FIRST} looking totally superb ${REST.join(' ')}`),
  post(14, `${FIRST} looking totally superb ${REST.join(' ')} @mate`),
];

test('a card opens as many similar posts as it says, though they were stored in two groups', async () => {
  const { queue, ids, services, matchId } = await openQueues(chain());
  const entries = await services.queues.select({ matchId, view: 'all' });
  expect(new Set(entries.map(({ duplicateGroup }) => duplicateGroup)).size).toBe(2);
  expect((await queue({})).cards).toMatchObject([{ post: { id: '12' }, similar: 3 }]);
  expect(await ids({ similarTo: '12' })).toEqual(['11', '13', '14']);
});

test('a rejected post is not replaced by a near-duplicate, until the rejection is undone', async () => {
  const { call, ids, reject } = await openQueues([...chain(), ...cleanPosts()]);
  await reject('12');
  expect(await ids()).toEqual(['1', '2', '3', '4']);
  expect(await ids({ view: 'rejected' })).toEqual(['11', '12']);
  await call('desk/undo', {});
  expect(await ids()).toContain('12');
});

test('an approved post stays when its near-duplicate is rejected', async () => {
  const { ids, approve, reject } = await openQueues(chain());
  await approve('11');
  await reject('12');
  expect(await ids()).toEqual(['11']);
});

test('each step of the funnel opens the posts that it counts, whatever the editors have decided', async () => {
  const held = Object.values(heldPosts()).map((one) => ({ ...one, id: `held-${one.id}` }));
  const twiceHeld = post(20, 'RT @someone: what a fucking goal from Arsenal');
  const { call, matchId, queue, reject, release } = await openQueues([...cleanPosts(), ...held, twiceHeld]);
  async function stops() {
    const { read, left } = await call('funnel', { matchId });
    const counts = [read, ...Object.values(left)];
    const stopped = counts.slice(1).map((count, step) => counts[step] - count);
    const views = [...Stage.options.map((stage) => ({ view: 'held', stage })), { view: 'rejected' }];
    expect(await Promise.all(views.map(async (view) => (await queue(view)).cards.length))).toEqual(stopped);
    expect((await queue({})).total).toBe(left.review);
    return stopped;
  }
  expect(await stops()).toEqual([5, 1, 2, 0, 0]);
  await reject('1');
  await reject('held-4');
  await release('held-5');
  expect(await stops()).toEqual([4, 0, 2, 0, 2]);
});
