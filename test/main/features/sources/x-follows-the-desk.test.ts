import { expect, it, onTestFinished, vi } from 'vitest';
import { HOUR_MS } from '../../../../src/shared/durations.ts';
import { startSources, tweet } from '../../../support/sources.ts';

it('reopens a stream that has finished when the kick-off is put back, and ends it when that is undone', async () => {
  const desk = await startSources();
  const { call, matchId } = desk;
  const { match } = await call('match', { matchId });
  await desk.turnOn('x');
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 5 * HOUR_MS, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  desk.x.publish(tweet(1));
  await desk.untilState('x', 'finished');

  await call('matches/update', { matchId, match: { ...match, kickoff: new Date().toISOString() } });
  await desk.untilState('x', 'live');
  await call('matches/update', { matchId, match });
  await expect.poll(async () => (await desk.health('x')).state).toBe('finished');
});

it('erases a deleted post from whichever queue a desk is looking at', async () => {
  const desk = await startSources();
  const { call, x, matchId } = desk;
  await desk.turnOn('x');
  x.publish(tweet(1, 'Arsenal are fucking useless'));
  await expect.poll(desk.ids).toEqual(['1']);
  x.remove('1');
  await expect.poll(async () => (await call('queue', { matchId, view: 'held' })).cards).toHaveLength(1);
  await expect.poll(desk.ids).toEqual([]);
});
