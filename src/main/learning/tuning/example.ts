import type { Weighted } from '../classifier/example.ts';
import type { StepContext } from '../training/task.ts';

export type Context = Pick<StepContext<unknown>, 'random' | 'progress'>;

export type Sides<Item> = Record<'train' | 'validation', Item[]>;

export const mapSides = <Item, Result>(
  { train, validation }: Sides<Item>,
  change: (items: Item[]) => Result[],
): Sides<Result> => ({ train: change(train), validation: change(validation) });

type Classes = Pick<Weighted, 'classes' | 'weight'>;

/** How much a text adds to log likes, at full reach. */
interface Lift {
  lift: number;
  weight: number;
}

/** A text with its labels for every task, so that one forward pass serves them all. */
export interface TuningExample {
  text: string;
  source: string;
  /** The share of the epochs that it is in. */
  rate: number;
  moderation?: Classes;
  sentiment?: Classes;
  engagement?: Lift;
  bio?: Lift;
}

/** Importance sampling: a row of low weight is drawn less often, and its weight is raised to match. */
export const rateOf = (weight: number) => Math.min(1, Math.sqrt(weight));
