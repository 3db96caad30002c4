import { CLASSES } from '../../stages/classifier/network.ts';
import { VERDICTS } from '../../stages/engagement/grades.ts';
import { CLASS_NAMES } from '../../stages/risks/network.ts';
import type { ClassLabel } from '../training/cross-entropy.ts';
import type { StepContext } from '../training/task.ts';

export type Context = Pick<StepContext<unknown>, 'random' | 'progress'>;

export type Sides<Item> = Record<'train' | 'validation', Item[]>;

export const mapSides = <Item, Result>(
  { train, validation }: Sides<Item>,
  change: (items: Item[]) => Result[],
): Sides<Result> => ({ train: change(train), validation: change(validation) });

/** The tasks that sort a text into classes, and how many each has. */
export const CLASS_COUNTS = {
  moderation: CLASSES,
  sentiment: CLASSES,
  risks: CLASS_NAMES.length,
  worth: VERDICTS.length,
};
export type ClassTask = keyof typeof CLASS_COUNTS;

/** How much a text adds to log likes, at full reach. */
interface Lift {
  lift: number;
  weight: number;
}

/** A text with its labels for every task, so that one forward pass serves them all. */
export interface TuningExample extends Partial<Record<ClassTask, ClassLabel & { source: string }>> {
  text: string;
  source: string;
  /** The share of the epochs that it is in. */
  rate: number;
  engagement?: Lift;
  bio?: Lift;
  /** A teacher's outputs for it, which a student imitates. */
  taught?: Float32Array;
}

/** Importance sampling: a row of low weight is drawn less often, and its weight is raised to match. */
export const rateOf = (weight: number) => Math.min(1, Math.sqrt(weight));
