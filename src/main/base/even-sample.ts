/** Evenly spaced, so that the same list always gives the same sample. */
export function evenSample<Item>(items: readonly Item[], most: number): Item[] {
  const length = Math.min(most, items.length);
  return Array.from({ length }, (_, i) => items[Math.ceil(((i + 1) * items.length) / length) - 1]!);
}
