import { existsSync } from 'node:fs';
import { z } from 'zod';
import { InputError } from '../../base/errors.ts';
import { dataFolder, userPath } from '../../base/paths.ts';
import { parseSettings, readSettingsFile, TrainingSettings } from '../../learning/training/settings.ts';
import { RecipeName } from '../../learning/tuning/recipes/recipes.ts';
import { runRecipe } from '../../learning/tuning/recipes/run-recipe.ts';
import { tuneModels, type TuneModelsOptions } from '../../learning/tuning/tune-models.ts';
import { print, tell } from './output.ts';
import { handOver, progressTeller } from './training-output.ts';

const INTERRUPTED = 130;

const path = z.string().transform(userPath);
const whole = z.coerce.number().pipe(z.int32());

const Options = z.object({
  data: path.refine(existsSync, 'no such file or folder'),
  layers: whole.optional(),
  epochs: whole.optional(),
  sample: whole.optional(),
  base: z
    .string()
    .transform((base) => (existsSync(userPath(base)) ? userPath(base) : base))
    .optional(),
  recipe: RecipeName.optional(),
  settings: path.optional(),
  device: z.enum(['auto', 'cpu', 'webgpu']),
  threads: whole.pipe(z.number().min(1).max(256)).optional(),
  activate: z.boolean().optional(),
  out: path.optional(),
  seed: whole,
  work: path.optional(),
  json: z.boolean().optional(),
});

const SettingsFile = z.looseObject({ tuning: z.looseObject({}).optional(), student: z.looseObject({}).optional() });

export async function tune(given: unknown) {
  const { layers, epochs, sample, settings, recipe, activate, json, ...rest } = parseSettings(Options, given, 'tune');
  if (activate && rest.out) throw new InputError('--activate cannot go with --out');
  if (recipe && (activate || rest.out))
    throw new InputError('--recipe only measures, so it cannot go with --activate or --out');
  const { tuning, student, ...heads } = settings ? readSettingsFile(SettingsFile, settings) : {};
  const flags = Object.entries({ layers, epochs, sample }).filter(([, value]) => value !== undefined);
  const stopping = new AbortController();
  process.once('SIGINT', () => stopping.abort());
  const options: TuneModelsOptions = {
    ...rest,
    home: dataFolder(),
    settings: { ...tuning, ...Object.fromEntries(flags) },
    student,
    headSettings: parseSettings(TrainingSettings, heads, settings ?? ''),
    signal: stopping.signal,
    onProgress: progressTeller(),
  };
  try {
    if (!recipe) return await tuneAndKeep(options, activate, json);
    for (const figure of await runRecipe(recipe, options)) {
      await print(figure, json, ({ name, value }) => `${name.padEnd(72)}${Number(value.toFixed(3))}`);
    }
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
    tell('Stopped. The same command resumes.');
    process.exitCode = INTERRUPTED;
  }
}

async function tuneAndKeep(options: TuneModelsOptions, activate?: boolean, json?: boolean) {
  const { encoder, models } = await tuneModels(options);
  const { frozen, tuned } = encoder.manifest.validationLosses;
  const losses = Object.keys(tuned).map(
    (name) => `  validation loss, ${name}: ${tuned[name]} (frozen: ${frozen[name]})`,
  );
  await print({ ...encoder.manifest, name: encoder.name, folder: encoder.folder }, json, () =>
    [`${encoder.name}: ${encoder.folder}`, ...losses].join('\n'),
  );
  await handOver(options.home, models, { activate, json });
}
