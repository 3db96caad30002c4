import { z } from 'zod';

const whole = (least: number, most: number) => z.number().int().min(least).max(most);

/** docs/fine-tuning.md explains each. */
export const TuningSettings = z.strictObject({
  layers: whole(1, 48).optional(),
  rank: z.union([whole(1, 256), z.literal('full')]).default(16),
  epochs: whole(1, 100).default(3),
  batchSize: whole(2, 1024).default(32),
  learningRate: z.number().positive().max(1).default(0.001),
  headLearningRate: z.number().positive().default(0.0003),
  weightDecay: z.number().min(0).default(0.01),
  dropout: z.number().min(0).max(0.9).default(0.1),
  maxTokens: whole(8, 512).default(64),
  anchor: z.number().min(0).default(0.3),
  emphasis: z.record(z.string(), z.number().min(0).max(100)).default({}),
  sample: whole(100, 10_000_000).optional(),
});
export type TuningSettings = z.infer<typeof TuningSettings>;
