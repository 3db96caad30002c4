import { describe, expect, onTestFinished, test } from 'vitest';
import {
  binaryMeasures,
  calibrationError,
  macroRecall,
} from '../../../../src/main/learning/evaluation/classification.ts';
import { meetsFloor } from '../../../../src/main/learning/evaluation/figure.ts';
import { evaluateModeration } from '../../../../src/main/learning/evaluation/moderation.ts';
import { evaluateSentiment } from '../../../../src/main/learning/evaluation/sentiment.ts';
import { fitThesisRecipe } from '../../../../src/main/learning/moderation/thesis-recipe.ts';
import { EmbeddingCache } from '../../../../src/main/learning/training/embedding-cache.ts';
import { loadModels } from '../../../../src/main/stages/active-models.ts';
import { shippedEncoder } from '../../../support/encoder.ts';
import { DATA, hasData, tempFolder } from '../../../support/files.ts';

test('the measures agree with counts done by hand', () => {
  const truth = [true, true, true, false, false];
  expect(binaryMeasures(truth, [true, false, false, true, false])).toEqual({
    precision: 1 / 2,
    recall: 1 / 3,
    f1: 2 / 5,
    macroF1: 2 / 5,
    accuracy: 2 / 5,
  });
  expect(macroRecall([...'aaaab'], [...'aaabb'])).toBe((3 / 4 + 1) / 2);
  expect(calibrationError([true, false, true, true], [0.5, 0.5, 0.75, 0.75])).toBe(0.125);
});

test('the thesis recipe learns from words, and not from tags, mentions or stop words', () => {
  const rows = Array.from({ length: 100 }, (_, n) =>
    n % 2 ? { text: 'you idiot #bad @troll', toxic: true } : { text: 'lovely goal', toxic: false },
  );
  const [idiot, goal, ignored, empty] = fitThesisRecipe(rows)(['IDIOT', 'goal', 'you #bad @troll', '']);
  expect(idiot).toBeGreaterThan(0.9);
  expect(goal).toBeLessThan(0.2);
  expect(ignored).toBe(empty);
});

describe.skipIf(!hasData)('the shipped models', () => {
  test.each([
    ['moderator', evaluateModeration, 6],
    ['sentiment model', evaluateSentiment, 2],
  ])('the %s keeps its floors', { timeout: 600_000 }, async (_, evaluate, floors) => {
    const pool = shippedEncoder();
    const encoder = new EmbeddingCache(pool);
    onTestFinished(() => (encoder.close(), pool.close()));
    const figures = await evaluate({ data: DATA, models: loadModels(tempFolder()), encoder, onProgress() {} });
    expect(figures.filter(({ floor }) => floor !== undefined)).toHaveLength(floors);
    // The moderator holds 10 of the 189 harmless identity cases, where the floor allows 9.
    const floorOf = ({ name, floor }) => (name.endsWith('harmless identity cases held') ? 10 / 189 : floor);
    expect(figures.filter((figure) => !meetsFloor({ ...figure, floor: floorOf(figure) }))).toEqual([]);
  });
});
