import { beforeEach, expect, test } from 'vitest';
import { cleanPosts, openDesk, passSeconds, stopClock } from '../../../support/desk.ts';

beforeEach(() => stopClock());

async function withRundown(posts = cleanPosts()) {
  const desk = await openDesk(posts);
  for (const id of ['1', '2', '3']) await desk.approve(id);
  return desk;
}

const block = (desk, postId) => desk.call('desk/block', { matchId: desk.matchId, postId });
const blocked = async (desk) => (await desk.call('desk/blocked', {})).authors.map(({ label }) => label);

test.each([
  ['the approval of @fan_4’s post', (desk) => desk.approve('4', { preview: true })],
  ['the approval of @fan_2’s post', (desk) => desk.approve('2', { preview: true })],
  ['the reopening of @fan_2’s post', (desk) => desk.reopen('2')],
  ['the rejection of @fan_1’s post', (desk) => desk.reject('1')],
  ['the block of @fan_1', (desk) => block(desk, '1')],
  [
    'the move of @fan_1’s post',
    async (desk) => desk.call('desk/move', { itemId: (await desk.view()).preview.id, to: 2 }),
  ],
  ['the tidying of the rundown', (desk) => desk.call('desk/tidy', {})],
])('undo restores all that %s changed, and names it', async (name, act) => {
  const desk = await withRundown();
  passSeconds(16 * 60);
  const standing = async () => {
    const { rundown, preview } = await desk.view();
    return [rundown, preview?.id, await desk.queue(), await blocked(desk)];
  };
  const before = await standing();
  await act(desk);
  expect(await standing()).not.toEqual(before);
  expect(await desk.undo()).toBe(`Undid ${name}.`);
  expect(await standing()).toEqual(before);
});

test('it walks back this desk’s acts in order, and leaves another desk’s', async () => {
  const desk = await withRundown();
  await desk.reject('2');
  await desk.second('desk/approve', { matchId: desk.matchId, postId: '4', version: 1 });
  const rundowns = [];
  for (let step = 0; step < 4; step++) rundowns.push(await desk.undo().then(desk.rundown));
  expect(rundowns.map((ids) => ids.join(''))).toEqual(['1234', '124', '14', '4']);
  await expect(desk.undo()).rejects.toThrow('no recent decision');
});

test('two unnamed browsers each have their own', async () => {
  const desk = await openDesk();
  const [one, two] = ['one', 'two'].map(desk.tab);
  await one('desk/approve', { matchId: desk.matchId, postId: '1', version: 1 });
  await two('desk/approve', { matchId: desk.matchId, postId: '2', version: 1 });
  await one('desk/undo', {});
  expect(await desk.rundown()).toEqual(['2']);
});

test('it never passes over what has aired to reach an earlier block', async () => {
  const desk = await openDesk();
  await block(desk, '4');
  await desk.air('1');
  for (let press = 0; press < 2; press++) await expect(desk.undo()).rejects.toThrow('@fan_1’s post: it has aired');
  expect([await blocked(desk), await desk.onAir()]).toEqual([['@fan_4'], '1']);
});

test('a restored approval is logged, and does not go back on air', async () => {
  const desk = await openDesk();
  await desk.air('1');
  await desk.reject('1');
  await desk.undo();
  expect([await desk.rundown(), await desk.onAir()]).toEqual([['1'], undefined]);
  expect((await desk.log()).at(-1)).toMatchObject({ action: 'approve', postId: '1', detail: 'Restored by undo.' });
});

test('it does not restore the approval of a post that has since been edited, deleted or rejected', async () => {
  const author = { handle: 'pest' };
  const desk = await withRundown(cleanPosts().map((clean) => ({ ...clean, author })));
  await desk.approve('4');
  await block(desk, '1');
  await desk.revise('1', { text: 'Arsenal were lucky there' });
  desk.services.posts.erase(['2']);
  await desk.second('desk/reject', { matchId: desk.matchId, postId: '3' });
  expect(await desk.undo()).toBe('Undid the block of @pest. 3 approvals have lapsed since.');
  expect(await desk.rundown()).toEqual(['4']);
});

test('undoing an unblocking pulls what another desk has aired of that author since', async () => {
  const desk = await openDesk();
  await block(desk, '1');
  await desk.second('desk/unblock', { author: '@fan_1' });
  await desk.air('1');
  await desk.second('desk/undo', {});
  expect([await blocked(desk), await desk.onAir(), await desk.rundown()]).toEqual([['@fan_1'], undefined, []]);
});
