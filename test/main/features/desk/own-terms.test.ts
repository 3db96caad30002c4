import { beforeEach, expect, test, vi } from 'vitest';
import { DEFAULT_THRESHOLDS, PRESETS, SLUR_TIER } from '../../../../src/shared/scores.ts';
import { termsIn } from '../../../../src/shared/term-entry.ts';
import { openDesk, stopClock } from '../../../support/desk.ts';

beforeEach(() => stopClock());

const changeTerms = (desk, terms) => desk.call('settings/update', { terms: { added: [], allowed: [], ...terms } });

test('a station’s own terms hold after the watershed too, unless they are given a tier', async () => {
  vi.setSystemTime('2021-11-27T23:00Z');
  const desk = await openDesk();
  await desk.call('settings/update', { thresholds: { ...DEFAULT_THRESHOLDS, ...PRESETS.watershed } });
  await changeTerms(desk, { added: [{ term: 'Saka, defended' }, { term: 'bouncing', tier: 3 }] });
  await desk.settle();
  for (const id of ['1', '2']) await expect(desk.approve(id)).rejects.toThrow('never airs');
  await desk.air('3');
  expect(await desk.onAir()).toBe('3');
});

test('commas part terms, but not the digits of a number', () => {
  expect(termsIn(' Rice,Saka , bottle job;10,000 fans,, Rice')).toEqual(['Rice', 'Saka', 'bottle job', '10,000 fans']);
});

test.each([
  ['allowing a slur', { allowed: ['Pikey'] }],
  ['allowing one in a list, under another spelling', { allowed: ['crap, p1keys'] }],
  ['lowering one', { added: [{ term: 'pikey', tier: 1 }] }],
])('%s is refused, and nothing is stored', async (_, terms) => {
  const desk = await openDesk([]);
  await expect(changeTerms(desk, terms)).rejects.toThrow('is listed as a slur, so it never airs');
  expect((await desk.call('settings', {})).terms).toEqual({ added: [], allowed: [] });
});

test('a full name that contains a slur can be allowed', async () => {
  const desk = await openDesk([]);
  expect((await changeTerms(desk, { allowed: ['Kike Hermoso'] })).terms.allowed).toEqual(['Kike Hermoso']);
});

test('a slur that was stored as allowed, or lowered, is shown as the list treats it', async () => {
  const desk = await openDesk([]);
  desk.services.settings.update({ terms: { added: [{ term: 'pikey', tier: 1 }], allowed: ['Pikey, crap', 'arse'] } });
  expect((await desk.call('settings', {})).terms).toEqual({
    added: [{ term: 'pikey', tier: SLUR_TIER }],
    allowed: ['crap', 'arse'],
  });
});
