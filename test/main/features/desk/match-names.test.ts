import { expect, test } from 'vitest';
import { KICKOFF, atMinute, post } from '../../../support/core.ts';
import { deskOf, openDesk, stopClock } from '../../../support/desk.ts';

test('a graphic names its match only in a show of several', async () => {
  stopClock();
  const desk = await openDesk();
  const create = async (home, away, kickoff) =>
    (await desk.call('matches/create', { match: { home, away, kickoff } })).id;
  const named = async () => (await desk.view()).rundown.map(({ graphic }) => graphic.match);

  const lastWeek = deskOf(desk, await create('Everton', 'Fulham', atMinute(-7 * 24 * 60)));
  const { rundown } = await desk.approve('1');
  expect([rundown[0].match, await named()]).toEqual(['Arsenal v Newcastle', [undefined]]);

  await lastWeek.receive([post(9, 'Everton deserved that win over Fulham', { createdAt: atMinute(10 - 7 * 24 * 60) })]);
  await lastWeek.approve('9');
  expect(await named()).toEqual(['Arsenal v Newcastle', 'Everton v Fulham']);
  await desk.undo();
  expect(await named()).toEqual([undefined]);

  await create('Burnley', 'Chelsea', KICKOFF);
  await desk.take();
  const [{ graphic }, [row]] = await Promise.all([desk.frame(), desk.feed('on-air')]);
  expect([graphic.match, row.match]).toEqual(['Arsenal v Newcastle', 'Arsenal v Newcastle']);
});
