import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.ts';
import { tunedIdOf } from '../ml/bert/merged-encoder.ts';
import { addEncoder, findEncoder } from '../ml/bert/tuned-encoder.ts';
import {
  ownFolder,
  foldersOf,
  readActivations,
  type Selection,
  userModelsFolder,
  writeActivations,
} from '../ml/model-files/catalogue.ts';
import { type Manifest, ModelKind } from '../ml/model-files/manifest.ts';
import {
  isModelFolder,
  readManifest,
  readModel,
  type StoredModel,
  writeModel,
} from '../ml/model-files/model-folder.ts';
import { fromFolder, loadModelsFrom } from './active-models.ts';

const MOST_ROLLBACKS = 50;
/** Stands for the shipped model of every task. */
const SHIPPED = 'shipped';

export interface ListedModel {
  /** What `activateModels` takes. */
  name: string;
  folder: string;
  shipped: boolean;
  active: boolean;
  manifest: Manifest;
}

const shippedName = (task: ModelKind) => `${task}-${SHIPPED}`;

/** By task, with the shipped model first and then the oldest. A damaged folder is left out, with a warning. */
export function listModels(home: string, onWarning?: (message: string) => void): ListedModel[] {
  const { active } = readActivations(home);
  const root = userModelsFolder(home);
  const own = (existsSync(root) ? readdirSync(root) : []).flatMap((name): ListedModel[] => {
    const folder = join(root, name);
    if (!/^[\w-]+$/.test(name) || !isModelFolder(folder)) return [];
    try {
      const manifest = fromFolder(folder, readManifest);
      return [{ name, folder, shipped: false, active: active[manifest.task] === name, manifest }];
    } catch (error) {
      onWarning?.((error as InputError).message);
      return [];
    }
  });
  own.sort((a, b) => a.manifest.trainedAt.localeCompare(b.manifest.trainedAt));
  return ModelKind.options.flatMap((task) => {
    // The one that activating it would give.
    const folder = foldersOf(home, { ...active, [task]: undefined })[task];
    const shipped = {
      name: shippedName(task),
      folder,
      shipped: true,
      active: !active[task],
      manifest: readManifest(folder),
    };
    return [shipped, ...own.filter(({ manifest }) => manifest.task === task)];
  });
}

export function modelNamed(name: string, models: ListedModel[]): ListedModel {
  const model = models.find((each) => each.name === name);
  if (!model) throw new InputError(`There is no model named ${name}.`);
  return model;
}

/** Keeps a model among the user's own, without activating it, and returns its name. */
export function keepModel(home: string, model: StoredModel): string {
  const name = `${model.manifest.task}-${model.manifest.id}`;
  writeModel(ownFolder(home, name), model);
  return name;
}

/** Copies in the model of a folder, or the models of a folder that `train` or `tune` wrote, and returns their names. */
export function addModels(home: string, path: string): string[] {
  const folders = [path, ...ModelKind.options.map((task) => join(path, task))].filter(isModelFolder);
  if (folders.length === 0) throw new InputError(`${path} holds no model`);
  // `tune` writes the encoder beside the models.
  const encoder = join(folders[0]!, '../encoder');
  if (isModelFolder(encoder)) addEncoder(home, encoder);
  return folders.map((folder) => keepModel(home, fromFolder(folder, readModel)));
}

/**
 * The selection with the named models in place of the active ones. It is refused unless they all load together, and
 * their tuned encoder is at hand.
 */
export function selectModels(home: string, names: readonly string[]): Selection {
  const listed = listModels(home);
  const selection = { ...readActivations(home).active };
  for (const name of names.flatMap((each) => (each === SHIPPED ? ModelKind.options.map(shippedName) : each))) {
    const model = modelNamed(name, listed);
    if (model.shipped) delete selection[model.manifest.task];
    else selection[model.manifest.task] = name;
  }
  const tunedId = tunedIdOf(loadModelsFrom(foldersOf(home, selection)).encoder);
  if (tunedId) findEncoder(tunedId, home);
  return selection;
}

export function activateModels(home: string, names: readonly string[]) {
  const selection = selectModels(home, names);
  const { active, earlier } = readActivations(home);
  if (ModelKind.options.every((task) => selection[task] === active[task])) return;
  writeActivations(home, { active: selection, earlier: [...earlier, active].slice(-MOST_ROLLBACKS) });
}

/** Returns to the models that were active before the last activation. */
export function rollBackModels(home: string) {
  const { earlier } = readActivations(home);
  const previous = earlier.pop();
  if (!previous) throw new InputError('There is no earlier activation to roll back to');
  loadModelsFrom(foldersOf(home, previous));
  writeActivations(home, { active: previous, earlier });
}
