import type { z } from 'zod';
import type { Random } from '../../base/random.ts';
import type { EpochLoss, ModelKind } from '../../ml/model-files/manifest.ts';
import type { StoredModel } from '../../ml/model-files/model-folder.ts';
import type { Tensors } from '../../ml/model-files/tensor-file.ts';
import type { EmbeddingCache } from './embedding-cache.ts';
import type { Splits } from './split.ts';

export const STEPS = ['load', 'preprocess', 'split', 'batch', 'train', 'evaluate'] as const;
export type Step = (typeof STEPS)[number];

export interface StepContext<Settings> {
  /** The file or folder given as `--data`. */
  data: string;
  settings: Settings;
  /** Seeded afresh for each step, so a step gives the same result alone as in a whole run. */
  random: Random;
  encoder: EmbeddingCache;
  /** The folder of the model to continue from. Its manifest's settings are then the defaults. */
  startFrom?: string;
  /** No training follows, so there is no need to embed ahead. */
  isRowsOnly?: boolean;
  /** Adds to a count in the manifest, such as a file's rows or the duplicates dropped. */
  count(name: string, rows: number): void;
  /** Await it often in long work: it reports, lets events in, and throws once the run is cancelled. */
  progress(message: string, share?: number): Promise<void>;
}

export interface Trained {
  tensors: Tensors;
  /** A grid keeps the lowest. */
  validationLoss: number;
  curves: Record<string, EpochLoss[]>;
  features: string[];
  /** Kept in the manifest, as JSON. */
  details?: unknown;
}

/**
 * How one model is made. Each step's result is stored for the next, so it must be plain data: objects, arrays, maps
 * and typed arrays. A step throws an InputError when the data will not do.
 */
export interface Task<Settings = unknown, Row = unknown, Batches = unknown> {
  readonly name: ModelKind;
  /** A strict object with a default for every setting. A grid varies them for `train` alone. */
  readonly settings: z.ZodType<Settings>;
  /** No rows means that the data holds nothing for this task. */
  load(context: StepContext<Settings>): Promise<Row[]>;
  preprocess(rows: Row[], context: StepContext<Settings>): Row[] | Promise<Row[]>;
  split(rows: Row[], context: StepContext<Settings>): Splits<Row>;
  /** Embeddings are large: put them in the cache here (`embedAhead`), and read them from it in `train`. */
  batch(splits: Splits<Row>, context: StepContext<Settings>): Promise<Batches>;
  train(batches: Batches, context: StepContext<Settings>): Promise<Trained>;
  /** Figures for the manifest, from the model as it was stored in `folder`. */
  evaluate(
    model: StoredModel & { folder: string },
    batches: Batches,
    context: StepContext<Settings>,
  ): Promise<Record<string, number>>;
}
