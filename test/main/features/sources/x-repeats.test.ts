import { expect, it } from 'vitest';
import { deskOf } from '../../../support/desk.ts';
import { startSources, tweet } from '../../../support/sources.ts';
import { LOOKUP, USAGE, problem } from '../../../support/x-server.ts';

const CAP_USD = 6;
const TEXTS = [
  'What a finish from Saka, Arsenal are flying today',
  'Newcastle have defended so well in this first half',
  'The Emirates is bouncing, come on Arsenal',
  'Brilliant save to keep Newcastle in it against Arsenal',
];

/** Post 1 is on air, 2 in preview, 3 approved and 4 in the queue. */
async function onAir(prepare = () => {}) {
  const sources = await startSources({ timing: { recheckMs: 20, tickMs: 5 } });
  const { x, call, matchId } = sources;
  prepare(x);
  await call('sources/update', { xCapUsd: CAP_USD });
  await sources.turnOn('x');
  for (const [index, text] of TEXTS.entries()) x.publish(tweet(index + 1, text));
  const desk = deskOf(sources, matchId);
  await expect.poll(() => desk.queue()).toHaveLength(4);
  await desk.air('1');
  await desk.approve('2', { preview: true });
  await desk.approve('3');
  const lookups = () => x.requestsTo(LOOKUP).map(({ query }) => query.get('ids').split(','));
  const lastCheckOf = (id) => lookups().findLastIndex((ids) => ids.includes(id));
  return { ...sources, lookups, lastCheckOf, spentUsd: async () => (await call('sources', {})).spend.usd };
}

it('charges nothing for re-checks that X does not count, or for what other programs read earlier', async () => {
  const { lookups, lastCheckOf, spentUsd, problems } = await onAir((x) => (x.readByOthers = 5000));
  await expect.poll(() => lastCheckOf('4')).toBeGreaterThan(0);
  // More than the whole cap would buy.
  await expect.poll(() => lookups().flat().length).toBeGreaterThan(CAP_USD / 0.015);
  expect([await spentUsd(), await problems('x')]).toEqual([0.06, '']);
});

it('meters re-checks that X bills, cuts those on air and in preview last, and says so', async () => {
  const { x, call, lastCheckOf, spentUsd, problems, ids } = await onAir();
  x.billsRepeats = true;
  await expect.poll(() => problems('x')).toMatch(/even on air and in preview: X is billing them/);
  expect(lastCheckOf('4')).toBeLessThan(lastCheckOf('3'));
  expect(lastCheckOf('3')).toBeLessThan(Math.min(lastCheckOf('1'), lastCheckOf('2')));
  // Up to 50 posts are taken to be on their way.
  expect(x.billedUsd()).toBeLessThanOrEqual(CAP_USD + 50 * 0.015);
  expect(await spentUsd()).toBeGreaterThanOrEqual(x.billedUsd() - 50 * 0.015);

  x.remove('1');
  await call('sources/update', { xCapUsd: 100 });
  await expect.poll(ids).not.toContain('1');
  await expect.poll(() => problems('x')).toBe('');
});

it('counts every re-check against the cap while X’s figures cannot be read, and goes on once they can', async () => {
  const { x, lookups, problems, ids } = await onAir();
  x.fail(USAGE, problem(503, 'unavailable'));
  const before = lookups().length;
  await expect.poll(() => problems('x')).toMatch(/even on air and in preview: X’s usage figures cannot be read/);
  const repeats = lookups().slice(before).flat().length;
  // A reading may have been on its way.
  expect(repeats * 0.015).toBeLessThan(1.1 * CAP_USD);

  x.mend();
  x.remove('4');
  await expect.poll(ids).not.toContain('4');
  await expect.poll(() => problems('x')).toBe('');
});

const usageOf = (daily) => ({ body: { data: { daily_project_usage: daily } } });
const today = () => new Date().toISOString().slice(0, 10);

it('reads figures that are laid out by app, as X’s guide has them', async () => {
  const { x, lookups, spentUsd } = await onAir();
  await expect.poll(() => lookups().flat().length).toBeGreaterThan(10);
  x.fail(USAGE, usageOf([{ date: today(), usage: [{ tweets_consumed: 40 }, { tweets_consumed: 40 }] }]));
  await expect.poll(spentUsd).toBeGreaterThan(0.06);
});

it('takes no re-check to be free while X’s figures stand still, and goes on once they move', async () => {
  const { x, problems } = await onAir((x) => x.fail(USAGE, usageOf({ usage: [{ date: today(), usage: '4' }] })));
  await expect.poll(() => x.requestsTo(USAGE).length).toBeGreaterThan(1);
  for (let id = 10; id < 70; id++) x.publish(tweet(id));
  await expect.poll(() => problems('x')).toMatch(/even on air and in preview: X’s usage figures are behind/);
  x.mend();
  await expect.poll(() => problems('x')).toBe('');
});
