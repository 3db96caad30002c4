import { z } from 'zod';

/** The models that share an encoder, and that the Lab retrains. */
export const TaskName = z.enum(['engagement', 'moderation', 'sentiment']);
export type TaskName = z.infer<typeof TaskName>;

/** The risk model may be of another encoder than the rest: it then reads the words alone. */
export const ModelKind = z.enum([...TaskName.options, 'risks']);
export type ModelKind = z.infer<typeof ModelKind>;

export const EpochLoss = z.object({ training: z.number(), validation: z.number() });
export type EpochLoss = z.infer<typeof EpochLoss>;

export const Curve = z.array(EpochLoss);
export type Curve = z.infer<typeof Curve>;

/** What a task needs in order to be trained: training rows, and rows for each of validation and testing. */
export const FEWEST_ROWS = { train: 100, heldOut: 5 };
