import { expect, test } from 'vitest';
import { atMinute, post } from '../../../support/core.ts';
import { cleanPosts, openDesk, stopClock } from '../../../support/desk.ts';

const pundit = { id: '77', handle: 'The_Pundit', name: 'A Pundit' };

test('the watch list gathers its accounts’ posts, latest first, and lifts no hold', async () => {
  stopClock();
  let desk = await openDesk([
    ...cleanPosts(),
    post(5, 'Arsenal need more width against this Newcastle side', { author: pundit, createdAt: atMinute(5) }),
    post(6, 'Quel match pour Arsenal ce soir', { author: pundit, createdAt: atMinute(11), lang: 'fr' }),
    post(7, 'Agree with @The_Pundit about Arsenal', { author: { id: '78', handle: 'other', name: 'A Pundit' } }),
  ]);
  const watched = async () =>
    (await desk.call('watch-list/posts', { matchId: desk.matchId })).cards.map(({ post: { id }, held }) =>
      [id, ...held].join(' '),
    );
  expect(await watched()).toEqual([]);
  await expect(desk.call('watch-list/add', { handles: ['two words'], kind: 'pundit' })).rejects.toThrow(
    'Give a handle',
  );
  await desk.second('watch-list/add', { handles: ['the_pundit', '@Fan_1'], kind: 'pundit' });
  expect(await watched()).toEqual(['6 language', '1', '5']);
  await expect(desk.approve('6')).rejects.toThrow('It is held');

  await desk.reject('5');
  await desk.call('watch-list/remove', { handle: 'fan_1' });
  expect(await watched()).toEqual(['6 language']);
  expect(await desk.undo()).toBe('Undid the removal of @Fan_1 from the watch list.');
  expect((await desk.log({ search: 'watch list' })).map(({ detail }) => detail).slice(-2)).toEqual([
    'Removed @Fan_1.',
    'Added @Fan_1, as a pundit.',
  ]);
  desk = await desk.restart();
  expect(await watched()).toEqual(['6 language', '1']);
});
