import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { httpClient } from '../../../../src/shared/http-client.ts';
import { startServe } from '../../../support/cli.ts';
import { homeWithoutDemo, importPosts } from '../../../support/core.ts';
import { cleanPosts, openDesk, passSeconds, stopClock, withoutEncoder } from '../../../support/desk.ts';

const panicLines = async (desk) => (await desk.log()).filter(({ action }) => action === 'panic');

test('takes that waited for a suspended core air nothing when it wakes', async () => {
  withoutEncoder();
  const server = await startServe(homeWithoutDemo());
  const call = httpClient(server.origin, server.token);
  const matchId = await importPosts({ call }, cleanPosts());
  await call('desk/approve', { matchId, postId: '1', version: 1 });
  server.child.kill('SIGSTOP');
  const takes = Promise.allSettled([call('desk/take-preview', {}), call('desk/take', { postId: '1', version: 1 })]);
  await setTimeout(2600);
  server.child.kill('SIGCONT');
  expect((await takes).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  const { onAir, rundown, notices } = await call('desk', {});
  expect([onAir, rundown.length, notices[0].text]).toEqual([undefined, 1, expect.stringContaining('was silent')]);
});

test('a take or a resume that was long on its way is refused', async () => {
  stopClock();
  const desk = await openDesk();
  const { nowMs: sentAtMs } = await desk.approve('1');
  passSeconds(3);
  for (const name of ['desk/take', 'desk/take-preview', 'desk/resume'])
    await expect(desk.second(name, { postId: '1', version: 1, sentAtMs })).rejects.toThrow('over two seconds');
  await desk.second('desk/take-preview', { sentAtMs: Date.now() - 500 });
  expect(await desk.onAir()).toBe('1');
});

test('a press of panic acts once, however often it is sent, and whichever consoles pass it on', async () => {
  stopClock();
  const desk = await openDesk();
  await desk.air('1');
  await desk.tab('a')('desk/panic', { pressId: 'a' });
  await desk.tab('b')('desk/panic', { pressId: 'b' });
  await desk.air('2');
  await desk.tab('a')('desk/panic', { pressId: 'a', ageMs: 500 });
  expect([await desk.onAir(), (await panicLines(desk)).length]).toEqual(['2', 1]);
  await desk.tab('a')('desk/panic', { pressId: 'another' });
  expect([await desk.onAir(), (await panicLines(desk)).length]).toEqual([undefined, 2]);
});

test.for([
  ['before it', 50, undefined],
  ['just after it', 62, undefined],
  ['long after it', 90, '1'],
])('a panic that arrives late clears a take made %s, or spares it', async ([, ageSeconds, left]) => {
  stopClock();
  const desk = await openDesk();
  await desk.air('1');
  passSeconds(60);
  await desk.second('desk/panic', { pressId: 'a', ageMs: ageSeconds * 1000 });
  expect(await desk.onAir()).toBe(left);
});
