import { InputError } from '../../base/errors.ts';
import type { Manifest } from '../../ml/model-files/manifest.ts';
import { DivergedError } from './descend.ts';
import type { Trained } from './task.ts';

const MOST_TRIALS = 200;

/** Every combination of the grid's values. */
export function gridPoints(grid: Record<string, unknown[]>): Record<string, unknown>[] {
  const size = Object.values(grid).reduce((product, values) => product * values.length, 1);
  if (size > MOST_TRIALS) throw new InputError(`The grid has ${size} points, and the limit is ${MOST_TRIALS}`);
  return Object.entries(grid).reduce<Record<string, unknown>[]>(
    (points, [name, values]) => points.flatMap((point) => values.map((value) => ({ ...point, [name]: value }))),
    [{}],
  );
}

/** Trains at each point, and keeps the lowest validation loss. A point that diverges is noted and passed over. */
export async function bestOf(
  points: { point: Record<string, unknown>; settings: unknown }[],
  train: (settings: unknown, label: string) => Promise<Trained>,
): Promise<Trained & Pick<Manifest, 'settings' | 'trials'>> {
  const trials: Manifest['trials'] = [];
  let best: (Trained & Pick<Manifest, 'settings'>) | undefined;
  let diverged: DivergedError | undefined;
  for (const { point, settings } of points) {
    try {
      const trained = await train(
        settings,
        points.length > 1 ? `trial ${trials.length + 1} of ${points.length}: ` : '',
      );
      trials.push({ settings: point, validationLoss: trained.validationLoss });
      if (!best || trained.validationLoss < best.validationLoss)
        best = { settings: settings as Manifest['settings'], ...trained };
    } catch (error) {
      if (!(error instanceof DivergedError)) throw error;
      trials.push({ settings: point });
      diverged = error;
    }
  }
  if (!best) throw diverged;
  return { ...best, trials: points.length > 1 ? trials : undefined };
}
