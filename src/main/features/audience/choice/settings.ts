import { z } from 'zod';
import type { Variant } from '../../../../shared/contract/audience.ts';
import { gridPoints } from '../../../learning/training/grid.ts';
import { parseSettings } from '../../../learning/training/settings.ts';

export const ChoiceSettings = z.strictObject({
  /** H */
  filters: z.number().int().min(1).max(64),
  /** L */
  bottleneck: z.number().int().min(1).max(64),
  learningRate: z.number().positive(),
  weightDecay: z.number().min(0),
  batchSize: z.number().int().min(1),
  epochs: z.number().int().min(1).max(1000),

  // The departures from the paper.
  topicBias: z.boolean(),
  /** The loss leaves out the topics that were not shown. */
  shownOnly: z.boolean(),
  /** Further inputs: what was shown and passed over, how active the viewer is, and how much a topic published. */
  exposure: z.boolean(),
  /** Further inputs: how strong the topics beside it are, for this viewer. */
  rivals: z.boolean(),
  /** One W for all the inputs, so that competition and shared taste use the same topic factors. */
  oneBottleneck: z.boolean(),
  /** The width of a layer before θ, shared by all topics as θ is. */
  hidden: z.number().int().min(0).max(256),
});
export type ChoiceSettings = z.infer<typeof ChoiceSettings>;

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
