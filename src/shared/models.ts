import { z } from 'zod';

export const TaskName = z.enum(['engagement', 'moderation', 'sentiment']);
export type TaskName = z.infer<typeof TaskName>;

export const EpochLoss = z.object({ training: z.number(), validation: z.number() });
export type EpochLoss = z.infer<typeof EpochLoss>;

export const Curve = z.array(EpochLoss);
export type Curve = z.infer<typeof Curve>;

/** What a task needs in order to be trained: training rows, and rows for each of validation and testing. */
export const FEWEST_ROWS = { train: 100, heldOut: 5 };
