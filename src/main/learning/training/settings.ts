import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { InputError, messageOf } from '../../base/errors.ts';
import { plainCause } from '../../base/parse-input.ts';
import { ModelKind } from '../../ml/model-files/manifest.ts';

/** A task's own settings, and a grid of values to try for any of them. */
const TaskSettings = z.looseObject({ grid: z.record(z.string(), z.array(z.unknown()).min(1)).optional() });
export type TaskSettings = z.infer<typeof TaskSettings>;

export const TrainingSettings = z.partialRecord(ModelKind, TaskSettings);
export type TrainingSettings = z.infer<typeof TrainingSettings>;

export function readSettingsFile<Settings>(schema: z.ZodType<Settings>, path: string): Settings {
  let json: unknown;
  try {
    json = JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
  return parseSettings(schema, json, path);
}

export function parseSettings<Settings>(schema: z.ZodType<Settings>, values: unknown, where: string): Settings {
  const { data, error } = schema.safeParse(values, { error: plainCause });
  if (!error) return data;
  const { path, message } = error.issues[0]!;
  throw new InputError([where, path.join('.'), message].filter(Boolean).join(': '));
}
