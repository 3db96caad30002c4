import { seededRandom } from '../../base/random.ts';

/** Seeded, so that the demo match is the same everywhere. */
export function seededChoices(seed: number) {
  const next = seededRandom(seed);
  const pick = <T>(items: readonly T[]) => items[Math.floor(next() * items.length)]!;
  return {
    next,
    pick,
    chance: (probability: number) => next() < probability,
    exponential: (mean: number) => -mean * Math.log(1 - next()),
    /** Chooses one alternative from each `{a|b|c}`. */
    expand: (template: string) => template.replace(/\{([^{}]*)\}/g, (_, choices: string) => pick(choices.split('|'))),
  };
}

export type Random = ReturnType<typeof seededChoices>;
