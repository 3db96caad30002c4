import { existsSync } from 'node:fs';
import { z } from 'zod';
import { InputError } from '../../base/errors.ts';
import { dataFolder, userPath } from '../../base/paths.ts';
import { parseSettings, readSettingsFile, TrainingSettings } from '../../learning/training/settings.ts';
import { type Step, STEPS } from '../../learning/training/task.ts';
import { trainModels } from '../../learning/training/train-models.ts';
import { ModelKind } from '../../ml/model-files/manifest.ts';
import { tell } from './output.ts';
import { handOver, progressTeller } from './training-output.ts';

const HALVES = new Map([
  ['prepare', 'load..batch'],
  ['learn', 'train..evaluate'],
]);

type Options = Partial<Record<'data' | 'out' | 'settings' | 'encoder' | 'seed' | 'steps' | 'work', string>> &
  Partial<Record<'continue' | 'activate' | 'json', boolean>> & { task?: string[] };

export async function train(options: Options) {
  const steps = stepsOf(options.steps);
  if (steps[0] === 'load' && !options.data) throw new InputError('train needs --data');
  if (options.activate && options.out) throw new InputError('--activate cannot go with --out');
  const home = dataFolder();
  const pathOf = (path?: string) => (path === undefined ? undefined : userPath(path));
  const tellProgress = progressTeller();
  const models = await trainModels({
    home,
    steps,
    data: pathOf(options.data),
    out: pathOf(options.out),
    work: pathOf(options.work),
    tasks: options.task && [...new Set(options.task)].map((task) => parseSettings(ModelKind, task, '--task')),
    seed: parseSettings(z.coerce.number().pipe(z.int32()), options.seed, '--seed'),
    settings: options.settings ? readSettingsFile(TrainingSettings, userPath(options.settings)) : undefined,
    encoder: options.encoder && existsSync(userPath(options.encoder)) ? userPath(options.encoder) : options.encoder,
    continue: options.continue,
    onProgress: ({ task, step, message, share }) => tellProgress({ message: `${task}, ${step}: ${message}`, share }),
    onWarning: (message) => tell(`Warning: ${message}`),
  });
  if (models.length === 0) tell(`Stored the output of ${steps.at(-1)}.`);
  await handOver(home, models, options);
}

function stepsOf(range = 'load..evaluate'): Step[] {
  const ends = (HALVES.get(range) ?? range).split('..').map((name) => STEPS.indexOf(name as Step));
  const [first, last] = [ends[0]!, ends.at(-1)!];
  if (ends.length <= 2 && first >= 0 && last >= first) return STEPS.slice(first, last + 1);
  throw new InputError(`--steps: "${range}" is not prepare, learn, or a step or range of ${STEPS.join(', ')}`);
}
