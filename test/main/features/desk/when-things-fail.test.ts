import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { httpClient } from '../../../../src/shared/http-client.ts';
import { startServe } from '../../../support/cli.ts';
import { homeWithoutDemo, importPosts, post, startCore } from '../../../support/core.ts';
import { cleanPosts, deskOf, openDesk, passSeconds, stopClock, withoutEncoder } from '../../../support/desk.ts';

describe('rule 21: rehearsal and replay never reach live output', () => {
  test('a rehearsal shows only on its own monitor, and its approvals stay behind on going live', async () => {
    const desk = await openDesk(cleanPosts(), { mode: 'rehearsal' });
    await desk.air('1');
    expect(await desk.frame('rehearsal')).toMatchObject({ rehearsal: true, graphic: { post: { id: '1' } } });
    expect([await desk.onAir(), await desk.feed('on-air'), await desk.feed('approved')]).toEqual([undefined, [], []]);
    const [rehearsed] = (await desk.view()).rundown;
    await desk.call('desk/mode', { mode: 'live' });
    expect([await desk.onAir(), await desk.onAir('rehearsal'), await desk.rundown()]).toEqual([
      undefined,
      undefined,
      [],
    ]);
    await expect(desk.call('desk/preview', { itemId: rehearsed.id })).rejects.toThrow('no longer in the rundown');
  });

  test('a release made in rehearsal does not count when live', async () => {
    const desk = await openDesk([post(1, 'My sourdough has finally risen')], { mode: 'rehearsal' });
    await desk.release('1');
    await desk.call('desk/mode', { mode: 'live' });
    await expect(desk.approve('1')).rejects.toThrow('Release it first');
  });

  test('a rejection, release or block in rehearsal leaves the live approvals and releases as they were', async () => {
    const desk = await openDesk([...cleanPosts(), post(5, 'My sourdough has finally risen')]);
    await desk.release('5');
    for (const id of ['1', '2', '5']) await desk.approve(id);
    await desk.call('desk/mode', { mode: 'rehearsal' });
    await expect(desk.undo()).rejects.toThrow('no recent decision');
    for (const id of ['1', '3']) await desk.reject(id);
    await desk.release('5');
    await desk.call('desk/block', { matchId: desk.matchId, postId: '2' });
    await desk.call('desk/mode', { mode: 'live' });
    expect([await desk.rundown(), await desk.queue({ view: 'rejected' })]).toEqual([['1', '2', '5'], ['3']]);
    // The author of a real post stays blocked, so that approval waits.
    expect(await desk.feedIds('approved')).toEqual(['1', '5']);
  });

  test('a block made in a replay holds only there, and ends with it', async () => {
    const desk = await openDesk();
    await desk.air('1');
    const { matches } = desk.services;
    const replay = deskOf(desk, matches.create(matches.get(desk.matchId).match, 'replay').id);
    await replay.receive(cleanPosts());
    await desk.call('desk/block', { matchId: replay.matchId, postId: '1' });
    expect([await replay.queue({ view: 'held' }), await desk.queue({ view: 'held' })]).toEqual([['1'], []]);
    expect([await desk.onAir(), await desk.feedIds('approved')]).toEqual(['1', ['1']]);
    await desk.call('matches/delete', { matchId: replay.matchId });
    expect((await desk.call('desk/blocked', {})).authors).toEqual([]);
  });

  test('a replay’s post, or a sample in a real match, cannot be approved while live', async () => {
    const desk = await openDesk([{ ...cleanPosts()[0], network: 'sample' }]);
    const { matches } = desk.services;
    const replay = deskOf(desk, matches.create(matches.get(desk.matchId).match, 'replay').id);
    await replay.receive(cleanPosts().slice(1));
    await expect(desk.approve('1')).rejects.toThrow('never go live');
    await expect(replay.approve('2')).rejects.toThrow('never go live');
  });
});

