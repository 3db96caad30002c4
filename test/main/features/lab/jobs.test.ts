import {
  existsSync,
  globSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cacheFolder } from '../../../../src/main/base/paths.ts';
import { countStops } from '../../../../src/main/learning/evaluation/stops.ts';
import { shippedFolder } from '../../../../src/main/ml/model-files/catalogue.ts';
import { readModel } from '../../../../src/main/ml/model-files/model-folder.ts';
import { keepModel } from '../../../../src/main/stages/activation.ts';
import { StoredValue } from '../../../../src/main/storage/stored-value.ts';
import { warningOf } from '../../../../src/shared/lab-training.ts';
import { importPosts, startCore } from '../../../support/core.ts';
import { jsonLines, tempFile, tempFolder } from '../../../support/files.ts';
import { airablePosts, heldPosts } from '../../../support/posts.ts';
import { enoughToRetrain, finished, likedPosts, rowsOf } from './liked-posts.ts';

const scratchOf = ({ home }) => join(home, 'lab-scratch');
const activeOf = async ({ call }) =>
  (await call('lab/models', {})).models.filter(({ active }) => active).map(({ name }) => name);

/** The shipped moderator, kept as if the user had trained it. */
function copyOfModerator(home) {
  const model = readModel(shippedFolder('moderation'));
  return keepModel(home, { ...model, manifest: { ...model.manifest, id: 'copy' } });
}

test('the five models train on a stored match, and nothing made from its posts is left on disk', async () => {
  const cache = tempFolder();
  mkdirSync(join(cacheFolder(), 'encoders'), { recursive: true });
  symlinkSync(join(cacheFolder(), 'encoders'), join(cache, 'encoders'), 'junction');
  vi.stubEnv('TOUCHLINE_CACHE', cache);
  onTestFinished(() => vi.unstubAllEnvs());
  const core = await startCore();
  const matchId = await importPosts(core, likedPosts(300));
  await core.call('lab/job/start', { kind: 'engagement-models', matchIds: [matchId] });
  expect(await finished(core)).toMatchObject({ state: 'done' });

  const { models } = (await core.call('lab/engagement-models', {})).comparison;
  expect(models.map(({ name }) => name)).toEqual(['ridge', 'text', 'concat', 'concat-mlp', 'attention']);
  for (const { curve } of models) expect(curve.at(-1).training).toBeLessThan(curve[0].training);
  expect(existsSync(scratchOf(core))).toBe(false);
  expect(readdirSync(cache).filter((name) => name.startsWith('embeddings'))).toEqual([]);
  expect(readdirSync(join(cache, 'encoders'))).not.toEqual([]);
});

test('the moderators are measured on a test file, with the published recipe fitted to the rest', async () => {
  const core = await startCore();
  const clean = airablePosts().map(({ text }) => ({ text, toxic: false }));
  const abuse = { text: heldPosts().toxic.text, toxic: true };
  const mislabelled = { text: 'A lovely afternoon for football', toxic: true };
  const paths = [
    tempFile('mine.train.jsonl', jsonLines([...clean.slice(0, 4), { text: 'worthless scum', toxic: true }])),
    tempFile('mine.test.jsonl', jsonLines([...clean.slice(4), abuse, mislabelled])),
  ];
  await core.call('lab/job/start-with-files', { kind: 'moderators', paths });
  expect(await finished(core)).toMatchObject({ state: 'done' });
  const { rows, unairable, moderators } = (await core.call('lab/moderators', { threshold: 0.5 })).comparison;
  expect([rows, unairable]).toEqual([6, 2]);
  expect(moderators.map(({ name }) => name)).toEqual(['Active, full lane', 'Active, fast lane', 'Published recipe']);
  expect(moderators[0].measures[0]).toEqual({ threshold: 0.5, precision: 1, recall: 0.5, f1: 2 / 3, accuracy: 5 / 6 });
  expect(moderators[0].wrong).toMatchObject([{ text: mislabelled.text, unairable: true }]);
});

