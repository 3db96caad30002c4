import type { StepContext } from './task.ts';

const TEXTS_A_REPORT = 2048;

/** Puts the texts' embeddings in the cache. What an interrupted run embedded is kept. */
export async function embedAhead(
  texts: readonly string[],
  context: Pick<StepContext<unknown>, 'encoder' | 'progress' | 'isRowsOnly'>,
) {
  if (context.isRowsOnly) return;
  const distinct = [...new Set(texts)];
  for (let start = 0; start < distinct.length; start += TEXTS_A_REPORT) {
    await context.progress(`embedding ${distinct.length} texts`, start / distinct.length);
    await context.encoder.fill(distinct.slice(start, start + TEXTS_A_REPORT));
  }
}
