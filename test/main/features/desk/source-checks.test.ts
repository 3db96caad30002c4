import { expect, test } from 'vitest';
import { HOUR_MS } from '../../../../src/shared/durations.ts';
import { deskOf } from '../../../support/desk.ts';
import { startSources, tweet } from '../../../support/sources.ts';

test('a segment’s posts are checked at their source as it starts, and a take does not wait for that', async () => {
  const sources = await startSources({ timing: { recheckMs: HOUR_MS } });
  const { x, call, matchId } = sources;
  const desk = deskOf(sources, matchId);
  // The first round of checks may confirm a post before it is approved.
  const confirmed = new Set();
  sources.services.events.on('confirmed', (ids) => ids.forEach((id) => confirmed.add(id)));
  await sources.turnOn('x');
  x.publish(tweet(1, 'What a finish from Saka, Arsenal are flying today'));
  x.publish(tweet(2, 'Newcastle have defended so well in this first half'));
  await expect.poll(desk.queue).toHaveLength(2);
  const add = async (name) => (await call('desk/segment/add', { name })).segments.at(-1).id;
  const [halfTime, fullTime] = [await add('Half-time'), await add('Full time')];
  for (const id of ['1', '2']) await desk.approve(id, { segmentId: halfTime });
  await expect.poll(() => confirmed.size).toBe(2);

  // No further round of checks is due, so only the start can find this delete.
  x.remove('2');
  const started = await call('desk/segment/start', { segmentId: halfTime });
  expect(started.rundown.map(({ unconfirmed }) => unconfirmed)).toEqual([true, true]);
  await expect.poll(async () => (await desk.view()).rundown.map(({ unconfirmed }) => unconfirmed)).toEqual([false]);

  await call('desk/segment/send', { itemId: started.rundown[0].id, segmentId: fullTime });
  await call('sources/stop', { source: 'x' });
  const { preview } = await call('desk/segment/start', { segmentId: fullTime });
  expect(preview.warnings.join()).toMatch('has not yet confirmed');
  expect((await desk.take()).onAir.graphic.post.id).toBe('1');
});
