import { expect, it, onTestFinished, vi } from 'vitest';
import { HOUR_MS } from '../../../../src/shared/durations.ts';
import { filesHolding, startSources, tweet } from '../../../support/sources.ts';
import { JOBS, JOB_FILES, problem } from '../../../support/x-server.ts';

function passHours(hours) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + hours * HOUR_MS, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

/** Posts that came from X, which has since been turned off. */
async function afterTheMatch(posts) {
  const desk = await startSources();
  await desk.turnOn('x');
  for (const post of posts) desk.x.publish(post);
  await expect.poll(desk.ids).toHaveLength(posts.length);
  await desk.call('sources/stop', { source: 'x' });
  return desk;
}

it('erases what X reports as deleted, closed or edited, with the source off, and asks again twice a day', async () => {
  const desk = await afterTheMatch([tweet(1, 'Arsenal and the zebra crossing'), tweet(2), tweet(3), tweet(4)]);
  const { x, services, matchId } = desk;
  services.intake.receive([{ ...tweet(5), network: 'bluesky' }], [matchId]);
  x.remove('1');
  x.remove('2', 'not-authorized-for-resource');
  x.edit('3', '30', 'Arsenal, on second thoughts');
  passHours(13);
  await expect.poll(desk.ids).toEqual(['4', '5']);
  expect(x.jobs.map(({ ids }) => ids)).toEqual([['1', '2', '3', '4']]);
  expect(x.requestsTo(JOB_FILES).map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  await expect.poll(() => filesHolding(desk.home, 'zebra')).toEqual([]);

  x.remove('4');
  await desk.restart();
  passHours(13);
  await expect.poll(desk.ids).toEqual(['5']);
  expect(x.jobs).toHaveLength(2);
});

it('erases the words of a quoted post that is gone, though it was never stored itself', async () => {
  const desk = await startSources();
  await desk.turnOn('x');
  desk.x.store(tweet(8, 'An old boast about the giraffe'));
  desk.x.publish(tweet(1, undefined, { quotes: '8' }));
  await expect.poll(() => desk.stored('1')?.post.quoted.text).toContain('giraffe');
  await desk.call('sources/stop', { source: 'x' });
  desk.x.remove('8');
  passHours(13);
  await expect.poll(() => JSON.stringify(desk.stored('1'))).not.toContain('giraffe');
  expect(desk.ids()).toEqual(['1']);
});

it.each([
  ['is refused', (x) => x.fail(JOBS, problem(403, 'client-forbidden')), /no access/],
  ['cannot be given its ids', (x) => x.fail(JOB_FILES, { status: 404, body: '' }), /answered 404/],
  ['fails', (x) => (x.jobsEndAs = 'failed'), /did not finish/],
])('says when a job %s, erases nothing, and tries again', async (_, spoil, words) => {
  const { x, ids, services } = await afterTheMatch([tweet(1), tweet(2)]);
  x.remove('1');
  spoil(x);
  passHours(13);
  await expect.poll(() => services.background.fault, { interval: 10 }).toMatch(words);
  expect(ids()).toEqual(['1', '2']);
  x.mend();
  x.jobsEndAs = 'complete';
  await expect.poll(ids).toEqual(['2']);
  await expect.poll(() => services.background.fault).toBeUndefined();
});
