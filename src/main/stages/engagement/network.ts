// R. Liu, Real-time Social Media Content Recommendation for Live Sports Events (MIT, 2022).
//
//   ridge       a linear layer on [x_c, x_n]
//   text        a linear layer on x_t
//   concat      MLP([x_t, x_c, x_n]); its first layer is the sum of W_t x_t, W_c x_c and W_n x_n
//   concat-mlp  as concat, with x_c first reduced to 8 by an MLP of its own
//   attention   MLP(m), where m is the attention-weighted sum of the same three
import type { Attention } from '../../../shared/scores.ts';
import type { Random } from '../../base/random.ts';
import { Dense, type Layer, Sequence } from '../../ml/nn/layers.ts';
import type { Matrix, SparseMatrix } from '../../ml/nn/matrix.ts';
import { Parameter, type Parameters, parametersOf } from '../../ml/nn/parameter.ts';
import { RowSum } from '../../ml/nn/row-sum.ts';
import { AttentionFusion } from './attention.ts';
import type { Facts } from './features.ts';
import { type Example, Inputs } from './inputs.ts';
import type { MatchPrior } from './match-prior.ts';
import { EmbeddingProjection, narrowing, type Projection, sparseProjection, sumOf } from './projections.ts';
import type { EngagementSettings } from './settings.ts';

const WORD_RANK = 4;
const REDUCED_CATEGORICAL = 8;

/** Any of the five models. With no `embeddingSize` it is the fast lane, whose x_t is hashed words alone. */
export class Network {
  readonly embeddingSize?: number;
  readonly inputs: Inputs;
  /** Both lanes share one, so it is not among the parameters. */
  readonly prior: MatchPrior;
  /** Added to every prediction. */
  readonly level = new Parameter('bias', [1]);
  readonly parameters: Parameters;
  readonly #settings: EngagementSettings;
  readonly #embeddings: Record<string, EmbeddingProjection> = {};
  /** Text, categorical and numerical, as far as the model has them. */
  readonly #groups: Projection[];
  readonly #fusion?: AttentionFusion;
  readonly #head: Layer;
  readonly #outputWeights?: Float32Array;
  #facts: Facts[] = [];

  constructor(settings: EngagementSettings, prior: MatchPrior, embeddingSize?: number, random?: Random) {
    const { model, dropout, embeddingRank } = (this.#settings = settings);
    const inputs = (this.inputs = new Inputs(settings, (this.prior = prior)));
    this.embeddingSize = embeddingSize;
    const linear = model === 'ridge' || model === 'text';
    const width = linear ? 1 : settings.width;

    const hashed = (field: 'words' | 'bioWords') =>
      sparseProjection(inputs[field], new RowSum(inputs.columns[field], WORD_RANK), [
        new Dense(WORD_RANK, width, random),
      ]);
    const tabular = (x: SparseMatrix, columns: number, outputs = width, layers?: Layer[]) => {
      const table = new RowSum(columns, outputs, 'weight');
      table.parameters.table.randomise(linear ? 0 : 0.1, random);
      return sparseProjection(x, table, layers);
    };

    const groups: Record<string, Projection> = {};
    if (model !== 'ridge') {
      if (embeddingSize) {
        const rank = Math.min(width, embeddingRank);
        this.#embeddings.embedding = new EmbeddingProjection('text', embeddingSize, rank, width, random);
        // The mean half of a bio's embedding does as well as the whole.
        this.#embeddings.bioEmbedding = new EmbeddingProjection(
          'bio',
          embeddingSize / 2,
          Math.ceil(rank / 2),
          width,
          random,
        );
      }
      const hasWords = settings.features === 'all' || !embeddingSize;
      groups.text = sumOf({
        ...(hasWords && { words: hashed('words'), bioWords: hashed('bioWords') }),
        ...this.#embeddings,
      });
    }
    if (model !== 'text') {
      const { categorical, numerical } = inputs.columns;
      const reducer = () => [
        ...narrowing(16, REDUCED_CATEGORICAL, dropout, random),
        new Dense(REDUCED_CATEGORICAL, width, random),
      ];
      groups.categorical =
        model === 'concat-mlp'
          ? tabular(inputs.categorical, categorical, 16, reducer())
          : tabular(inputs.categorical, categorical);
      groups.numerical = tabular(inputs.numerical, numerical);
    }
    this.#groups = Object.values(groups);
    if (model === 'attention') this.#fusion = new AttentionFusion(width, random);
    const layers = linear ? [] : narrowing(width, 1, dropout, random);
    this.#head = new Sequence(layers);
    this.#outputWeights = layers.at(-1)?.parameters.weight!.data;
    this.parameters = { ...parametersOf({ ...groups, fusion: this.#fusion, head: this.#head }), level: this.level };
  }

  /** Call once before training from nothing, with a few thousand examples. */
  initialiseOn(examples: readonly Example[]) {
    for (const projection of Object.values(this.#embeddings)) projection.standardiseOn(examples);
    // Likes have a long upper tail. The last few ReLUs can follow it only if their weights start positive.
    this.#outputWeights?.set(this.#outputWeights.map(Math.abs));
  }

  /** The network's own prediction of log10(likes + 1): [posts, 1]. */
  forward(examples: readonly Example[], training?: Random): Matrix {
    this.#facts = this.inputs.write(examples, training);
    const h = this.#groups.map((group) => group.forward(examples, training)); // each [posts, width]
    const m = this.#fusion?.forward(h) ?? h.reduce((sum, part) => sum.add(part));
    const y = this.#head.forward(m, training);
    for (let row = 0; row < y.rows; row++) y.data[row]! += this.level.data[0]!;
    return y;
  }

  /** What is served: `forward`, blended with the prior for posts that have no profile. */
  predict(examples: readonly Example[]): Matrix {
    const y = this.forward(examples);
    for (let row = 0; row < y.rows; row++) y.data[row] = this.prior.blend(y.data[row]!, this.#facts[row]!);
    return y;
  }

  /** Adds to the gradients, given the loss's with respect to the last predictions. */
  backward(dPredictions: Matrix, keepText = false) {
    for (let row = 0; row < dPredictions.rows; row++) this.level.gradient[0]! += dPredictions.data[row]!;
    const dm = this.#head.backward(dPredictions);
    const dh = this.#fusion?.backward(dm, this.#settings.attentionBalance);
    this.#groups.forEach((group, j) => group.accumulate(dh?.[j] ?? dm, keepText));
  }

  /** For a post of the last batch. A model with no attention weighs the groups it has alike. */
  attentionOf(row: number): Attention {
    const alpha = this.#fusion?.weights.data;
    if (alpha) return { text: alpha[3 * row]!, categorical: alpha[3 * row + 1]!, numerical: alpha[3 * row + 2]! };
    const { model } = this.#settings;
    const share = 1 / this.#groups.length;
    const tabular = model === 'text' ? 0 : share;
    return { text: model === 'ridge' ? 0 : share, categorical: tabular, numerical: tabular };
  }
}
