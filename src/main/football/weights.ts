import { readFileSync } from 'node:fs';
import { resourcePath } from '../base/paths.ts';

/** A number for each named feature: how much of it there is, or what it weighs. One that is absent is 0. */
export type Features = ReadonlyMap<string, number>;

export function dot(weights: Features, features: Features): number {
  let sum = 0;
  for (const [name, amount] of features) sum += amount * (weights.get(name) ?? 0);
  return sum;
}

export type WeightsName = 'relevance' | 'goals';

const loaded = new Map<WeightsName, Features>();

/** As `touchline fit-crowd` wrote them. */
export function shippedWeights(name: WeightsName): Features {
  if (!loaded.has(name)) {
    const weights: Record<string, number> = JSON.parse(readFileSync(resourcePath('crowd', `${name}.json`), 'utf8'));
    loaded.set(name, new Map(Object.entries(weights)));
  }
  return loaded.get(name)!;
}