test('an erased post leaves the moderators’ mistakes', async () => {
  const core = await startCore();
  const matchId = await importPosts(core, likedPosts(80));
  for (const { post } of enoughToRetrain(await rowsOf(core, matchId))) {
    await core.call('lab/label/set', { postId: post.id, fitness: 'hate' });
  }
  await core.call('lab/job/start', { kind: 'moderators', labels: true });
  await finished(core);
  const mistakes = async () => JSON.stringify((await core.call('lab/moderators', {})).comparison);
  const { text } = JSON.parse(await mistakes()).moderators[0].wrong[0];
  core.services.posts.erase([likedPosts(80).find((post) => post.text === text).id]);
  expect(await mistakes()).not.toContain(JSON.stringify(text));
});

test(
  'fine-tuning gives three models on a new encoder, with its frozen and tuned losses',
  { timeout: 1_200_000 },
  async () => {
    // Tuned encoders are looked for in the process's own data folder.
    const core = await startCore(process.env.TOUCHLINE_HOME);
    const posts = likedPosts(200);
    const moods = ['positive', 'neutral', 'negative'];
    const rows = posts.map(({ id, text }, index) => ({
      id,
      text,
      toxic: index % 9 === 0,
      sentiment: moods[index % 3],
    }));
    await core.call('lab/job/start-with-files', {
      kind: 'tune',
      matchIds: [await importPosts(core, posts)],
      paths: [tempFile('labels.jsonl', jsonLines(rows))],
      tuning: { layers: 1, epochs: 1, sample: 100 },
    });
    const job = await finished(core);
    expect(job).toMatchObject({ state: 'done', message: 'Finished' });
    const { models, tunings } = await core.call('lab/models', {});
    const { encoder, losses } = tunings.at(-1);
    rmSync(join(cacheFolder(), 'encoders', 'tuned', `${encoder.replace('tuned:', '')}-q8-v1`), {
      recursive: true,
      force: true,
    });
    expect(models.filter((model) => model.encoder === encoder).map(({ name }) => name)).toEqual(job.models);
    expect(job.models).toHaveLength(3);
    expect(losses.some(({ frozen, tuned }) => frozen !== tuned)).toBe(true);
    rmSync(join(core.home, 'encoders'), { recursive: true });
    expect((await core.call('lab/models', {})).models).toEqual(models);
  },
);

test('one job runs at a time, and cancelling keeps nothing', async () => {
  const core = await startCore();
  const request = { kind: 'train', matchIds: [await importPosts(core, likedPosts(400))] };
  await core.call('lab/job/start', request);
  await expect(core.call('lab/job/start', request)).rejects.toThrow('running already');
  await expect.poll(async () => (await core.call('lab/job', {})).job.message).toMatch(/^engagement/);
  await core.call('lab/job/cancel', {});
  expect((await core.call('lab/job', {})).job.state).toBe('cancelled');
  expect(existsSync(scratchOf(core))).toBe(false);
  expect((await core.call('lab/models', {})).models.every(({ shipped }) => shipped)).toBe(true);
});

test('a job starts again without a post that is erased while it runs, and carries on past any other', async () => {
  const core = await startCore();
  const posts = likedPosts(400);
  const gone = { ...posts[0], text: `${posts[0].text} never to be seen again` };
  const matchId = await importPosts(core, [gone, ...posts.slice(1)]);
  const elsewhere = { id: '9000000000001', text: 'Leeds at home today', createdAt: '2020-01-01T15:00:00.000Z' };
  await core.call('import', { paths: [tempFile('other.jsonl', jsonLines([elsewhere]))] });
  const copies = () => globSync(join(scratchOf(core), '*/data/matches/*.jsonl'));
  const isCopied = () => copies().some((path) => readFileSync(path, 'utf8').includes(gone.text));
  async function trainAndErase(postId) {
    await core.call('lab/job/start', { kind: 'train', matchIds: [matchId] });
    await expect.poll(isCopied, { interval: 5 }).toBe(true);
    expect(core.services.posts.byId(postId)).toBeDefined();
    core.services.posts.erase([postId]);
  }

  await trainAndErase(elsewhere.id);
  expect((await finished(core)).notes.join()).not.toContain('started again');

  await trainAndErase(gone.id);
  await expect.poll(() => copies().length > 0 && !isCopied(), { interval: 5 }).toBe(true);
  const { state, notes } = await finished(core);
  expect([state, notes[0]]).toEqual(['done', expect.stringContaining('started again')]);
});

