import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ownFolder, shippedFolder, writeActivations } from '../../../src/main/ml/model-files/catalogue.ts';
import { readManifest } from '../../../src/main/ml/model-files/model-folder.ts';
import { activateModels, listModels, rollBackModels } from '../../../src/main/stages/activation.ts';
import { loadModels } from '../../../src/main/stages/active-models.ts';
import { touchline } from '../../support/cli.ts';
import { jsonLines, tempFile, tempFolder } from '../../support/files.ts';
import { airablePosts } from '../../support/posts.ts';
import { RELEASED_MODEL, homeWithReleasedModel } from '../../support/released-model.ts';

const { source: RELEASED_ENCODER } = readManifest(RELEASED_MODEL.folder).encoder;

function homeWithOwnModerator() {
  const home = tempFolder();
  cpSync(shippedFolder('moderation', RELEASED_ENCODER), ownFolder(home, 'own'), { recursive: true });
  writeActivations(home, { active: { moderation: 'own' }, earlier: [{}] });
  return home;
}

test('a moderator trained on the encoder of 0.1.0 still serves on it, with every other model on the full lane', async () => {
  const home = homeWithOwnModerator();
  const active = listModels(home).filter((model) => model.active);
  expect(active.map(({ manifest }) => manifest.encoder.source)).toEqual(Array(4).fill(RELEASED_ENCODER));

  const posts = tempFile('posts.jsonl', jsonLines(airablePosts().slice(0, 3)));
  const { stdout, stderr } = await touchline(['score', posts, '--json'], { TOUCHLINE_HOME: home });
  expect(stderr).toBe('');
  expect(stdout.match(/"lane":"full"/g)).toHaveLength(3);
});

test('an outdated engagement model, which does not serve, keeps no one on that encoder', () => {
  expect(loadModels(homeWithReleasedModel()).encoder).toBe(loadModels(tempFolder()).encoder);
});

test('the shipped models bring the present encoder, and a rollback the earlier one', () => {
  const home = homeWithOwnModerator();
  activateModels(home, ['shipped']);
  expect(loadModels(home).encoder).not.toBe(RELEASED_ENCODER);
  rollBackModels(home);
  expect(loadModels(home).encoder).toBe(RELEASED_ENCODER);
});
