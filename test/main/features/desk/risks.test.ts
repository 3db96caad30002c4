import { expect, it, vi } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../../../../src/shared/scores.ts';
import { post } from '../../../support/core.ts';
import { cleanPosts, openDesk } from '../../../support/desk.ts';

const BET = post(5, 'Saka has just won my acca, Arsenal are flying');
const BRIBE = post(6, 'Newcastle have clearly bribed this referee to stop Arsenal');
const open = (options) => openDesk([...cleanPosts(), BET, BRIBE], options);
const setRisks = (desk, risks) => desk.call('settings/update', { thresholds: { ...DEFAULT_THRESHOLDS, risks } });
const watch = (desk, ...watchTopics) => desk.call('settings/update', { watchTopics });
const heldAs = (desk, risk) => desk.queue({ view: 'held', risk });

it('holds, warns of or ignores each risk as it is set, and runs no model for that', async () => {
  const desk = await open();
  const card = () => desk.services.queues.card(desk.matchId, '5');
  expect([await heldAs(desk, 'gambling'), await heldAs(desk, 'allegation')]).toEqual([['5'], ['6']]);
  const { scorer } = desk.services.engine;
  const score = vi.spyOn(scorer, 'scoreBatch');

  await setRisks(desk, { gambling: 'warn' });
  expect(await card()).toMatchObject({ held: [], flags: [{ label: 'Gambling', action: 'warn' }] });
  expect(await desk.queue({ view: 'held', reason: 'risk' })).toEqual(['6']);
  expect((await desk.approve('5')).preview.warnings).toEqual([expect.stringMatching(/^Risk: Gambling \(.*“acca”/)]);

  await setRisks(desk, { gambling: 'ignore' });
  expect(await card()).toMatchObject({ held: [], flags: [] });
  expect((await desk.view()).preview.warnings).toEqual([]);
  expect(desk.services.engine.scorer).toBe(scorer);
  expect(score).not.toHaveBeenCalled();
});

it('releases a risk only for a reason, which the as-run log keeps', async () => {
  const desk = await open();
  await expect(desk.approve('5')).rejects.toThrow('It is held (Gambling)');
  await expect(desk.release('5', { reason: '  ' })).rejects.toThrow('Give a reason');
  await desk.release('5', { reason: 'Cleared by compliance' });
  await desk.air('5');
  expect(await desk.onAir()).toBe('5');
  const log = await (await desk.restart()).log();
  expect(log.find(({ action }) => action === 'release').detail).toBe('Held as Gambling. Reason: Cleared by compliance');
});

it('pulls a post that a new topic names, although it was released from another risk', async () => {
  const desk = await open();
  await desk.release('5', { reason: 'Cleared by compliance' });
  await desk.air('5');
  await watch(desk, { name: 'the stadium fire' });
  expect(await desk.onAir()).toBe('5');
  await watch(desk, { name: 'Saka' });
  expect(await desk.onAir()).toBeUndefined();
  await vi.waitFor(async () => expect(await heldAs(desk, 'watched')).toEqual(['1']));
  await expect(desk.release('5')).rejects.toThrow('Watch topic: Saka');
  await watch(desk);
  await vi.waitFor(async () => expect(await heldAs(desk, 'watched')).toEqual([]));
});

it('holds stored posts that are close to a topic in meaning, but not all that share a name with it', async () => {
  const posts = [
    post(1, 'Harper is set to leave Arsenal, he has asked for a move to another club'),
    post(2, 'Harper! What a save for Arsenal'),
  ];
  const desk = await openDesk(posts, { encoder: true });
  await desk.services.queues.readFinal({ matchId: desk.matchId, view: 'reactions', limit: 10 });
  await watch(desk, { name: 'Harper transfer request', examples: ['Harper wants to quit and join a new team'] });
  await vi.waitFor(async () => expect(await heldAs(desk, 'watched')).toEqual(['1']), 30_000);
  expect(await desk.queue()).toEqual(['2']);
});
