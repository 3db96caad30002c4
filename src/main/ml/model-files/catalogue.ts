import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../../base/errors.ts';
import { appRoot } from '../../base/paths.ts';
import { writeWhole } from '../../base/write-whole.ts';
import { ModelKind } from './manifest.ts';

/** The name of the user's model for each task. A task with none has the shipped model. */
const Selection = z.partialRecord(ModelKind, z.string().regex(/^[\w-]+$/));
export type Selection = z.infer<typeof Selection>;

const Activations = z.object({ active: Selection, earlier: z.array(Selection) });
export type Activations = z.infer<typeof Activations>;

/** It changes whenever the active models do, and does not exist until they first do. */
export const activeModelsFile = (home: string) => join(home, 'active-models.json');

export const userModelsFolder = (home: string) => join(home, 'models');

export const folderOf = (home: string, task: ModelKind, name?: string) =>
  name === undefined ? join(appRoot, 'models', task) : join(userModelsFolder(home), name);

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

export const foldersOf = (home: string, selection: Selection) =>
  Object.fromEntries(ModelKind.options.map((task) => [task, folderOf(home, task, selection[task])])) as ModelFolders;

export const activeFolders = (home: string) => foldersOf(home, readActivations(home).active);
