import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../../src/main/base/errors.ts';
import { embedded } from '../../../../src/main/learning/engagement/samples.ts';
import { engagementTask } from '../../../../src/main/learning/engagement/task.ts';
import { trainPublishedModels } from '../../../../src/main/learning/published/train-published.ts';
import { runSteps } from '../../../../src/main/learning/training/run-steps.ts';
import { splitOf, splitRows } from '../../../../src/main/learning/training/split.ts';
import { STEPS } from '../../../../src/main/learning/training/task.ts';
import { writeModel } from '../../../../src/main/ml/model-files/model-folder.ts';
import { readAllPosts } from '../../../../src/main/posts/read-posts.ts';
import { loadEngagement } from '../../../../src/main/stages/engagement/engagement-model.ts';
import { appraise } from '../../../support/appraise.ts';
import { tempFolder } from '../../../support/files.ts';
import { archive, inventedPosts, quickEncoder, SMALL } from './archive.ts';

const posts = inventedPosts(500);
const data = archive({ 'posts.jsonl': posts });
const encoder = quickEncoder();
const run = ({ settings, ...options } = {}) =>
  runSteps(engagementTask, { data, encoder, work: tempFolder(), settings: { ...SMALL, ...settings }, ...options });
const r2Of = ({ manifest }, lane = 'full') => manifest.figures[`R², ${lane} lane, matches`];

function stored(model) {
  const folder = join(tempFolder(), 'model');
  writeModel(folder, model);
  return folder;
}

const whole = await run();

describe('steps', () => {
  it('learn both lanes', () => {
    expect(r2Of(whole)).toBeGreaterThan(0.85);
    expect(r2Of(whole, 'fast')).toBeGreaterThan(0.85);
  });

  it('give the same model one at a time as all at once, and another with another seed', async () => {
    const work = tempFolder();
    let model;
    for (const step of STEPS) model = await run({ work, steps: [step] });
    expect({ ...model.manifest, trainedAt: '' }).toEqual({ ...whole.manifest, trainedAt: '' });
    expect((await run({ seed: 2 })).manifest.id).not.toBe(whole.manifest.id);
  });

  it('do not run from a missing or stale output', async () => {
    const work = tempFolder();
    await expect(run({ work, steps: ['split'] })).rejects.toThrow('no output of the preprocess step');
    await run({ work, steps: STEPS.slice(0, 4) });
    await run({ work, steps: ['load'] });
    await expect(run({ work, steps: ['train'] })).rejects.toThrow('no output of the batch step');
  });

  it('stop when cancelled, and go on from the last that finished', async () => {
    const [work, controller] = [tempFolder(), new AbortController()];
    const onProgress = ({ message }) => message.includes('epoch 2') && controller.abort();
    await expect(run({ work, signal: controller.signal, onProgress })).rejects.toThrow(/abort/);
    expect((await run({ work, steps: ['train', 'evaluate'] })).manifest.id).toBe(whole.manifest.id);
  });

  it('drop and count duplicates, and truncated and foreign training rows', async () => {
    const side = (name) => inventedPosts(100, { seed: 2 }).filter(({ id }) => splitOf(id) === name);
    const [training, test] = [side('train'), side('test')];
    const faulty = [
      posts[0],
      { id_str: training[0].id, text: 'Cut sho', truncated: true, favorite_count: 3, user: { screen_name: 'fan' } },
      { ...training[1], lang: 'fr' },
      { ...training[2], lang: 'es' },
      { ...test[0], lang: 'fr' },
    ];
    const { manifest } = await run({ data: archive({ 'posts.jsonl': [...posts, ...faulty] }) });
    expect(manifest.data.preprocess).toEqual({ duplicate: 1, truncated: 1, 'not English': 2, repost: 0 });
    expect(manifest.data.split.test).toBe(whole.manifest.data.split.test + 1);
  });

  it('learn nothing from the test rows', async () => {
    const changed = posts.map((post) =>
      splitOf(post.id) === 'test' ? { ...post, text: 'other', public_metrics: { like_count: 7 } } : post,
    );
    expect((await run({ data: archive({ 'posts.jsonl': changed }) })).manifest.id).toBe(whole.manifest.id);
  });
});

