/** The items of the last `spanMs`, oldest first. Posts a few seconds out of order are simply kept a little longer. */
export class Recent<T extends { timeMs: number }> {
  readonly #spanMs: number;
  readonly #limit: number;
  #items: T[] = [];

  /** `limit` keeps the cost of a post flat however busy the stream. */
  constructor(spanMs: number, limit = 200) {
    this.#spanMs = spanMs;
    this.#limit = limit;
  }

  add(item: T): void {
    this.#items.push(item);
    if (this.#items.length > 2 * this.#limit) this.#items = this.#items.slice(-this.#limit);
  }

  at(nowMs: number): T[] {
    let first = this.#items.length;
    while (first > 0 && this.#items[first - 1]!.timeMs >= nowMs - this.#spanMs) first--;
    return this.#items.slice(first);
  }
}

const SLOT_MS = 5000;
const SLOTS = 128;

/** Counts by five-second slot, over the last ten minutes. */
export class Pulse {
  readonly #counts = new Uint32Array(SLOTS);
  readonly #slots = new Float64Array(SLOTS);

  add(timeMs: number): void {
    const slot = Math.floor(timeMs / SLOT_MS);
    const index = slot & (SLOTS - 1);
    if (this.#slots[index] !== slot) [this.#slots[index], this.#counts[index]] = [slot, 0];
    this.#counts[index]!++;
  }

  /** The count over a span that ends just before the slot of `timeMs`. */
  before(timeMs: number, spanMs: number): number {
    return this.between(timeMs - spanMs, timeMs - SLOT_MS);
  }

  between(fromMs: number, toMs: number): number {
    let total = 0;
    for (let slot = Math.floor(fromMs / SLOT_MS); slot <= toMs / SLOT_MS; slot++) {
      if (this.#slots[slot & (SLOTS - 1)] === slot) total += this.#counts[slot & (SLOTS - 1)]!;
    }
    return total;
  }
}