test('rule 22: a restart, even after a kill, comes up off air with the rundown and decisions intact', async () => {
  withoutEncoder();
  const home = homeWithoutDemo();
  const server = await startServe(home);
  const call = httpClient(server.origin, server.token);
  const matchId = await importPosts({ call }, cleanPosts());
  await call('desk/mode', { mode: 'live' });
  for (const postId of ['2', '1']) await call('desk/approve', { matchId, postId, version: 1 });
  await call('desk/reject', { matchId, postId: '3' });
  await call('desk/block', { matchId, postId: '4' });
  await call('desk/take', { postId: '2', version: 1 });
  await server.stop('SIGKILL');

  const desk = deskOf(await startCore(home), matchId);
  expect([await desk.onAir(), await desk.rundown(), (await desk.view()).mode]).toEqual([undefined, ['2', '1'], 'live']);
  expect([await desk.queue({ view: 'rejected' }), await desk.queue({ view: 'held' })]).toEqual([['3'], ['4']]);
  expect((await desk.log()).at(-1)).toMatchObject({ action: 'off', postId: '2', by: 'Touchline' });
});

test('rule 23: a post that the outputs blanked while the core was suspended stays off, and the log says so', async () => {
  withoutEncoder();
  const server = await startServe(homeWithoutDemo());
  const call = httpClient(server.origin, server.token);
  const matchId = await importPosts({ call }, cleanPosts());
  await call('desk/mode', { mode: 'live' });
  await call('desk/approve', { matchId, postId: '1', version: 1 });
  await call('desk/take', { postId: '1', version: 1 });
  const { token } = await call('outputs', {});
  server.child.kill('SIGSTOP');
  const feed = fetch(`${server.origin}/output/on-air.json?token=${token}`);
  await setTimeout(2200);
  server.child.kill('SIGCONT');
  expect(await (await feed).json()).toMatchObject([{ id: '' }]);
  const [line] = (await call('as-run', {})).entries;
  expect(line).toMatchObject({
    action: 'off',
    postId: '1',
    by: 'Touchline',
    detail: expect.stringContaining('blanked'),
  });
});

test('rule 24: each output’s health is known, with the time of its last contact', async () => {
  stopClock();
  const desk = await openDesk();
  const contactMs = Date.now();
  await fetch(desk.outputUrl('seen/overlay'));
  await desk.feed('on-air');
  passSeconds(5);
  expect((await desk.call('outputs', {})).health).toMatchObject([
    { kind: 'overlay', ok: false, lastContactMs: contactMs },
    { kind: 'feed', ok: true, lastContactMs: contactMs },
  ]);
});

test('rule 25: a reconnect brings no duplicate, and revives no rejected or deleted post', async () => {
  const desk = await openDesk();
  await desk.approve('1');
  await desk.reject('2');
  await desk.revise('2', { text: 'Newcastle have defended well' });
  desk.services.posts.erase(['3']);
  await desk.receive(cleanPosts());
  expect([(await desk.queue()).sort(), await desk.rundown()]).toEqual([['1', '4'], ['1']]);
});

test('rule 27: a goal burst never delays take or panic, which are answered while its posts wait to be scored', async () => {
  const desk = await openDesk();
  await desk.second('desk/approve', { matchId: desk.matchId, postId: '1', version: 1 });
  const burst = Array.from({ length: 8000 }, (_, id) => post(`burst-${id}`, `Goal for Arsenal, number ${id}`));
  desk.services.intake.receive(burst, [desk.matchId]);
  expect((await desk.second('desk/take', { postId: '1', version: 1 })).onAir).toBeDefined();
  expect((await desk.second('desk/panic', {})).onAir).toBeUndefined();
  expect((await desk.call('status', {})).backlog).toBeGreaterThan(0);
  expect(desk.services.matches.get(desk.matchId).posts).toBe(8004);
});

test('rule 29: nothing is reset while live', async () => {
  const desk = await openDesk();
  await desk.air('1');
  const { casparcg } = await desk.call('air-settings', {});
  await expect(desk.call('desk/mode', { mode: 'rehearsal' })).rejects.toThrow('Clear it');
  await expect(desk.call('air-settings/update', { casparcg: { ...casparcg, layer: 5 } })).rejects.toThrow('Clear it');
  await expect(desk.call('matches/delete', { matchId: desk.matchId })).rejects.toThrow('The desk is live');
  expect(await desk.onAir()).toBe('1');
  await desk.call('desk/clear', {});
  await desk.call('desk/mode', { mode: 'rehearsal' });
  await desk.call('matches/delete', { matchId: desk.matchId });
  expect((await desk.call('desk/mode', { mode: 'live' })).rundown).toEqual([]);
});
