import { expect, it, onTestFinished, vi } from 'vitest';
import { HOUR_MS } from '../../../../src/shared/durations.ts';
import { tempFile } from '../../../support/files.ts';
import { filesHolding, startSources, tweet } from '../../../support/sources.ts';
import { JOBS, JOB_FILES, LOOKUP, problem } from '../../../support/x-server.ts';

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

it('keeps a post that has only lost its place, or that X makes nothing of', async () => {
  const { x, ids } = await afterTheMatch([tweet(1), tweet(2), tweet(3), tweet(4)]);
  const verdicts = [
    { id: '1', action: 'delete', reason: 'scrub_geo' },
    { id: '2', action: 'scrub_geo', reason: 'geo_scrubbed' },
    { id: '3', error: 'invalid_id' },
    { id: '4', action: 'delete', reason: 'suspended' },
  ];
  x.fail(JOB_FILES, { body: verdicts.map((verdict) => JSON.stringify(verdict)).join('\n') });
  passHours(13);
  await expect.poll(ids).toEqual(['1', '2', '3']);
});

it('asks X about no imported post whose id is a row number or was rounded, in a lookup or a job', async () => {
  const { x, call, matchId, ids, turnOn } = await startSources();
  const rounded = ['1464590000123456800', '1464590011123456800', '1464590022123456800'];
  // The last only looks rounded, as about one real id in a hundred does.
  const exact = ['1464590033123456789', '1464590044123456789', '1464590055123456800'];
  const texts = ['Saka runs at them', 'Odegaard finds space', 'Ramsdale tips it over', 'Partey shoots wide'];
  for (const file of [rounded, exact, ['7']]) {
    const lines = file.map((id, row) =>
      JSON.stringify({ id, text: `Arsenal: ${texts[row]}, ${id}`, created_at: new Date(), author_id: id }),
    );
    await call('import', { matchId, paths: [tempFile('posts.jsonl', lines.join('\n'))] });
  }
  for (const id of exact) x.store(tweet(id));
  await turnOn('x');
  for (const view of ['voices', 'held']) await call('queue', { matchId, view });
  await expect.poll(() => x.requestsTo(LOOKUP).length).toBeGreaterThan(2);
  passHours(13);
  await expect.poll(() => x.jobs[0]?.ids).toEqual(exact);
  expect(ids()).toEqual([...rounded, ...exact, '7']);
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
