import { z } from 'zod';
import { MatchId } from './contract/matches.ts';
import { Bin } from './lab-statistics.ts';
import { Curve, TaskName } from './models.ts';

/** The thresholds that the thesis reports. */
export const PUBLISHED_THRESHOLDS = [0.5, 0.3, 0.2, 0.1, 0.05, 0.01, 0.005];

export const JobKind = z.enum(['train', 'tune', 'engagement-models', 'moderators']);
export type JobKind = z.infer<typeof JobKind>;

export const JobRequest = z.object({
  kind: JobKind.describe('Train the heads, fine-tune the encoder with them, or run one of the two comparisons.'),
  matchIds: z.array(MatchId).max(200).default([]).describe('Stored matches, for their like counts.'),
  labels: z
    .boolean()
    .default(false)
    .describe('Whether to use the desk’s decisions, and the labels given there and in the Lab.'),
  fromScratch: z.boolean().default(false).describe('Start from nothing, not from the active models.'),
  tuning: z
    .object({ layers: z.number().int().min(1), epochs: z.number().int().min(1), sample: z.number().int().min(100) })
    .partial()
    .default({})
    .describe('For a shorter fine-tuning run, as `tune` takes them.'),
});
export type JobRequest = z.infer<typeof JobRequest>;

export const Job = z.object({
  kind: JobKind,
  state: z.enum(['running', 'done', 'failed', 'cancelled']),
  /** What it is doing, or why it failed. */
  message: z.string(),
  share: z.number().optional(),
  /** The models that it made. None is active. */
  models: z.array(z.string()),
  notes: z.array(z.string()),
});
export type Job = z.infer<typeof Job>;

/** What the desk would hold of some held-out rows, under the moderator that was active and under a new one. */
export const Stops = z.object({
  set: z.string(),
  unairable: z.number().int(),
  clean: z.number().int(),
  stopped: z.object({ before: z.number().int(), after: z.number().int() }),
  falseAlarms: z.object({ before: z.number().int(), after: z.number().int() }),
});
export type Stops = z.infer<typeof Stops>;

export function warningOf(stops: readonly Stops[]): string | undefined {
  const losses = stops
    .filter(({ stopped }) => stopped.after < stopped.before)
    .map(
      ({ set, unairable, stopped }) =>
        `${stopped.after} of ${unairable} in ${set.toLowerCase()}, down from ${stopped.before}`,
    );
  return losses.length > 0 ? `This moderator stops fewer unairable posts: ${losses.join('; ')}.` : undefined;
}

export const ModelEntry = z.object({
  name: z.string(),
  task: TaskName,
  shipped: z.boolean(),
  active: z.boolean(),
  /** It cannot judge worth. While it is the active one, the shipped model serves. */
  outdated: z.boolean(),
  trainedAt: z.string(),
  encoder: z.string(),
  /** On held-out rows. `before` is the model that was active when this one was trained, on the same rows. */
  figures: z.array(z.object({ name: z.string(), value: z.number(), before: z.number().optional() })),
  testRows: z.number().optional(),
  curves: z.record(z.string(), Curve),
  stops: z.array(Stops),
  warning: z.string().optional(),
});
export type ModelEntry = z.infer<typeof ModelEntry>;

const Paired = z.object({ name: z.string(), frozen: z.number(), tuned: z.number() });

export const ModelList = z.object({
  models: z.array(ModelEntry),
  canRollBack: z.boolean(),
  /** The names of the models that rolling back would activate. */
  rollBackTo: z.array(z.string()),
  /** Each tuned encoder that a listed model uses, against its frozen base. */
  tunings: z.array(z.object({ encoder: z.string(), losses: z.array(Paired), figures: z.array(Paired), curve: Curve })),
  /** The TF-IDF, BERT and shipped moderators, as measured when the active encoder was made. */
  recordedModerators: z.array(z.object({ name: z.string(), value: z.number() })),
});
export type ModelList = z.infer<typeof ModelList>;

export const EngagementComparison = z.object({
  trainingRows: z.number().int(),
  testRows: z.number().int(),
  models: z.array(z.object({ name: z.string(), r2: z.number(), mse: z.number(), curve: Curve })),
});
export type EngagementComparison = z.infer<typeof EngagementComparison>;

export const ModeratorComparison = z.object({
  rows: z.number().int(),
  unairable: z.number().int(),
  moderators: z.array(
    z.object({
      name: z.string(),
      scores: z.object({ clean: z.array(Bin), unairable: z.array(Bin) }),
      measures: z.array(
        z.object({
          threshold: z.number(),
          /** Absent where it holds nothing. */
          precision: z.number().optional(),
          recall: z.number(),
          f1: z.number(),
          accuracy: z.number(),
        }),
      ),
      calibration: z.array(z.object({ predicted: z.number(), observed: z.number(), posts: z.number().int() })),
      calibrationError: z.number(),
      /** At the threshold asked for, the surest first. */
      wrong: z.array(z.object({ text: z.string(), unairable: z.boolean(), score: z.number() })),
      wrongCount: z.number().int(),
    }),
  ),
});
export type ModeratorComparison = z.infer<typeof ModeratorComparison>;
