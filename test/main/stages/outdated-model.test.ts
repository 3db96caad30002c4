import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  activeFolders,
  ownFolder,
  shippedFolder,
  writeActivations,
} from '../../../src/main/ml/model-files/catalogue.ts';
import { readManifest, readModel, writeModel } from '../../../src/main/ml/model-files/model-folder.ts';
import { loadModels } from '../../../src/main/stages/active-models.ts';
import { appraise } from '../../support/appraise.ts';
import { touchline } from '../../support/cli.ts';
import { startCore } from '../../support/core.ts';
import { jsonLines, tempFile, tempFolder } from '../../support/files.ts';
import { airablePosts } from '../../support/posts.ts';
import { RELEASED_MODEL, homeWithReleasedModel } from '../../support/released-model.ts';
import { likedPosts } from '../features/lab/liked-posts.ts';

const { name } = RELEASED_MODEL;
const [POST] = airablePosts();
const shipped = () => loadModels(tempFolder()).engagement;

test('the shipped model stands in for one that 0.1.0 trained, and the status and the lists say so', async () => {
  const core = await startCore(homeWithReleasedModel());
  expect(appraise(core.services.engine.scorer.models.engagement, POST)).toEqual(appraise(shipped(), POST));
  expect((await core.call('status', {})).outdatedModel).toBe(name);
  const { models } = await core.call('lab/models', {});
  expect(models.filter(({ outdated }) => outdated)).toMatchObject([{ name, active: true }]);
  const { stdout } = await touchline(['models'], { TOUCHLINE_HOME: core.home });
  expect(stdout.split('\n').filter((line) => line.includes('outdated'))).toEqual([expect.stringContaining(name)]);

  await core.call('lab/models/activate', { names: ['engagement-shipped'] });
  expect((await core.call('status', {})).outdatedModel).toBeUndefined();
});

test('beside a moderator on another encoder, the stand-in reads no embeddings', () => {
  const home = homeWithReleasedModel();
  const active = { engagement: name, moderation: 'moderation-own', sentiment: 'sentiment-own' };
  const { size } = readManifest(RELEASED_MODEL.folder).encoder;
  for (const [task, own] of Object.entries(active)) {
    const { manifest, tensors } = readModel(task === 'engagement' ? RELEASED_MODEL.folder : shippedFolder(task));
    const encoder = { source: 'example/other-encoder', size };
    writeModel(ownFolder(home, own), { manifest: { ...manifest, encoder }, tensors });
  }
  writeActivations(home, { active, earlier: [] });
  const { encoder, outdated, engagement } = loadModels(home);
  expect([encoder, outdated]).toEqual(['example/other-encoder', name]);
  expect(appraise(engagement, POST, undefined, { text: new Float32Array(size).fill(1) })).toEqual(
    appraise(shipped(), POST),
  );
});

test(
  '`train --continue` replaces it, starting from the shipped model, and its files stay',
  { timeout: 600_000 },
  async () => {
    const home = homeWithReleasedModel();
    const data = tempFile('posts.jsonl', jsonLines(likedPosts(160)));
    const trained = await touchline(['train', '--data', data, '--task', 'engagement', '--continue', '--activate'], {
      TOUCHLINE_HOME: home,
    });
    expect(trained.status, trained.stderr).toBe(0);
    expect(loadModels(home).outdated).toBeUndefined();
    expect(readManifest(activeFolders(home).engagement).continuedFrom).toBe(
      readManifest(shippedFolder('engagement')).id,
    );
    for (const file of ['manifest.json', 'weights.safetensors'])
      expect(
        readFileSync(join(ownFolder(home, name), file)).equals(readFileSync(join(RELEASED_MODEL.folder, file))),
      ).toBe(true);
  },
);
