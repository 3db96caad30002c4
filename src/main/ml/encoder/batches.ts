import { evenParts } from '../../base/even-parts.ts';

/**
 * A hub's int8 model picks its scales from a whole batch, so a text's embedding would depend on its neighbours: it
 * takes texts `alone`. Our own int8 export has fixed scales and no mask, and takes texts of `equal` length.
 */
export type Batching = 'alone' | 'equal' | 'padded';

/** Sized so that a batch and a layer's weights fit in the processor's cache together. */
const TOKENS_AN_EQUAL_BATCH = 384;
const TEXTS_A_PADDED_BATCH = 64;

export function inBatches<Row extends { ids: number[] }>(rows: Row[], batching: Batching): Row[][] {
  if (batching === 'alone') return rows.map((row) => [row]);
  if (batching === 'padded') {
    const byLength = rows.toSorted((a, b) => a.ids.length - b.ids.length);
    return evenParts(byLength, TEXTS_A_PADDED_BATCH);
  }
  return [...Map.groupBy(rows, ({ ids }) => ids.length)].flatMap(([length, equal]) =>
    evenParts(equal, Math.max(1, TOKENS_AN_EQUAL_BATCH / length)),
  );
}