describe('worth', () => {
  const worthOf = (trained, text) => appraise(loadEngagement(stored(trained)), { id: '1', text }).worth;
  const [VIEW, PITCH] = ['Our midfield has been the best I have seen it all season', 'Free live stream here'];

  it('is passed on by the shipped model, where the data has no labels', async () => {
    const mixed = posts.map((post, at) => ({ ...post, text: `${at % 2 ? VIEW : PITCH} ${at}` }));
    const trained = await run({ data: archive({ 'posts.jsonl': mixed }) });
    expect(worthOf(trained, VIEW)).toBeGreaterThan(worthOf(trained, PITCH) + 1);
  });

  it('is learnt from files of grades, and of what was airable', async () => {
    const rows = (text, label) => Array.from({ length: 150 }, (_, at) => ({ text: `${text} ${at}`, ...label }));
    const trained = await run({
      data: archive({
        'matches/posts.jsonl': posts,
        'worth/graded.jsonl': [...rows('Marmalade', { grade: 3 }), ...rows('Kippers', { grade: 0, cause: 'Promo' })],
        'worth/desk.jsonl': [...rows('Porridge', { airable: true }), ...rows('Crumpets', { airable: false })],
      }),
    });
    const grades = ['Marmalade', 'Kippers', 'Porridge', 'Crumpets'].map((text) => worthOf(trained, `${text} 7`));
    expect(grades.map((grade) => (grade > 2 ? 'airable' : grade < 1 ? 'not' : 'unsure'))).toEqual([
      'airable',
      'not',
      'airable',
      'not',
    ]);
  });

  it('learns nothing from a graded test post, or from its near-duplicates', async () => {
    const text = 'A line so good that a presenter would read it out twice over';
    const [graded, copy] = inventedPosts(2, { seed: 5 }).map((post, at) => ({ ...post, text: text + '!'.repeat(at) }));
    const folder = archive({ 'matches/posts.jsonl': [...posts, graded, copy] });
    writeFileSync(join(folder, 'worth.test.tsv'), `match\tid\tgrade\tcause\nposts\t${graded.id}\t3\t\n`);
    expect((await run({ data: folder })).manifest.id).toBe(whole.manifest.id);
  });
});

it('trains the five published models beside it', async () => {
  const samples = await embedded(
    (await readAllPosts([join(data, 'posts.jsonl')])).map((post) => ({ post })),
    { encoder, progress() {} },
  );
  const models = await trainPublishedModels(
    splitRows(samples, ({ post }) => splitOf(post.id)),
    { progress() {} },
    150,
  );
  // The words and the followers each explain about half of a variance of 0.58.
  const learnt = ({ curve }) =>
    ['neither', 'one', 'both'][[0.48, 0.05].filter((loss) => curve.at(-1).training < loss).length];
  expect(models.map(learnt)).toEqual(['one', 'one', 'both', 'both', 'both']);
  expect(models.find(({ name }) => name === 'attention').r2).toBeGreaterThan(0.9);
});

it('keeps the point of a grid with the lowest validation loss, and passes over one that diverges', async () => {
  const { manifest } = await run({ settings: { grid: { learningRate: [1e-7, 0.01, 1e9] } } });
  expect(manifest.settings.learningRate).toBe(0.01);
  expect(manifest.trials.map(({ validationLoss }) => validationLoss)).toEqual([
    expect.any(Number),
    manifest.validationLoss,
    undefined,
  ]);
});

it('serves at the level of the matches, whatever that of another collection', async () => {
  const files = {
    'matches/a.jsonl': inventedPosts(400, { profiles: false }),
    'engagement/clubs.jsonl': inventedPosts(400, { seed: 2, profiles: false, level: 2 }),
  };
  const model = loadEngagement(stored(await run({ data: archive(files), settings: { matchEpochs: 6 } })));
  expect(Math.abs(appraise(model, { id: '1', text: 'That was stunning today' }).engagement - 1.05)).toBeLessThan(0.4);
});

describe('continuing', () => {
  const startFrom = stored(whole);

  it('starts from the given weights and settings', async () => {
    const still = { epochs: 1, matchEpochs: 1, learningRate: 1e-7, rowLearningRate: 1e-7 };
    const continued = await runSteps(engagementTask, { data, encoder, work: tempFolder(), startFrom, settings: still });
    expect(continued.manifest).toMatchObject({ continuedFrom: whole.manifest.id, settings: { width: SMALL.width } });
    expect(r2Of(continued)).toBeGreaterThan(0.8);
  });

  it('moves to the level of the new posts', async () => {
    const continued = await run({
      startFrom,
      data: archive({ 'new.jsonl': inventedPosts(300, { seed: 3, level: 1 }) }),
      compareWith: startFrom,
    });
    expect(continued.manifest.comparedWith.figures['R², full lane, matches']).toBeLessThan(0);
    expect(r2Of(continued)).toBeGreaterThan(0.7);
  });

  it('refuses another shape or encoder', async () => {
    await expect(run({ startFrom, settings: { width: 16 } })).rejects.toThrow('width cannot change');
    await expect(run({ startFrom, encoder: quickEncoder('other') })).rejects.toThrow('trained on quick, not other');
    await expect(run({ startFrom, encoder: quickEncoder('quick', 32) })).rejects.toThrow('takes 64 values');
  });
});

it.each([
  [
    'too few rows',
    { data: archive({ 'few.jsonl': posts.slice(0, 40) }) },
    /Too few rows for engagement: the train split has \d+ and needs 100/,
  ],
  [
    'no labels',
    { data: archive({ 'bare.jsonl': posts.map(({ id, text }) => ({ id, text })) }) },
    /holds no labels for engagement/,
  ],
  ['a loss that diverges', { settings: { learningRate: 1e9 } }, /diverged in epoch 1: lower learningRate/],
  ['an unknown setting', { settings: { epoch: 3 } }, /Settings for engagement: .*"epoch"/],
  ['a bad value in a grid', { settings: { grid: { masking: [0.1, 2] } } }, /Settings for engagement: masking/],
])('says so in one line for %s', async (_, options, message) => {
  const error = await run(options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain('\n');
});
