import { existsSync } from 'node:fs';
import { dataFolder, userPath } from '../../base/paths.ts';
import { EncoderPool } from '../../ml/encoder/encoder-pool.ts';
import { encoderEnvironment } from '../../ml/encoder/environment.ts';
import { foldersOf } from '../../ml/model-files/catalogue.ts';
import { checkEncoderFit } from '../../ml/model-files/encoder-fit.ts';
import { isOutdated } from '../../ml/model-files/manifest.ts';
import { readManifest } from '../../ml/model-files/model-folder.ts';
import { addModels, type ListedModel, listModels, modelNamed, selectModels } from '../../stages/activation.ts';
import { switchModels, undoSwitch } from './change-models.ts';
import { print, tell } from './output.ts';

const OUTDATED = 'outdated: it cannot judge worth, so the shipped model serves in its place. Train it again.';

interface Options {
  json?: boolean;
}

export const list = (options: Options) => printModels(listModels(dataFolder(), tell), options);

export async function show(name: string, { json }: Options) {
  const model = modelNamed(name, listModels(dataFolder()));
  await print(model.manifest, json, (manifest) => JSON.stringify(manifest, undefined, 2));
}

export async function activate(models: string[], options: Options) {
  const home = dataFolder();
  const known = new Set(['shipped', ...listModels(home).map(({ name }) => name)]);
  const names = models.flatMap((model) =>
    !known.has(model) && existsSync(userPath(model)) ? addModels(home, userPath(model)) : model,
  );
  const manifest = readManifest(foldersOf(home, selectModels(home, names)).engagement);
  const encoder = new EncoderPool({ source: manifest.encoder.source, ...encoderEnvironment(), processes: 1 });
  try {
    if (await encoder.available) await checkEncoderFit(manifest, encoder);
    else tell(`${encoder.source} could not be loaded, so the fast lane will serve alone until it can.`);
  } finally {
    encoder.close();
  }
  await switchModels(home, names);
  await printActive(options);
}

export async function rollBack(options: Options) {
  await undoSwitch(dataFolder());
  await printActive(options);
}

const printActive = (options: Options) =>
  printModels(
    listModels(dataFolder()).filter(({ active }) => active),
    options,
  );

async function printModels(models: ListedModel[], { json }: Options) {
  for (const { manifest, ...model } of models) {
    const { task, id, trainedAt, encoder, figures } = manifest;
    const [name = '', value] = Object.entries(figures)[0] ?? [];
    const outdated = isOutdated(manifest);
    const columns = [
      model.active ? 'active' : '      ',
      model.name.padEnd(22),
      trainedAt.slice(0, 16).replace('T', ' '),
      encoder.source,
    ];
    await print({ ...model, task, id, trainedAt, encoder, figures, outdated }, json, () =>
      [...columns, ...(outdated ? [OUTDATED] : [name, value?.toFixed(3)])].join('  '),
    );
  }
}
