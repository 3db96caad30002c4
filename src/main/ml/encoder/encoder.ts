import type { Tensor } from '../model-files/tensor-file.ts';

/** Two poolings of the last layer, end to end: the mean (unit length), then the maximum. */
export type Embedding = Float32Array;

/** A linear map of embeddings: [outputs, size]. */
export type Projection = Tensor;

/** A text's embedding, or else its row in a batch's products: [texts, outputs] for each projection. */
export type Encoded = Embedding | { products: Map<Projection, Float32Array>; row: number };

export const meanHalf = (embedding: Embedding) => embedding.subarray(0, embedding.length / 2);

export const DEFAULT_ENCODER = 'Xenova/all-MiniLM-L6-v2';

export interface Encoder {
  /** The hub name or folder it was loaded from. */
  readonly source: string;
  /** One embedding for each text, in order. Each is first read as `readerOf` says. */
  embed(texts: readonly string[]): Promise<Embedding[]>;
  /** The same, for a caller that needs only these projections. They are far quicker to make there, and to send. */
  project?(texts: readonly string[], projections: readonly Projection[]): Promise<Encoded[]>;
}

/** The cosine of two embeddings' means. */
export const similarity = (a: Embedding, b: Embedding) => meanHalf(a).reduce((sum, value, d) => sum + value * b[d]!, 0);
