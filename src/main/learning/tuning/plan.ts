import { evenParts } from '../../base/even-parts.ts';
import { type Random, shuffled } from '../../base/random.ts';

/** Sorting this many batches together leaves little padding, and the order still random. */
const BATCHES_A_SORT = 64;

export interface Planned {
  tokens: number;
  /** The share of the epochs that it is in. All, by default. */
  rate?: number;
}

/**
 * The batches of each epoch. A batch is two halves, each of like length: length goes with a text's source, and a batch
 * of one length would pull the encoder towards one task.
 */
export function planEpochs<Item extends Planned>(
  items: readonly Item[],
  { epochs, batchSize }: { epochs: number; batchSize: number },
  random: Random,
): Item[][][] {
  const phases = items.map(() => random());
  const isDue = (epoch: number, rate: number, phase: number) =>
    Math.floor((epoch + 1) * rate + phase) > Math.floor(epoch * rate + phase);
  return Array.from({ length: epochs }, (_, epoch) => {
    const due = shuffled(
      items.filter(({ rate = 1 }, i) => isDue(epoch, rate, phases[i]!)),
      random,
    );
    const halves = evenParts(due, BATCHES_A_SORT * batchSize).flatMap((part) =>
      evenParts(byLength(part), Math.floor(batchSize / 2)),
    );
    return evenParts(shuffled(halves, random), 2).map((pair) => pair.flat());
  });
}

export const byLength = <Item extends Planned>(items: readonly Item[]) => items.toSorted((a, b) => a.tokens - b.tokens);
