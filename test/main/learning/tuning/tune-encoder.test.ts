import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { dataFolder } from '../../../../src/main/base/paths.ts';
import { runRecipe } from '../../../../src/main/learning/tuning/recipes/run-recipe.ts';
import { tuneEncoder } from '../../../../src/main/learning/tuning/tune-encoder.ts';
import { tempFolder } from '../../../support/files.ts';
import { labelledData } from './labelled-data.ts';
import { smallBert } from './small-bert.ts';

const SETTINGS = { rank: 4, epochs: 2, learningRate: 0.01, headLearningRate: 0.01, emphasis: { written: 0 } };
let options;

beforeAll(async () => {
  options = {
    home: dataFolder(),
    data: labelledData(),
    base: await smallBert(),
    device: 'cpu',
    threads: 1,
    settings: SETTINGS,
  };
});

test('a stopped run resumes where it was, and ends with less loss on every task than the frozen encoder', async () => {
  const [work, stopping] = [tempFolder(), new AbortController()];
  const isStep = ({ message }) => /^epoch \d of/.test(message);
  const stopHalfWay = (progress) => isStep(progress) && progress.share >= 0.5 && stopping.abort();
  await expect(tuneEncoder({ ...options, work, signal: stopping.signal, onProgress: stopHalfWay })).rejects.toThrow(
    'aborted',
  );

  const steps = [];
  const { manifest } = await tuneEncoder({
    ...options,
    work,
    onProgress: (progress) => isStep(progress) && steps.push(progress),
  });
  expect(steps[0].share).toBeGreaterThanOrEqual(0.5);
  expect(steps.at(-1).secondsLeft).toBeGreaterThan(0);
  expect(manifest.curve).toHaveLength(2);
  const { frozen, tuned } = manifest.validationLosses;
  expect(Object.keys(tuned)).toEqual(['bio, desk', 'engagement, desk', 'moderation, desk', 'sentiment, desk']);
  expect(Object.keys(tuned).filter((task) => tuned[task] >= frozen[task])).toEqual([]);
});

test('data that could not retrain all three models is refused before any tuning', async () => {
  await expect(tuneEncoder({ ...options, data: labelledData({ likes: false }) })).rejects.toThrow(
    'needs all three models',
  );
});

test('emphasis on a file that is not in the data is refused, with the names of those that are', async () => {
  await expect(tuneEncoder({ ...options, settings: { emphasis: { dsek: 0 } } })).rejects.toThrow(
    /"dsek" is not one of desk/,
  );
});

test('a loss that diverges is an error, and no encoder is kept', async () => {
  const home = tempFolder();
  const settings = { ...SETTINGS, headLearningRate: 1e4 };
  await expect(tuneEncoder({ ...options, home, settings })).rejects.toThrow('diverged');
  expect(existsSync(join(home, 'encoders'))).toBe(false);
});

test.each([
  ['text', 'R²'],
  ['concat', 'R²'],
  ['attention', 'R²'],
  ['bert-moderator', 'F1'],
])('the %s recipe learns, and is measured beside the frozen encoder', async (recipe, measure) => {
  const settings = { epochs: 16, batchSize: 16, dropout: 0, learningRate: 0.003, headLearningRate: 0.01, sample: 200 };
  const figures = new Map((await runRecipe(recipe, { ...options, settings })).map(({ name, value }) => [name, value]));
  expect(figures.get(`${recipe}: training rows`)).toBe(200);
  expect(figures.get(`${recipe}: ${measure}, tuned ${options.base}`)).toBeGreaterThan(0.8);
  expect(figures.get(`${recipe}: ${measure}, frozen Xenova/all-MiniLM-L6-v2`)).toBeTypeOf('number');
});