test('a model with too few training rows is left as it is, and the others are still trained', async () => {
  const core = await startCore();
  const moods = likedPosts(200).map(({ id, text }, index) => ({
    id,
    text,
    sentiment: index % 2 ? 'positive' : 'negative',
  }));
  const { state, models, notes } = await core
    .call('lab/job/start-with-files', {
      kind: 'train',
      matchIds: [await importPosts(core, likedPosts(110))],
      paths: [tempFile('moods.jsonl', jsonLines(moods))],
    })
    .then(() => finished(core));
  expect([state, models]).toEqual(['done', [expect.stringMatching(/^sentiment/)]]);
  expect(notes[0]).toMatch(/engagement model needs more .* rows to train on, and needs 100/);
});

test('a job with too little to learn from says what it lacks', async () => {
  const core = await startCore();
  const matchId = await importPosts(core, airablePosts());
  await expect(core.call('lab/job/start', { kind: 'train' })).rejects.toThrow('Choose some');
  await expect(core.call('lab/job/start-with-files', { kind: 'train', paths: ['absent.csv'] })).rejects.toThrow(
    'no such',
  );
  await core.call('lab/label/set', { postId: '100', mood: 'neutral' });
  await core.call('lab/job/start', { kind: 'train', matchIds: [matchId], labels: true });
  const { state, message } = await finished(core);
  expect(state).toBe('failed');
  expect(message).toMatch(
    /no posts with like counts, or approvals and rejections.*sentiment model needs more labels of mood/,
  );
});

test('what a crash left of a job is removed at the next start', async () => {
  const home = tempFolder();
  mkdirSync(join(scratchOf({ home }), 'job-1'), { recursive: true });
  writeFileSync(join(scratchOf({ home }), 'job-1', 'posts.jsonl'), jsonLines(airablePosts()));
  expect(existsSync(scratchOf(await startCore(home)))).toBe(false);
});

test('the models cannot change while the desk is live', async () => {
  const core = await startCore();
  const name = copyOfModerator(core.home);
  await core.call('lab/models/activate', { names: [name] });
  expect(core.services.engine.id).toContain('copy');
  await core.call('desk/mode', { mode: 'live' });
  await expect(core.call('lab/models/activate', { names: ['shipped'] })).rejects.toThrow('live');
  await expect(core.call('lab/models/roll-back', {})).rejects.toThrow('live');
  expect(await activeOf(core)).toContain(name);
});

test('a moderator that stops fewer unairable posts is activated only despite a warning', async () => {
  const truth = [true, true, false];
  const worse = countStops('The held-out labels', truth, [true, true, true], [true, false, false]);
  expect(warningOf([countStops('Any', truth, [true, false, false], [false, true, true])])).toBeUndefined();
  const first = await startCore();
  const name = copyOfModerator(first.home);
  new StoredValue(first.services.db, 'lab', {}).update({ stops: { [name]: [worse] } });
  await first.close();

  const core = await startCore(first.home);
  await expect(core.call('lab/models/activate', { names: [name] })).rejects.toThrow(
    '1 of 2 in the held-out labels, down from 2',
  );
  await core.call('lab/models/activate', { names: [name], despiteWarning: true });
  expect(await activeOf(core)).toContain(name);
});
