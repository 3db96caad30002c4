/** Uniform on [0, 1), like Math.random. */
export type Random = () => number;

/** Mulberry32: the same seed gives the same run. */
export function seededRandom(seed: number): Random {
  const state = Int32Array.of(seed);
  return () => {
    state[0]! += 0x6d2b79f5;
    let mixed = Math.imul(state[0]! ^ (state[0]! >>> 15), state[0]! | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [result[i], result[j]] = [result[j]!, result[i]!];
  }
  return result;
}
