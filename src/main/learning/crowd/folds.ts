import { seededRandom, shuffled } from '../../base/random.ts';

/** Deals items into folds, so that each is left out of training once. */
export function foldsOf<Item>(items: Item[], count: number, seed: number): { kept: Item[]; leftOut: Item[] }[] {
  const dealt = shuffled(items, seededRandom(seed));
  return Array.from({ length: Math.min(count, items.length) }, (_, fold) => ({
    kept: dealt.filter((_item, i) => i % count !== fold),
    leftOut: dealt.filter((_item, i) => i % count === fold),
  }));
}
