import { describe, expect, it } from 'vitest';
import { deskOf } from '../../support/desk.ts';
import { filesHolding, startSources, tweet } from '../../support/sources.ts';

const TEXTS = [
  'Brilliant save from Ramsdale, Arsenal have a proper goalkeeper at last',
  'What a finish from Saka, Arsenal are flying today',
  'The Emirates is bouncing, come on Arsenal',
];

/** Live, with three posts of a network: on air, approved, and in the queue. From then on every write fails. */
async function onAFullDisk(network) {
  const sources = await startSources();
  const { x, bluesky, matchId, services } = sources;
  const desk = deskOf(sources, matchId);
  const publish = (text, n) =>
    network === 'x' ? (x.publish(tweet(n + 1, text)), String(n + 1)) : bluesky.publish(`fan${n}`, text);
  await sources.turnOn(network);
  const ids = TEXTS.map(publish);
  await expect.poll(() => desk.queue()).toHaveLength(3);
  await desk.call('desk/mode', { mode: 'live' });
  await desk.air(ids[0]);
  await desk.approve(ids[1]);
  const setFull = (isFull) => services.db.sqlite.pragma(`query_only = ${isFull}`);
  setFull(true);
  // A post that cannot be stored holds up the stream behind it.
  publish('Arsenal again', 3);
  await expect.poll(async () => (await sources.health(network)).state).toBe('retrying');
  return { ...sources, ...desk, ids, setFull, remove: (id) => sources[network].remove(id) };
}

describe.each(['x', 'bluesky'])('on a full disk, with posts from %s', (network) => {
  it('a deleted post leaves the air, the rundown and the queue, and is erased once there is room', async () => {
    const desk = await onAFullDisk(network);
    desk.remove(desk.ids[0]);
    await expect.poll(() => desk.onAir()).toBeUndefined();
    desk.remove(desk.ids[1]);
    desk.remove(desk.ids[2]);
    await expect.poll(() => desk.queue()).toEqual([]);
    expect(await desk.rundown()).toEqual([]);

    desk[network].refuse();
    desk.setFull(false);
    const approval = { matchId: desk.matchId, postId: desk.ids[2], version: 1 };
    await expect(desk.call('desk/approve', approval)).rejects.toThrow(/deleted|no scored post/);
    await expect.poll(() => TEXTS.flatMap((text) => filesHolding(desk.home, text))).toEqual([]);
    await expect.poll(async () => (await desk.log()).filter(({ action }) => action === 'withdraw')).toHaveLength(2);
  });

  it('a new name pulls a post from the air', async () => {
    const desk = await onAFullDisk(network);
    if (network === 'x') desk.x.change('1', { author: { ...tweet(1).author, name: 'Someone else' } });
    else desk.bluesky.setProfile('fan0', { displayName: 'Someone else' });
    await expect.poll(() => desk.onAir()).toBeUndefined();
    desk.setFull(false);
    await expect.poll(() => desk.stored(desk.ids[0]).version).toBe(2);
    await desk.settle();
    await desk.approve(desk.ids[0]);
  });

  it('a source that cannot be turned off goes on learning of deletes', async () => {
    const desk = await onAFullDisk(network);
    await expect(desk.call('sources/stop', { source: network })).rejects.toThrow(/disk is full/);
    desk.remove(desk.ids[0]);
    await expect.poll(() => desk.onAir()).toBeUndefined();
  });
});
