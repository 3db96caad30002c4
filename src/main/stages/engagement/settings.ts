import { z } from 'zod';

const share = z.number().min(0).max(0.95);
const whole = (least: number, most: number) => z.number().int().min(least).max(most);

/** The settings that fix the shapes of the weights. */
export const SHAPE_SETTINGS = ['width', 'embeddingRank', 'hashBits'] as const;

/** docs/training.md explains each. */
export const EngagementSettings = z.strictObject({
  width: whole(4, 512).default(24),
  embeddingRank: whole(1, 256).default(4),
  hashBits: whole(10, 20).default(17),
  epochs: whole(1, 100).default(5),
  matchEpochs: whole(1, 100).default(2),
  batchSize: whole(8, 4096).default(128),
  learningRate: z.number().positive().default(0.004),
  rowLearningRate: z.number().positive().default(1.2),
  weightDecay: z.number().min(0).default(0.1),
  wordDropout: share.default(0.4),
  embeddingShare: share.default(0.4),
  attentionAlignment: z.number().min(0).default(0.015),
  wordingPenalty: z.number().positive().default(2),
  masking: share.default(0.08),
  otherRows: whole(0, 10_000_000).default(12_000),
});
export type EngagementSettings = z.infer<typeof EngagementSettings>;
