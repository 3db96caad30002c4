import type { Encoded, Encoder, Projection } from './encoder.ts';
import { readerOf } from './reading.ts';

/** Embeds each distinct text once while it is remembered, even if it is asked for again before it is ready. */
export class EmbeddingMemory {
  readonly #capacity: number;
  readonly #projections?: readonly Projection[];
  /** Two generations, so that a text which keeps coming back, such as a busy author's bio, is never dropped. */
  #recent = new Map<string, Promise<Encoded>>();
  #older = new Map<string, Promise<Encoded>>();

  /** With `projections`, it may keep only those of each embedding. */
  constructor(capacity: number, projections?: readonly Projection[]) {
    this.#projections = projections;
    this.#capacity = capacity;
  }

  async embed(texts: readonly string[], encoder: Encoder): Promise<Encoded[]> {
    if (this.#recent.size > this.#capacity / 2) [this.#older, this.#recent] = [this.#recent, new Map()];
    const keys = texts.map(readerOf(encoder.source));
    const missing = new Map<string, string>();
    for (const [index, key] of keys.entries()) {
      const known = this.#recent.get(key) ?? this.#older.get(key);
      if (known) this.#recent.set(key, known);
      else missing.set(key, texts[index]!);
    }
    const unseen = [...missing.values()];
    const embedded = (this.#projections && encoder.project?.(unseen, this.#projections)) ?? encoder.embed(unseen);
    embedded.catch(() => {
      for (const key of missing.keys()) for (const generation of [this.#recent, this.#older]) generation.delete(key);
    });
    [...missing.keys()].forEach((key, index) =>
      this.#recent.set(
        key,
        embedded.then((embeddings) => embeddings[index]!),
      ),
    );
    return Promise.all(keys.map((key) => this.#recent.get(key)!));
  }
}
