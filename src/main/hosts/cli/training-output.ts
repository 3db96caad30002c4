import type { TrainedModel } from '../../learning/training/train-models.ts';
import { switchModels } from './change-models.ts';
import { print, tell } from './output.ts';

const REMINDER_MS = 10_000;

/** A line for each new piece of work, and a reminder now and then while a long one lasts. */
export function progressTeller() {
  let last = { message: '', atMs: 0 };
  return ({ message, share, secondsLeft }: { message: string; share?: number; secondsLeft?: number }) => {
    if (message === last.message && Date.now() - last.atMs < REMINDER_MS) return;
    last = { message, atMs: Date.now() };
    const left = secondsLeft === undefined ? '' : `, about ${Math.ceil(secondsLeft / 60)} min left`;
    tell(share ? `${message} (${Math.floor(100 * share)}%${left})` : message);
  };
}

/** How `train` and `tune` end: prints the new models, and activates them or says how to. */
export async function handOver(
  home: string,
  models: TrainedModel[],
  { activate, json }: { activate?: boolean; json?: boolean },
) {
  for (const model of models) {
    await print({ ...model.manifest, name: model.name, folder: model.folder }, json, () => summary(model));
  }
  const names = models.flatMap(({ name }) => name ?? []);
  if (names.length === 0) return;
  const command = `touchline models activate ${names.join(' ')}`;
  if (!activate) return tell(`To use: ${command}`);
  await switchModels(home, names, `run: ${command}`);
  tell('Activated. To undo: touchline models rollback');
}

function summary({ folder, manifest }: TrainedModel): string {
  const counts = Object.entries(manifest.data).map(([step, counted]) => {
    const parts = Object.entries(counted).map(([name, rows]) => `${name} ${rows}`);
    return `  ${step === 'preprocess' ? 'dropped' : step}: ${parts.join(', ')}`;
  });
  const trials = (manifest.trials ?? []).map(
    ({ settings, validationLoss }) =>
      `  ${JSON.stringify(settings)}: validation loss ${validationLoss?.toFixed(4) ?? 'diverged'}`,
  );
  const figures = Object.entries(manifest.figures).map(([name, value]) => {
    const before = manifest.comparedWith?.figures[name];
    return `  ${name}: ${value.toFixed(3)}${before === undefined ? '' : ` (the active model: ${before.toFixed(3)})`}`;
  });
  return [`${manifest.task}: ${folder}`, ...counts, ...trials, ...figures].join('\n');
}
