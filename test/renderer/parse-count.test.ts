import { expect, test } from 'vitest';
import { parseCount } from '../../src/renderer/lab/what-if/parse-count.ts';

test('a count is read as people write it, or not at all', () => {
  expect(['1.5M', '12k', '1,500', '1 500', ' 15 ', '0'].map(parseCount)).toEqual([
    1_500_000, 12_000, 1500, 1500, 15, 0,
  ]);
  expect(['1.5', '1,5M', '-3', 'many', ''].filter((typed) => parseCount(typed) !== undefined)).toEqual([]);
});
