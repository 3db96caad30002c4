import { beforeEach, expect, test } from 'vitest';
import { openDesk, passSeconds, stopClock, viewBetweenSlides } from '../../../support/desk.ts';

const SECONDS = 10;

beforeEach(() => stopClock());

async function cue(desk, postIds, more) {
  for (const postId of postIds) await desk.approve(postId);
  const { rundown } = await desk.view();
  const itemIds = postIds.map((postId) => rundown.find(({ graphic }) => graphic.post.id === postId).id);
  passSeconds(4);
  return desk.call('desk/carousel', { itemIds, seconds: SECONDS, ...more });
}

/** What is on air after each of some slides' time. */
async function watch(desk, slides) {
  const seen = [];
  while (seen.length < slides) {
    passSeconds(SECONDS);
    await viewBetweenSlides(desk);
    seen.push(await desk.onAir());
  }
  return seen;
}

test('one take plays the list that was previewed, logs each post, and no later approval joins', async () => {
  const desk = await openDesk();
  await cue(desk, ['3', '1', '2']);
  expect([await desk.onAir(), (await desk.call('desk/tally', {})).preview]).toEqual([undefined, 'Carousel']);
  await expect(desk.call('desk/take', { postId: '3', version: 1 })).rejects.toThrow('Name its cue');
  expect((await desk.take()).preview).toBeUndefined();
  await desk.approve('4');
  expect(await watch(desk, 3)).toEqual(['1', '2', undefined]);

  const log = await desk.log();
  expect(log.flatMap(({ action, postId }) => (action === 'carousel' ? postId : []))).toEqual(['3', '1', '2']);
  expect(log.slice(-2).map(({ action, detail }) => [action, detail])).toEqual([
    ['take', 'Lower third, approved by Console, 3 of 3 in a carousel taken by Console'],
    ['off', 'The carousel ended.'],
  ]);
});

test('a post that could not be taken, or is not as it was previewed, is skipped', async () => {
  const desk = await openDesk();
  const { rundown } = await cue(desk, ['1', '2', '3', '4'], { loop: true });
  await desk.take();
  desk.services.posts.erase(['2']);
  await desk.second('desk/preview', { itemId: rundown[2].id });
  await desk.second('desk/template', { template: 'card' });
  expect(await watch(desk, 3)).toEqual(['4', '1', '4']);
  expect((await desk.view()).notices[0].text).toMatch(
    'Skipped post 3 of the carousel. It is not drawn as it was previewed.',
  );
  passSeconds(15 * 60);
  expect(await watch(desk, 1)).toEqual([undefined]);
});

test('whatever takes its post off air stops it for good', async () => {
  let desk = await openDesk();
  const stops = {
    clear: () => desk.call('desk/clear', {}),
    hold: () => desk.second('desk/hold', {}).then(() => desk.call('desk/resume', {})),
    panic: () => desk.second('desk/panic', {}).then(() => desk.call('desk/resume', {})),
    'a panic that was slow to arrive': () => desk.second('desk/panic', { ageMs: 8000 }),
    restart: async () => (desk = await desk.restart()),
    delete: () => desk.services.posts.erase(['2']),
  };
  for (const [name, stop] of Object.entries(stops)) {
    await cue(desk, ['1', '2', '3']);
    await desk.take();
    expect(await watch(desk, 1)).toEqual(['2']);
    await stop();
    expect([name, await desk.onAir(), ...(await watch(desk, 1))]).toEqual([name, undefined, undefined]);
  }
});

test('it is undone until it is taken, holds only what could air, and gives way to another take', async () => {
  const desk = await openDesk();
  const { rundown } = await cue(desk, ['1', '2']);
  expect(await desk.undo()).toBe('Undid the cueing of the carousel.');
  expect((await desk.view()).preview).toMatchObject({ id: rundown[0].id, carousel: undefined });

  const [, { id: segmentId }] = (await desk.call('desk/segment/add', { name: 'Half-time' })).segments;
  const { otherItems } = await desk.approve('3', { segmentId });
  const itemIds = [rundown[0].id, otherItems[0].id];
  await expect(desk.call('desk/carousel', { itemIds })).rejects.toThrow('Post 2 of the carousel cannot air');

  await cue(desk, ['1', '2']);
  await desk.take();
  await expect(desk.undo()).rejects.toThrow('a carousel is playing');
  await expect(desk.call('desk/segment/start', { segmentId })).rejects.toThrow('A carousel is playing');
  await desk.air('4');
  expect(await watch(desk, 1)).toEqual(['4']);
});
