import { z } from 'zod';

export const Architecture = z.enum(['ridge', 'text', 'concat', 'concat-mlp', 'attention']);
export type Architecture = z.infer<typeof Architecture>;

const share = z.number().min(0).max(0.95);
const whole = (least: number, most: number) => z.number().int().min(least).max(most);

/** The settings that fix the shapes of the weights. */
export const SHAPE_SETTINGS = ['model', 'features', 'width', 'embeddingRank', 'hashBits'] as const;

/** docs/training.md explains each. */
export const EngagementSettings = z.strictObject({
  model: Architecture.default('attention'),
  features: z.enum(['published', 'all']).default('all'),
  width: whole(16, 512).default(64),
  embeddingRank: whole(1, 256).default(8),
  hashBits: whole(10, 20).default(18),
  epochs: whole(1, 100).default(5),
  matchEpochs: whole(1, 100).default(2),
  fastEpochs: whole(1, 100).default(3),
  batchSize: whole(8, 4096).default(128),
  learningRate: z.number().positive().default(0.003),
  rowLearningRate: z.number().positive().default(0.3),
  weightDecay: z.number().min(0).default(0.25),
  dropout: share.default(0),
  wordDropout: share.default(0.3),
  embeddingShare: share.default(0.4),
  attentionBalance: z.number().min(0).default(0.0001),
  wordingPenalty: z.number().positive().default(2),
  priorShare: z.number().min(0).max(1).default(0.95),
  masking: share.default(0.08),
  otherRows: whole(0, 10_000_000).default(12_000),
});
export type EngagementSettings = z.infer<typeof EngagementSettings>;
