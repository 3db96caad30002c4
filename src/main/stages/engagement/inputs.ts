import type { Post } from '../../../shared/post.ts';
import type { Random } from '../../base/random.ts';
import { asDrawn } from '../../base/text/drawn.ts';
import { Matrix, SparseMatrix } from '../../ml/nn/matrix.ts';
import { Standardiser } from '../../ml/nn/normalise.ts';
import { type Parameters, parametersOf } from '../../ml/nn/parameter.ts';
import type { TrackRecord } from '../models.ts';
import { oneHot, piecewise, thermometer } from './columns.ts';
import { CATEGORICAL, type Facts, NUMERICAL, STYLE, factsOf } from './features.ts';
import type { EngagementSettings } from './settings.ts';
import { TextScanner } from './text-scan.ts';
import { Wording } from './wording.ts';

/** Whether its source gives authors' profiles. */
export const isProfiled = (post: Post) => post.author?.followers !== undefined;

export interface Example {
  post: Post;
  record?: TrackRecord;
  /** Absent on the fast lane. Half precision while training, to save memory. */
  embeddings?: { text: ArrayLike<number>; bio?: ArrayLike<number> };
  /** In training, an out-of-fold prediction: the regression has not seen the post's match. */
  wording?: number;
  /** In training, overrides the setting that weighs the embeddings against the n-grams. */
  embeddingShare?: number;
  /** In training, the offset in log likes of the post's collection. */
  level?: number;
}

/** Embeddings are scaled down: Adam updates hundreds of their weights at once, and at full scale the noise outweighs the gain. */
const EMBEDDING_SCALE = 0.15;

/** A batch of posts as the network's matrices. */
export class Inputs {
  readonly nGrams = new SparseMatrix();
  readonly bioNGrams = new SparseMatrix();
  readonly embedding: Matrix;
  /** Only the mean-pooled half, which predicts as well as the whole embedding. */
  readonly bioEmbedding: Matrix;
  /** The first column for a post without a profile, and the second for one with. */
  readonly wordings = new Matrix(2);
  /** For each post, 1 if its author's follower count is known. */
  readonly hasProfile = new Matrix(1);
  readonly style = piecewise(STYLE);
  readonly categorical = oneHot(CATEGORICAL);
  /** A monotonic feature has no steps here, so it shows only whether the source has it. */
  readonly numerical = piecewise(NUMERICAL.map((feature) => (feature.rises ? { ...feature, steps: 0 } : feature)));
  readonly rising = thermometer(NUMERICAL.filter(({ rises }) => rises));
  /** Whether any post of the batch has an embedding. */
  isEmbedded = false;

  readonly wording: Wording;
  readonly parameters: Parameters;
  readonly #settings: EngagementSettings;
  readonly #scanners: Record<'text' | 'bio', TextScanner>;
  readonly #standardisers: Record<'text' | 'bio', Standardiser>;

  constructor(settings: EngagementSettings, embeddingSize: number, bioSize = embeddingSize / 2) {
    const { hashBits } = (this.#settings = settings);
    this.embedding = new Matrix(embeddingSize);
    this.bioEmbedding = new Matrix(bioSize);
    this.wording = new Wording(hashBits);
    this.#scanners = {
      text: new TextScanner(this.nGrams, hashBits),
      bio: new TextScanner(this.bioNGrams, hashBits - 2),
    };
    this.#standardisers = { text: new Standardiser(embeddingSize), bio: new Standardiser(bioSize) };
    this.parameters = parametersOf({ wording: this.wording, ...this.#standardisers });
  }

  get names(): string[] {
    const tabular = [...STYLE, ...CATEGORICAL, ...NUMERICAL].map(({ name }) => name);
    return ['Text embedding', 'Bio embedding', 'Hashed words', 'Hashed bio words', 'Wording', ...tabular];
  }

  /** Call once before training from nothing, with a few thousand examples. */
  standardiseOn(examples: readonly Example[]) {
    for (const field of ['text', 'bio'] as const)
      this.#standardisers[field].fit(
        examples.flatMap(({ embeddings }) => (embeddings?.[field] ? [embeddings[field]] : [])),
      );
  }

  write(examples: readonly Example[], training?: Random): Facts[] {
    const { nGrams, bioNGrams, style, categorical, numerical, rising } = this;
    const tabular = [style, categorical, numerical, rising];
    for (const x of [nGrams, bioNGrams, ...tabular.map((columns) => columns.x)]) x.clear();
    for (const x of [this.wordings, this.hasProfile]) x.zeros(examples.length);
    this.isEmbedded = examples.some(({ embeddings }) => embeddings);
    if (this.isEmbedded) for (const x of [this.embedding, this.bioEmbedding]) x.resize(examples.length);

    return examples.map(({ post, record, embeddings, wording, embeddingShare }, row) => {
      const counts = this.#scanners.text.scan(asDrawn(post.text), Boolean(post.media?.length));
      if (post.author?.bio) this.#scanners.bio.scan(asDrawn(post.author.bio));
      const hasProfile = (this.hasProfile.data[row] = Number(isProfiled(post)));
      this.wordings.data[2 * row + hasProfile] = wording ?? this.wording.of(nGrams, counts);

      const share = embeddings ? (embeddingShare ?? this.#settings.embeddingShare) : 0;
      for (const x of [nGrams, bioNGrams]) this.#endRow(x, 1 - share, training);
      if (this.isEmbedded) {
        this.#standardisers.text.write(embeddings?.text, this.embedding, row, share * EMBEDDING_SCALE);
        this.#standardisers.bio.write(embeddings?.bio, this.bioEmbedding, row, share * EMBEDDING_SCALE);
      }

      const facts = factsOf(post, counts, record);
      for (const columns of tabular) columns.write(facts);
      return facts;
    });
  }

  /** Scales a row of n-grams to a length, so that a long text does not outweigh a short one. */
  #endRow(x: SparseMatrix, length: number, training?: Random) {
    const { rows, starts, size, values } = x;
    const dropout = training ? this.#settings.wordDropout : 0;
    const value = length / Math.sqrt(size - starts[rows]!) / (1 - dropout);
    for (let e = starts[rows]!; e < size; e++) values[e] = dropout > 0 && training!() < dropout ? 0 : value;
    x.endRow();
  }
}
