import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOLD, causeHolds, reasonsOf, thresholdHolds, thresholdsFrom } from '../../../src/main/ranking/holds.ts';
import { DEFAULT_THRESHOLDS } from '../../../src/shared/scores.ts';

const share = fc.double({ min: 0, max: 1, noNaN: true });
const clean = { toxicity: 0, hate: 0, tier: 0, sentiment: 0, risks: [] };

test('a request holds a post as toxic exactly when its toxicity reaches the threshold', async () => {
  await fc.assert(
    fc.property(share, share, share, (toxicity, hateShare, threshold) => {
      const limits = thresholdsFrom({ toxicity: threshold, sentiment: ['neutral'] });
      const holds = thresholdHolds({ ...clean, toxicity, hate: toxicity * hateShare }, limits);
      expect(holds).toBe(toxicity >= threshold ? HOLD.toxic : 0);
    }),
  );
});

test('unchecked means held: a score that is not a number passes nothing', () => {
  const reasons = (scores) => reasonsOf(thresholdHolds({ ...clean, ...scores }, DEFAULT_THRESHOLDS));
  expect([reasons({ toxicity: NaN }), reasons({ hate: NaN }), reasons({ tier: NaN })]).toEqual([
    ['toxic'],
    ['toxic'],
    ['swearing'],
  ]);
});

test('a post that is likelier to be an update is not held as a promotion, or as foreign', () => {
  const reasons = (causes) => reasonsOf(causeHolds({ causes: { promo: 0, foreign: 0, ...causes } }));
  expect(reasons({ promo: 0.4, update: 0.5 })).toEqual([]);
  expect(reasons({ foreign: 0.4, update: 0.5 })).toEqual([]);
  expect(reasons({ promo: 0.5, update: 0.4 })).toEqual(['spam']);
  expect(reasons({ foreign: 0.5, update: 0.4 })).toEqual(['language']);
});
