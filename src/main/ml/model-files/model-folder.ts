import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { renameWhenFreeSync } from '../../base/rename.ts';
import { Manifest } from './manifest.ts';
import { readTensors, type Tensors, writeTensors } from './tensor-file.ts';

const MANIFEST = 'manifest.json';
const WEIGHTS = 'weights.safetensors';

export interface StoredModel {
  manifest: Manifest;
  tensors: Tensors;
}

export const isModelFolder = (folder: string) => existsSync(join(folder, MANIFEST));

export const readManifest = (folder: string) =>
  Manifest.parse(JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8')));

export const readModel = (folder: string): StoredModel => ({
  manifest: readManifest(folder),
  tensors: readTensors(join(folder, WEIGHTS)),
});

/** Written beside the folder and then moved in, so that an interruption leaves no half-written file. */
export function writeModel(folder: string, { manifest, tensors }: StoredModel) {
  const draft = `${folder}.part`;
  mkdirSync(draft, { recursive: true });
  writeTensors(join(draft, WEIGHTS), tensors);
  writeFileSync(join(draft, MANIFEST), `${JSON.stringify(manifest, undefined, 2)}\n`);
  mkdirSync(folder, { recursive: true });
  for (const file of [WEIGHTS, MANIFEST]) renameWhenFreeSync(join(draft, file), join(folder, file));
  rmSync(draft, { recursive: true });
}
