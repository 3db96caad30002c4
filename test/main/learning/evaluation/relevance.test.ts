import { describe, expect, it } from 'vitest';
import { meetsFloor } from '../../../../src/main/learning/evaluation/figure.ts';
import { evaluateRelevance } from '../../../../src/main/learning/evaluation/relevance.ts';
import { DATA, hasData } from '../../../support/files.ts';

describe.skipIf(!hasData)('on the mixed stream', () => {
  it('meets its floors, beside the published rule', async () => {
    const figures = await evaluateRelevance({ data: DATA, onProgress() {} });
    expect(figures.filter((figure) => !meetsFloor(figure))).toEqual([]);
    expect(figures.find(({ name }) => name.startsWith('Baseline')).value).toBeCloseTo(0.556, 3);
  });
});
