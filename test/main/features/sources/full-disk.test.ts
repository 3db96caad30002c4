import { describe, expect, it } from 'vitest';
import { cleanPosts, deskOf, openDesk } from '../../../support/desk.ts';
import { filesHolding, startSources, tweet } from '../../../support/sources.ts';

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

describe('on a full disk, with posts from the own feed', () => {
  async function withApproved() {
    const desk = await openDesk([]);
    const send = (delivery) => desk.call('posts', { matchId: desk.matchId, ...delivery });
    const [fresh, ...posts] = cleanPosts();
    await send({ posts });
    await desk.settle();
    for (const { id } of posts) await desk.approve(id);
    const setFull = (isFull) => desk.services.db.sqlite.pragma(`query_only = ${isFull}`);
    setFull(true);
    return { ...desk, send, fresh, posts, setFull };
  }

  it('one delivery pulls all that it deletes or edits, though its new post cannot be stored', async () => {
    const { send, fresh, posts, rundown } = await withApproved();
    const edited = { ...posts[2], text: 'Arsenal, on second thoughts' };
    const delivery = { posts: [fresh, edited], deletes: [posts[0].id], deleteAuthors: [`@${posts[1].author.handle}`] };
    await expect(send(delivery)).rejects.toThrow(/disk is full/);
    await expect.poll(rundown).toEqual([]);
  });

  it('a post whose refused edit is undone can be approved again', async () => {
    const desk = await withApproved();
    const [first] = desk.posts;
    await expect(desk.send({ posts: [{ ...first, text: 'Arsenal, on second thoughts' }] })).rejects.toThrow(/full/);
    desk.setFull(false);
    await desk.send({ posts: [first] });
    await desk.approve(first.id);
    expect(await desk.rundown()).toContain(first.id);
  });
});
