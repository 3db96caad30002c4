import { expect, it } from 'vitest';
import { ndcg, regressionFigures } from '../../../../src/main/learning/evaluation/engagement-measures.ts';

it('measures R² against the mean', () => {
  expect(regressionFigures([0, 1, 2], [1, 1, 1])).toEqual({ r2: 0, mse: 2 / 3 });
  expect(regressionFigures([0, 1, 2], [0, 1, 1]).r2).toBe(0.5);
});

it('measures the top of an order against the best possible', () => {
  expect(ndcg([0, 3, 1], [0, 9, 5], 2)).toBe(1);
  expect(ndcg([0, 3, 1], [9, 5, 0], 2)).toBeCloseTo(3 / Math.log2(3) / (3 + 1 / Math.log2(3)));
});
