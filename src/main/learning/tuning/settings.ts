import { z } from 'zod';
import { InputError } from '../../base/errors.ts';

const whole = (least: number, most: number) => z.number().int().min(least).max(most);

const Rank = z.union([whole(1, 256), z.literal('full')]);

/** docs/fine-tuning.md explains each. */
export const TuningSettings = z.strictObject({
  layers: whole(1, 48).optional(),
  rank: Rank.default(16),
  epochs: whole(1, 100).default(3),
  batchSize: whole(2, 1024).default(32),
  learningRate: z.number().positive().max(1).default(0.001),
  headLearningRate: z.number().positive().default(0.0003),
  weightDecay: z.number().min(0).default(0.01),
  dropout: z.number().min(0).max(0.9).default(0.1),
  maxTokens: whole(8, 512).default(64),
  anchor: z.number().min(0).default(0.3),
  emphasis: z.record(z.string(), z.number().min(0).max(100)).default({}),
  likesRows: whole(0, 10_000_000).optional(),
  sample: whole(100, 10_000_000).optional(),
});
export type TuningSettings = z.infer<typeof TuningSettings>;

/** A student's other settings are its teacher's. */
export const StudentSettings = z.strictObject({
  keptLayers: z.array(whole(0, 47)).min(1),
  rank: Rank.default(64),
  epochs: whole(1, 100).default(3),
  batchSize: whole(2, 1024).default(64),
  learningRate: z.number().positive().max(1).default(0.003),
  anchor: z.number().min(0).default(6),
});
export type StudentSettings = z.infer<typeof StudentSettings>;

/** Checked before any tuning, as a student starts only once its teacher has finished. */
export function checkLayers(depth: number, student?: StudentSettings) {
  if (student?.keptLayers.some((layer) => layer >= depth)) {
    throw new InputError(`Settings for student: keptLayers: the encoder has the layers 0 to ${depth - 1}`);
  }
}
