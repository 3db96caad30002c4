import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../../base/errors.ts';
import { appRoot } from '../../base/paths.ts';
import { writeWhole } from '../../base/write-whole.ts';
import { isOutdated, ModelKind, TaskName } from './manifest.ts';
import { readManifest } from './model-folder.ts';

/** The name of the user's model for each task. A task with none has the shipped model. */
const Selection = z.partialRecord(ModelKind, z.string().regex(/^[\w-]+$/));
export type Selection = z.infer<typeof Selection>;

const Activations = z.object({ active: Selection, earlier: z.array(Selection) });
export type Activations = z.infer<typeof Activations>;

/** It changes whenever the active models do, and does not exist until they first do. */
export const activeModelsFile = (home: string) => join(home, 'active-models.json');

export const userModelsFolder = (home: string) => join(home, 'models');

/** Version 0.1.0's encoder. A set of models is shipped on it too, to serve beside those that users trained on it. */
const SIX_LAYER_ENCODER = 'tuned:5aaa9b654e';

export const shippedFolder = (part: ModelKind | 'encoder', encoder?: string) =>
  join(appRoot, 'models', encoder === SIX_LAYER_ENCODER ? 'six-layer' : '', part);

export const ownFolder = (home: string, name: string) => join(userModelsFolder(home), name);

export function readActivations(home: string): Activations {
  const file = activeModelsFile(home);
  if (!existsSync(file)) return { active: {}, earlier: [] };
  try {
    return Activations.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    const cause = error instanceof z.ZodError ? 'it does not list models' : messageOf(error);
    throw new InputError(`${file}: ${cause}. Delete it to return to the shipped models.`);
  }
}

export const writeActivations = (home: string, activations: Activations) =>
  writeWhole(activeModelsFile(home), `${JSON.stringify(activations, undefined, 2)}\n`);

export type ModelFolders = Record<ModelKind, string>;

/** The encoder of the user's own models among those selected, apart from any that no longer serves. */
function ownEncoderOf(home: string, selection: Selection): string | undefined {
  const own = TaskName.options.filter((task) => selection[task]);
  try {
    const manifests = own.map((task) => readManifest(ownFolder(home, selection[task]!)));
    return manifests.find((manifest) => !isOutdated(manifest))?.encoder.source;
  } catch {
    // Loading the damaged model will say what is wrong with it.
    return undefined;
  }
}

export function foldersOf(home: string, selection: Selection): ModelFolders {
  const encoder = ownEncoderOf(home, selection);
  const folderFor = (task: ModelKind) =>
    selection[task] ? ownFolder(home, selection[task]) : shippedFolder(task, encoder);
  return Object.fromEntries(ModelKind.options.map((task) => [task, folderFor(task)])) as ModelFolders;
}

export const activeFolders = (home: string) => foldersOf(home, readActivations(home).active);
