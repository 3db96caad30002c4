import { existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ownFolder, shippedFolder } from '../../../src/main/ml/model-files/catalogue.ts';
import { readModel, writeModel } from '../../../src/main/ml/model-files/model-folder.ts';
import {
  activateModels,
  addModels,
  keepModel,
  listModels,
  rollBackModels,
} from '../../../src/main/stages/activation.ts';
import { activeModelsFile, loadModels } from '../../../src/main/stages/active-models.ts';
import { tempFolder } from '../../support/files.ts';

const TASKS = ['engagement', 'moderation', 'sentiment'];
const activeNames = (home) => listModels(home).flatMap(({ name, active }) => (active ? name : []));

function copyOfShipped(task, id, encoder = {}) {
  const { manifest, tensors } = readModel(shippedFolder(task));
  return { manifest: { ...manifest, id, encoder: { ...manifest.encoder, ...encoder } }, tensors };
}

it('serves the shipped models until others are activated, and rolls back one step at a time', () => {
  const home = tempFolder();
  const ids = [loadModels(home).id];
  for (const id of ['one', 'two']) {
    const name = keepModel(home, copyOfShipped('engagement', id));
    expect(loadModels(home).id).toBe(ids.at(-1));
    activateModels(home, [name]);
    ids.push(loadModels(home).id);
  }
  expect(new Set(ids).size).toBe(3);
  expect(activeNames(home)).toEqual(['engagement-two', 'moderation-shipped', 'sentiment-shipped', 'risks-shipped']);
  for (const id of [ids[1], ids[0]]) {
    rollBackModels(home);
    expect(loadModels(home).id).toBe(id);
  }
  expect(() => rollBackModels(home)).toThrow('no earlier activation');
});

it('takes a new encoder only for all three models at once', () => {
  const home = tempFolder();
  const names = TASKS.map((task) => keepModel(home, copyOfShipped(task, 'new', { source: 'another/encoder' })));
  expect(() => activateModels(home, names.slice(0, 2))).toThrow('must share one encoder');
  expect(existsSync(activeModelsFile(home))).toBe(false);
  activateModels(home, names);
  expect(loadModels(home).encoder).toBe('another/encoder');
  activateModels(home, ['shipped']);
  expect(activeNames(home)).toEqual([...TASKS, 'risks'].map((task) => `${task}-shipped`));
});

it('refuses weights that do not fit their encoder', () => {
  const home = tempFolder();
  const names = TASKS.map((task) => keepModel(home, copyOfShipped(task, 'wide', { size: 1024 })));
  expect(() => activateModels(home, names)).toThrow(/engagement-wide is not a usable model: .*1024/);
});

it('refuses damaged weights and unknown names, and changes nothing', () => {
  const home = tempFolder();
  activateModels(home, [keepModel(home, copyOfShipped('sentiment', 'good'))]);
  const before = readFileSync(activeModelsFile(home), 'utf8');
  const name = keepModel(home, copyOfShipped('engagement', 'cut'));
  truncateSync(join(ownFolder(home, name), 'weights.safetensors'), 100_000);
  expect(() => activateModels(home, [name])).toThrow('cut short');
  expect(() => activateModels(home, ['../elsewhere'])).toThrow('no model named');
  expect(readFileSync(activeModelsFile(home), 'utf8')).toBe(before);
});

it('lists the other models when one is damaged', () => {
  const [home, warnings] = [tempFolder(), []];
  const name = keepModel(home, copyOfShipped('sentiment', 'bad'));
  writeFileSync(join(ownFolder(home, name), 'manifest.json'), '{}');
  expect(listModels(home, (warning) => warnings.push(warning))).toHaveLength(4);
  expect(warnings).toEqual([expect.stringContaining('sentiment-bad is not a usable model')]);
});

it('copies in the models of a folder', () => {
  const [home, out] = [tempFolder(), tempFolder()];
  writeModel(join(out, 'sentiment'), copyOfShipped('sentiment', 'abc'));
  expect(addModels(home, out)).toEqual(['sentiment-abc']);
  expect(() => addModels(home, tempFolder())).toThrow('holds no model');
});
