import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { dataFolder } from '../../../../src/main/base/paths.ts';
import { tuneModels } from '../../../../src/main/learning/tuning/tune-models.ts';
import { tunedIdOf } from '../../../../src/main/ml/bert/merged-encoder.ts';
import { findEncoder } from '../../../../src/main/ml/bert/tuned-encoder.ts';
import { EncoderPool } from '../../../../src/main/ml/encoder/encoder-pool.ts';
import { scorePosts } from '../../../../src/main/ranking/score-posts.ts';
import { activateModels, addModels, rollBackModels } from '../../../../src/main/stages/activation.ts';
import { loadModels } from '../../../../src/main/stages/active-models.ts';
import { touchline } from '../../../support/cli.ts';
import { tempFolder } from '../../../support/files.ts';
import { labelledData } from './labelled-data.ts';
import { smallBert } from './small-bert.ts';

let options;

beforeAll(async () => {
  const settings = { layers: 1, rank: 2, epochs: 1, sample: 200 };
  options = { home: dataFolder(), settings, data: labelledData(), base: await smallBert(), device: 'cpu' };
});

test('a few steps of tuning give models that activate, score on the tuned encoder, and roll back', async () => {
  const [home, out] = [dataFolder(), tempFolder()];
  const shipped = loadModels(home).encoder;
  const { encoder } = await tuneModels({ ...options, out });
  activateModels(home, addModels(home, out));

  const models = loadModels(home);
  expect(models.encoder).toBe(encoder.name);
  const pool = new EncoderPool({ source: models.encoder, provider: 'cpu', processes: 1 });
  const posts = ['brilliant', 'a useless idiot'].map((verdict) => ({
    id: verdict,
    text: `I think the keeper is ${verdict} after 9 games`,
  }));
  const [praise, abuse] = await scorePosts(posts, { models, encoder: pool }).finally(() => pool.close());
  expect([praise.lane, abuse.lane]).toEqual(['full', 'full']);
  expect(abuse.toxicity).toBeGreaterThan(praise.toxicity);
  expect(praise.sentiment).toBeGreaterThan(abuse.sentiment);

  const elsewhere = tempFolder();
  addModels(elsewhere, out);
  expect(findEncoder(tunedIdOf(encoder.name), elsewhere).manifest).toEqual(encoder.manifest);

  rollBackModels(home);
  expect(loadModels(home).encoder).toBe(shipped);
});

test('tuned models go to another machine with their encoder, and never without it', async () => {
  const [out, elsewhere] = [tempFolder(), tempFolder()];
  const { encoder, models } = await tuneModels({ ...options, out, seed: 3 });
  const folders = models.map(({ folder }) => folder);
  const activate = (env) =>
    touchline(['models', 'activate', ...folders], {
      TOUCHLINE_HOME: tempFolder(),
      TOUCHLINE_CACHE: tempFolder(),
      ...env,
    });

  expect(await activate({ TOUCHLINE_HOME: elsewhere })).toMatchObject({ status: 0, stderr: '' });
  expect(findEncoder(tunedIdOf(encoder.name), elsewhere).manifest).toEqual(encoder.manifest);
  expect((await activate({ TOUCHLINE_ENCODER: tempFolder() })).stderr).toMatch('could not be loaded');
  rmSync(join(out, 'encoder'), { recursive: true });
  expect(await activate()).toMatchObject({ status: 2, stderr: expect.stringMatching('neither the shipped one nor') });
});

test('a run stopped while its heads train does not tune again', async () => {
  const [home, work, stopping] = [dataFolder(), tempFolder(), new AbortController()];
  const stopAtHeads = ({ message }) => message.startsWith('moderation head') && stopping.abort();
  const run = { ...options, work, seed: 2 };
  await expect(tuneModels({ ...run, signal: stopping.signal, onProgress: stopAtHeads })).rejects.toThrow('aborted');
  const encoders = readdirSync(join(home, 'encoders'));

  const messages = [];
  await tuneModels({ ...run, onProgress: ({ message }) => messages.push(message) });
  expect(messages.filter((message) => message.startsWith('epoch 1 of'))).toEqual([]);
  expect(readdirSync(join(home, 'encoders'))).toEqual(encoders);
  expect(readdirSync(work).filter((name) => name.startsWith('checkpoint'))).toEqual([]);
});

test.each([{ epochs: -1 }, { grid: { epochs: [1, -1] } }])(
  'a head’s %j is refused before any work',
  async (sentiment) => {
    const messages = [];
    const run = tuneModels({
      ...options,
      headSettings: { sentiment },
      onProgress: ({ message }) => messages.push(message),
    });
    await expect(run).rejects.toThrow('Settings for sentiment: epochs');
    expect(messages).toEqual([]);
  },
);
