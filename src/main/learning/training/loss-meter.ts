/** Weighted mean losses, by name. */
export class LossMeter {
  readonly #sums = new Map<string, { loss: number; weight: number }>();

  /** `loss` is already multiplied by the weight. */
  add(name: string, loss: number, weight = 1) {
    const sum = this.#sums.get(name) ?? { loss: 0, weight: 0 };
    this.#sums.set(name, { loss: sum.loss + loss, weight: sum.weight + weight });
  }

  get byName(): Record<string, number> {
    const means = [...this.#sums].map(([name, { loss, weight }]) => [name, Number((loss / weight).toFixed(4))]);
    return Object.fromEntries(means.sort());
  }

  get total(): number {
    return [...this.#sums.values()].reduce((sum, { loss }) => sum + loss, 0);
  }

  get weight(): number {
    return [...this.#sums.values()].reduce((sum, { weight }) => sum + weight, 0);
  }

  get mean(): number {
    return this.total / this.weight;
  }
}
