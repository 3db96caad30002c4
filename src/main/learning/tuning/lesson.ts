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

/** A text with all that is known of it, so that one pass teaches every task. */
export interface Lesson {
  text: string;
  source: string;
  /** The share of the epochs that it is in. */
  rate: number;
  moderation?: Classes;
  sentiment?: Classes;
  engagement?: Lift;
  bio?: Lift;
}

/** A row of little weight is seen less often, and counts for more when it is: a pass costs the same for any row. */
export const rateOf = (weight: number) => Math.min(1, Math.sqrt(weight));
