import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '../../../../src/main/base/errors.ts';
import { dataFolder } from '../../../../src/main/base/paths.ts';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { openBase } from '../../../../src/main/learning/tuning/open-encoder.ts';
import { emptyAdapter } from '../../../../src/main/ml/bert/adapter.ts';
import { resolveEncoder, tunedName } from '../../../../src/main/ml/bert/merged-encoder.ts';
import { keepEncoder } from '../../../../src/main/ml/bert/tuned-encoder.ts';
import { snapshot } from '../../../../src/main/ml/nn/parameter.ts';
import { tempFolder } from '../../../support/files.ts';
import { smallBert } from './small-bert.ts';

let seed = 0;

async function tuned() {
  const source = await smallBert();
  const { bert, identity: base } = await openBase(source, {});
  const described = {
    trainedAt: '',
    base,
    seed,
    settings: {},
    data: {},
    curve: [],
    validationLosses: { frozen: {}, tuned: {} },
  };
  const adapter = snapshot(emptyAdapter(bert, { rank: 2 }, seededRandom(++seed)));
  const { folder, manifest } = keepEncoder(dataFolder(), described, adapter);
  return { name: tunedName(manifest.id), folder, source };
}

test('a hub name or a folder is left as it is', async () => {
  expect(await resolveEncoder('some/encoder', tempFolder(), 'q8')).toBe('some/encoder');
  expect(await resolveEncoder('some/encoder', tempFolder(), 'q8', '/own/copy')).toBe('/own/copy');
});

test('askers at the same time get one merged folder, which then serves without the base', async () => {
  const [{ name, source }, cache] = [await tuned(), tempFolder()];
  const [first, second] = await Promise.all([resolveEncoder(name, cache, 'q8'), resolveEncoder(name, cache, 'q8')]);
  expect(second).toBe(first);
  expect(readdirSync(join(cache, 'tuned'))).toHaveLength(1);
  expect(readdirSync(join(first, 'onnx'))).toEqual(['model_quantized.onnx', 'model_quantized.onnx.sha256']);
  rmSync(source, { recursive: true });
  expect(await resolveEncoder(name, cache, 'q8')).toBe(first);
});

test.each([
  ['cut short', 'onnx/model_quantized.onnx', (path) => truncateSync(path, 1000)],
  ['changed in one byte', 'onnx/model_quantized.onnx', (path) => writeFileSync(path, '!', { flag: 'r+' })],
  ['missing', 'tokenizer.json', rmSync],
])('a merged encoder with a file %s is rebuilt from its base', async (_, file, damage) => {
  const [{ name }, cache] = [await tuned(), tempFolder()];
  const path = join(await resolveEncoder(name, cache, 'q8'), file);
  const whole = readFileSync(path);
  damage(path);
  await resolveEncoder(name, cache, 'q8');
  expect(readFileSync(path).equals(whole)).toBe(true);
});

test('the user’s own copy of the base stands in for it', async () => {
  const [{ name, source }, copy] = [await tuned(), tempFolder()];
  cpSync(source, copy, { recursive: true });
  rmSync(source, { recursive: true });
  expect(readdirSync(join(await resolveEncoder(name, tempFolder(), 'fp32', copy), 'onnx'))).toEqual([
    'model.onnx',
    'model.onnx.sha256',
  ]);
});

test('an adapter is refused by a base of the same shape with other weights', async () => {
  const [{ name }, cache] = [await tuned(), tempFolder()];
  await expect(resolveEncoder(name, cache, 'q8', await smallBert(2))).rejects.toThrow('does not fit its base');
  expect(readdirSync(cache)).toEqual([]);
});

test('a damaged or missing adapter is refused', async () => {
  const { name, folder } = await tuned();
  appendFileSync(join(folder, 'difference.safetensors'), 'x');
  await expect(resolveEncoder(name, tempFolder(), 'q8')).rejects.toThrow('its adapter is damaged');
  await expect(resolveEncoder('tuned:0000', tempFolder(), 'q8')).rejects.toThrow(InputError);
});

test('an encoder outside the BERT family is refused by name', async () => {
  const source = await smallBert();
  writeFileSync(join(source, 'config.json'), JSON.stringify({ model_type: 'mpnet' }));
  await expect(openBase(source, {})).rejects.toThrow(`${source} cannot be tuned`);
});
