import { expect, it } from 'vitest';
import { shippedFolder } from '../../../../src/main/ml/model-files/catalogue.ts';
import { readModel } from '../../../../src/main/ml/model-files/model-folder.ts';
import { keepModel } from '../../../../src/main/stages/activation.ts';
import { touchline } from '../../../support/cli.ts';
import { jsonLines, tempFile, tempFolder } from '../../../support/files.ts';
import { archive, inventedPosts } from '../../learning/training/archive.ts';

const run = (home, ...args) => touchline([...args, '--json'], { TOUCHLINE_HOME: home });

it('trains on a user’s archive with the real encoder, activates the model and rolls it back', async () => {
  const home = tempFolder();
  const data = archive({ 'season.jsonl': inventedPosts(600, { profiles: false, level: 1 }) });
  const fresh = tempFile(
    'fresh.jsonl',
    jsonLines([{ text: 'That was stunning today' }, { text: 'That was dull today' }]),
  );
  const scores = async () => (await run(home, 'score', fresh)).lines.map(({ engagement }) => engagement);
  const shipped = await scores();

  const settings = tempFile('settings.json', JSON.stringify({ engagement: { batchSize: 16, matchEpochs: 20 } }));
  expect(await run(home, 'train', '--data', data, '--steps', 'prepare')).toMatchObject({ status: 0, lines: [] });
  const { lines, stderr } = await run(
    home,
    'train',
    '--steps',
    'learn',
    '--continue',
    '--settings',
    settings,
    '--activate',
  );
  expect(stderr).toContain('engagement, train: likes of the matches, epoch 1');
  expect(lines).toMatchObject([{ task: 'engagement', settings: { batchSize: 16 } }]);
  const [stunning, dull] = await scores();
  expect(Math.abs(stunning - 2.05)).toBeLessThan(0.3);
  expect(Math.abs(dull - 1.05)).toBeLessThan(0.3);

  const diverging = tempFile('settings.json', JSON.stringify({ engagement: { learningRate: 1e9 } }));
  const failed = await run(home, 'train', '--steps', 'learn', '--settings', diverging, '--activate');
  expect(failed).toMatchObject({ status: 2, stderr: expect.stringContaining('diverged') });
  expect((await run(home, 'models')).lines.find(({ active }) => active).name).toBe(lines[0].name);

  await run(home, 'models', 'rollback');
  expect(await scores()).toEqual(shipped);
});

it.each([
  [['train'], 'train needs --data'],
  [['train', '--data', '.', '--steps', 'train..load'], '--steps'],
  [['train', '--data', '.', '--out', 'package.json/models'], 'package.json is not a folder'],
  [['audience', 'train', 'log.csv', '--out', 'package.json'], 'package.json is not a folder'],
  [['models', 'activate', 'nothing'], 'no model named nothing'],
])('refuses %j in one line', async (args, message) => {
  const { status, stderr } = await run(tempFolder(), ...args);
  expect([status, stderr.trim().split('\n')]).toEqual([2, [expect.stringContaining(message)]]);
});

it('passes over a task with too few labels, unless it was asked for', async () => {
  const home = tempFolder();
  const data = archive({
    'season.jsonl': inventedPosts(300),
    'moods.jsonl': [{ text: 'What a day', sentiment: 'positive' }],
  });
  const { status, lines, stderr } = await run(home, 'train', '--data', data, '--continue');
  expect([status, lines.map(({ task }) => task)]).toEqual([0, ['engagement']]);
  expect(stderr).toContain('Warning: Too few rows for sentiment');
  expect(await run(home, 'train', '--data', data, '--task', 'sentiment')).toMatchObject({ status: 2, lines: [] });
});

it('warns on activating a moderator that stops fewer unairable posts, and not on going back', async () => {
  const home = tempFolder();
  const model = readModel(shippedFolder('moderation'));
  for (const { data } of Object.values(model.tensors)) data.fill(0);
  // With no weights, every post gets the chances of the output layers' biases, of which the first is for "clean".
  for (const [name, { data }] of Object.entries(model.tensors))
    if (name.endsWith('bias') && data.length === 3) data[0] = 9;
  const name = keepModel(home, { ...model, manifest: { ...model.manifest, id: 'blind' } });
  expect(await run(home, 'models', 'activate', name)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('stops fewer unairable posts'),
  });
  expect(await run(home, 'models', 'activate', 'shipped')).toMatchObject({ status: 0, stderr: '' });
});
