import { expect, test } from 'vitest';
import { nameToRead } from '../../../../src/main/features/people/presenter.ts';
import { POLL, votes } from '../../../support/crowd.ts';
import { openDesk, passSeconds, stopClock } from '../../../support/desk.ts';
import { linkFor } from '../../../support/people.ts';

test.each([
  ['🔴 𝓙𝓸 𝓑𝓵𝓸𝓰𝓰𝓼 ⚪️', '@jo', 'Jo Bloggs'],
  ['Seán O’Neill-Hart™', '@sean', 'Seán O’Neill-Hart'],
  ['Pie & Mash | AFC', '@pie', 'Pie & Mash AFC'],
  ['محمد ⚽', '@m', 'محمد'],
  ['⚽️🏆', '@north_bank_88', 'north bank 88'],
  ['', '@gooner.bsky.social', 'gooner'],
  ['', '', ''],
])('the name %j with the handle %j is read as %j', (name, handle, read) => {
  expect(nameToRead({ name, handle })).toBe(read);
});

test('the presenter is shown as next only what could be taken now', async () => {
  stopClock();
  const desk = await openDesk();
  const presenter = await linkFor(desk, 'presenter');
  async function shown() {
    const { onAir, next, isStopped } = await presenter.call('presenter', {});
    return [onAir?.readAs, next?.readAs, isStopped];
  }
  await desk.approve('2');
  await desk.air('1');
  expect(await shown()).toEqual(['Fan 1', 'Fan 2', false]);
  passSeconds(16 * 60);
  expect(await shown()).toEqual(['Fan 1', undefined, false]);
  await desk.approve('2');
  await desk.call('desk/hold', {});
  expect(await shown()).toEqual([undefined, undefined, true]);
  await desk.call('desk/resume', {});
  expect(await shown()).toEqual([undefined, 'Fan 2', false]);
  await desk.call('desk/panic', {});
  expect(await shown()).toEqual([undefined, undefined, true]);
});

test('while a carousel plays, its next post is next', async () => {
  stopClock();
  const desk = await openDesk();
  for (const id of ['1', '2', '3']) await desk.approve(id);
  const [first, , third] = (await desk.view()).rundown;
  await desk.call('desk/carousel', { itemIds: [first.id, third.id] });
  await desk.take();
  expect(await desk.call('presenter', {})).toMatchObject({ onAir: { readAs: 'Fan 1' }, next: { readAs: 'Fan 3' } });
});

test('a graphic of the crowd is read by its title, as it was written', async () => {
  stopClock();
  const { call, matchId } = await openDesk(votes());
  const { id: pollId } = await call('crowd/open-poll', { matchId, ...POLL });
  await call('crowd/preview', { subject: { kind: 'poll', pollId } });
  expect((await call('presenter', {})).next.readAs).toBe('Who has been best?');
});
