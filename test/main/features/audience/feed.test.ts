import { expect, it, vi } from 'vitest';
import { startFeed } from './support.ts';

it('serves approved posts only, and obeys the desk as every output does', async () => {
  const { call, services, matchId, approved, slate } = await startFeed();
  const shown = async () => (await slate('ann')).toSorted();
  expect(await shown()).toEqual(approved.toSorted());

  for (const stop of ['desk/panic', 'desk/hold']) {
    await call(stop, {});
    expect(await shown()).toEqual([]);
    await call('desk/resume', {});
    expect(await shown()).toHaveLength(approved.length);
  }

  const [deleted, rejected, blocked, edited, ...rest] = approved;
  services.posts.erase([deleted]);
  await call('desk/reject', { matchId, postId: rejected, seen: 'approved' });
  await call('desk/block', { matchId, postId: blocked });
  services.posts.revise({ ...services.posts.byId(edited).post, text: 'Arsenal, something else' });
  expect(await shown()).toEqual(rest.toSorted());

  await call('desk/mode', { mode: 'rehearsal' });
  await call('desk/approve', { matchId, postId: rest[0], version: 1 });
  expect(await shown()).toEqual([]);

  await call('desk/mode', { mode: 'live' });
  expect(await shown()).toEqual(rest.toSorted());
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 16 * 60_000 });
  await expect.poll(shown).toEqual([]).finally(vi.useRealTimers);
});

it('varies a slate’s topics, and logs each impression and engagement once', async () => {
  const { call, matchId, slate, request, approved } = await startFeed();
  await call('audience/settings/update', { periodMinutes: 525_600 });
  const first = await slate('ann', 3);
  expect(new Set(first.map((id) => id[0])).size).toBe(3);
  expect(await slate('ann', 3)).toEqual(first);

  const engage = async (postId, viewer = 'ann') =>
    (await request('/feed/engagements', { matchId, viewer, postId })).status;
  expect([await engage(first[2]), await engage(first[2])]).toEqual([204, 204]);
  expect([await engage(approved.find((id) => !first.includes(id))), await engage(first[0], 'bo')]).toEqual([404, 404]);
  const { topics } = await call('audience', { audience: matchId });
  expect(topics.map(({ shown, engaged }) => [shown, engaged]).toSorted()).toEqual([
    [1, 0],
    [1, 0],
    [1, 1],
  ]);

  await call('audience/value', { matchId, topic: topics.find(({ engaged }) => engaged).topic, value: 0 });
  await expect.poll(async () => (await slate('ann')).some((id) => id[0] === first[2][0])).toBe(false);
});

it('logs no impression that follows from a like in the same period, and still takes a like of it', async () => {
  const { call, matchId, slate, request } = await startFeed();
  await call('audience/settings/update', { periodMinutes: 525_600 });
  const like = async (postId) => (await request('/feed/engagements', { matchId, viewer: 'ann', postId })).status;
  const [first] = await slate('ann', 1);
  await like(first);
  const [second] = await slate('ann', 1);
  expect([second === first, await like(second)]).toEqual([false, 204]);
  const { topics } = await call('audience', { audience: matchId });
  const total = (field) => topics.reduce((sum, topic) => sum + topic[field], 0);
  expect([total('shown'), total('engaged')]).toEqual([1, 2]);
});

it('has a token that opens the feed and nothing else, until it is changed', async () => {
  const { call, access, request } = await startFeed(1);
  const statusOf = async (...args) => (await request(...args)).status;
  for (const path of ['/', '/v1/desk', '/v1/audience/settings', '/output/approved.json'])
    expect(await statusOf(path)).toBe(401);
  expect(await statusOf('/v1/desk/panic', {})).toBe(401);
  expect(await statusOf('/feed/slate?viewer=ann', undefined, access.outputToken)).toBe(401);
  expect(await statusOf('/feed/slate')).toBe(400);
  expect(await statusOf('/feed/slate?viewer=ann&size=1000')).toBe(400);
  expect(await statusOf('/feed/engagements', { viewer: 'a'.repeat(100_000) })).toBe(413);
  expect(await statusOf('/feed/pictures/none')).toBe(404);
  const { feedToken } = await call('audience/rotate-token', {});
  expect([
    await statusOf('/feed/slate?viewer=ann'),
    await statusOf('/feed/slate?viewer=ann', undefined, feedToken),
  ]).toEqual([401, 200]);
});
