import type { Tensor } from '../model-files/tensor-file.ts';

/** A linear map of embeddings: [outputs, size]. */
export type Projection = Tensor;

/** Two poolings of the last layer, end to end: the mean (unit length), then the maximum. */
export type Embedding = Float32Array & { projected?: Map<Projection, Float32Array> };

export const meanHalf = (embedding: Embedding) => embedding.subarray(0, embedding.length / 2);

export const DEFAULT_ENCODER = 'Xenova/all-MiniLM-L6-v2';

export interface Encoder {
  /** The hub name or folder it was loaded from. */
  readonly source: string;
  /**
   * One embedding for each text, in order. Links, hashtags and mentions are left out first. It may apply the
   * `projections` too, which is far quicker there.
   */
  embed(texts: readonly string[], projections?: readonly Projection[]): Promise<Embedding[]>;
}

/** The cosine of two embeddings' means. */
export const similarity = (a: Embedding, b: Embedding) => meanHalf(a).reduce((sum, value, d) => sum + value * b[d]!, 0);
