import type { Variant } from '../../../../shared/contract/audience.ts';
import { gridPoints } from '../../../learning/training/grid.ts';
import { parseSettings } from '../../../learning/training/settings.ts';
import { ChoiceSettings } from './settings.ts';

/** Values to try for any of the settings. The lowest validation loss wins. */
export type Grid = Record<string, unknown[]>;

const PUBLISHED: ChoiceSettings = {
  filters: 20,
  bottleneck: 10,
  learningRate: 1e-5,
  weightDecay: 0,
  batchSize: 32,
  epochs: 50,
  topicBias: false,
  shownOnly: false,
  exposure: false,
  rivals: false,
  oneBottleneck: false,
  hidden: 0,
};

const DEPARTURES = { topicBias: true, shownOnly: true, exposure: true, rivals: true, oneBottleneck: true, hidden: 16 };

export const VARIANTS: Record<Variant, { settings: ChoiceSettings; grid: Grid }> = {
  best: {
    settings: { ...PUBLISHED, ...DEPARTURES, filters: 4, weightDecay: 0.01, batchSize: 64, epochs: 10 },
    // A bottleneck of one suits a log whose topics come and go, so per-topic weights soon go stale.
    grid: { bottleneck: [1, 10], learningRate: [0.003, 0.01] },
  },
  published: { settings: PUBLISHED, grid: { learningRate: [1e-5, 1e-3] } },
  logistic: {
    settings: { ...PUBLISHED, learningRate: 0.1, batchSize: 128, epochs: 8 },
    grid: { weightDecay: [0, 0.01] },
  },
};

/** The settings at each point of a variant's grid, with the user's values in place of its own. */
export const trialsOf = (variant: Variant, grid?: Grid) =>
  gridPoints({ ...VARIANTS[variant].grid, ...grid }).map((point) => ({
    point,
    settings: parseSettings(ChoiceSettings, { ...VARIANTS[variant].settings, ...point }, '--set'),
  }));
