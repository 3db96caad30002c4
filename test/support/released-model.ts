import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { ownFolder, writeActivations } from '../../src/main/ml/model-files/catalogue.ts';
import { tempFolder } from './files.ts';

/** A very small engagement model, which version 0.1.0 trained on 160 posts of the demo. */
export const RELEASED_MODEL = { name: 'engagement-859df9240c', folder: join(import.meta.dirname, 'engagement-0.1.0') };

/** A data folder in which that model is the active one. */
export function homeWithReleasedModel(home = tempFolder()) {
  cpSync(RELEASED_MODEL.folder, ownFolder(home, RELEASED_MODEL.name), { recursive: true });
  writeActivations(home, { active: { engagement: RELEASED_MODEL.name }, earlier: [{}] });
  return home;
}
