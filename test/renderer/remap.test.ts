import { expect, test } from 'vitest';
import { keymap } from '../../src/renderer/keys/keymap.ts';
import { keyClash, remapped } from '../../src/renderer/keys/remap.ts';

const defaults = keymap.get();

test('a stored choice replaces an action’s keys, and leaves the others', () => {
  const keys = remapped(defaults, { 'air.take': ['F2'], 'no.such': ['F3'] });
  expect(keys).toEqual({ ...defaults, 'air.take': { ...defaults['air.take'], keys: ['F2'] } });
});

test('a choice made before another action had its key still stands, with the other choices', () => {
  const keys = remapped(defaults, { 'air.take': ['Q'], 'air.panic': ['F1'] });
  expect([keys['air.take'].keys, keys['air.panic'].keys, keys['segment.suggest'].keys]).toEqual([['Q'], ['F1'], []]);
});

test('take and clear never share a key, however the choices were stored', () => {
  expect(remapped(defaults, { 'air.take': ['C'] })).toBe(defaults);
});

test('panic always has a key, and never one that is typed', () => {
  expect(remapped(defaults, { 'air.panic': [] })['air.panic'].keys).toEqual(['Shift+Escape']);
  expect(keyClash(defaults, 'air.panic', 'Q')).toContain('typing key');
  expect(keyClash(defaults, 'air.panic', 'F1')).toBeUndefined();
});
