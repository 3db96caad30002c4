import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { userPath } from '../../base/paths.ts';
import { writeWhole } from '../../base/write-whole.ts';
import { SavedModel, loadModel } from '../../features/audience/choice/saved-model.ts';
import { readLog } from '../../features/audience/log/read-log.ts';
import { tell } from './output.ts';
import { fileWarnings } from './read-action.ts';

const modelPath = (folder: string) => join(userPath(folder), 'audience-model.json');

export async function readEvents(file: string) {
  const { finish, ...listeners } = fileWarnings(file);
  const written = (await Array.fromAsync(readLog(userPath(file), listeners))).flat();
  return { written, skipped: finish() };
}

/** Options of the form name=value, with each value as JSON. */
export function pairsOf(option: string, pairs: string[] = []): [string, unknown[]][] {
  return pairs.map((pair) => {
    const at = pair.lastIndexOf('=');
    try {
      if (at > 0 && at < pair.length - 1) return [pair.slice(0, at), JSON.parse(`[${pair.slice(at + 1)}]`)];
    } catch {}
    throw new InputError(`${option}: "${pair}" must be a name, "=" and a number or true or false.`);
  });
}

export const warnOfLeftOut = (events: number) =>
  events > 0 && tell(`Warning: left out ${events} events whose topic is not known.`);

export function readModel(folder: string): SavedModel {
  const path = modelPath(folder);
  try {
    const saved = SavedModel.parse(JSON.parse(readFileSync(path, 'utf8')));
    loadModel(saved);
    return saved;
  } catch {
    throw new InputError(`--model: ${path} is missing or damaged. \`audience train --out\` writes it.`);
  }
}

/** Returns its path. */
export function writeModel(folder: string, saved: SavedModel): string {
  const path = modelPath(folder);
  writeWhole(path, JSON.stringify(saved));
  return path;
}
