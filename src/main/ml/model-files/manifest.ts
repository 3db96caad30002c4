import { z } from 'zod';
import { Curve, ModelKind } from '../../../shared/models.ts';

export { EpochLoss, ModelKind, TaskName } from '../../../shared/models.ts';

const Settings = z.record(z.string(), z.unknown());
const Numbers = z.record(z.string(), z.number());

/** Everything about a trained model but its weights. */
export const Manifest = z.object({
  task: ModelKind,
  /** A hash of the weights. */
  id: z.string().regex(/^\w+$/),
  trainedAt: z.string(),
  encoder: z.object({ source: z.string(), size: z.number() }),
  seed: z.number(),
  /** The id of the model whose weights it started from. */
  continuedFrom: z.string().optional(),
  settings: Settings,
  features: z.array(z.string()),
  /** What each step counted: rows by file, drops by cause, rows by split. */
  data: z.record(z.string(), Numbers),
  validationLoss: z.number(),
  /** Each epoch's losses, for each network that the model holds. */
  curves: z.record(z.string(), Curve),
  /** Every point of the grid, if there was one. A point that diverged has no loss. */
  trials: z.array(z.object({ settings: Settings, validationLoss: z.number().optional() })).optional(),
  figures: Numbers,
  /** The model that was active when this one was trained, on the same test rows. */
  comparedWith: z.object({ id: z.string(), figures: Numbers }).optional(),
  /** Whatever else its task needs in order to serve it. */
  details: z.unknown().optional(),
});
export type Manifest = z.infer<typeof Manifest>;

/** An engagement model from before there was worth. It has no worth, and its likes cannot be explained. */
export const isOutdated = ({ task, settings }: Manifest) => task === 'engagement' && 'priorShare' in settings;
