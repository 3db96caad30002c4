// The five models of R. Liu, Real-time Social Media Content Recommendation for Live Sports Events (MIT, 2022), on the
// thesis's own features. They are baselines, and never serve.
//
//   ridge       a linear layer on [x_c, x_n]
//   text        a linear layer on x_t
//   concat      MLP([x_t, x_c, x_n]); its first layer is the sum of W_t x_t, W_c x_c and W_n x_n
//   concat-mlp  as concat, with x_c first reduced to 8 by an MLP of its own
//   attention   MLP(m), where m is the attention-weighted sum of the same three
import type { Post } from '../../../shared/post.ts';
import type { Random } from '../../base/random.ts';
import { Dense, type Layer, Relu, Sequence } from '../../ml/nn/layers.ts';
import { type Matrix, SparseMatrix } from '../../ml/nn/matrix.ts';
import { BatchNorm } from '../../ml/nn/normalise.ts';
import { type Parameters, parametersOf } from '../../ml/nn/parameter.ts';
import { RowSum } from '../../ml/nn/row-sum.ts';
import { type Columns, linear, oneHot } from '../../stages/engagement/columns.ts';
import { CATEGORICAL, NUMERICAL, factsOf } from '../../stages/engagement/features.ts';
import { TextScanner } from '../../stages/engagement/text-scan.ts';
import { AttentionFusion } from './fusion.ts';

export const ARCHITECTURES = ['ridge', 'text', 'concat', 'concat-mlp', 'attention'] as const;
export type Architecture = (typeof ARCHITECTURES)[number];

const WIDTH = 64;
const REDUCED = { from: 16, to: 8 };

/** The thesis's MLP from its first batch norm on: a quarter as wide at each layer, down to `outputs`. */
function narrowing(width: number, outputs: number, dropout: number, random: Random): Layer[] {
  const next = Math.floor(width / 4);
  const layers = [new BatchNorm(width), new Relu(width, dropout)];
  if (next < 2 * outputs + 2) return [...layers, new Dense(width, outputs, random)];
  return [...layers, new Dense(width, next, random), ...narrowing(next, outputs, dropout, random)];
}

/** All of a published model but W_t x_t, which the caller gives: from fixed embeddings, or from encoders that learn. */
export class PublishedNetwork {
  /** Of W_t x_t. */
  readonly width: number;
  readonly parameters: Parameters;
  readonly #tabular: { columns: Columns; table: RowSum; above: Layer; parameters: Parameters }[] = [];
  readonly #fusion?: AttentionFusion;
  readonly #mlp: Layer;
  readonly #nGrams = new SparseMatrix();
  readonly #scanner = new TextScanner(this.#nGrams, 8);

  constructor(model: Architecture, dropout: number, random: Random) {
    const isLinear = model === 'ridge' || model === 'text';
    const width = (this.width = isLinear ? 1 : WIDTH);
    const project = (columns: Columns, outputs: number, layers: Layer[] = []) => {
      const [table, above] = [new RowSum(columns.count, outputs, 'weight'), new Sequence(layers)];
      table.parameters.table.randomise(isLinear ? 0 : 0.1, random);
      this.#tabular.push({ columns, table, above, parameters: parametersOf({ table, above }) });
    };
    const categorical = oneHot(CATEGORICAL.filter(({ published }) => published));
    if (model === 'concat-mlp') {
      const { from, to } = REDUCED;
      project(categorical, from, [...narrowing(from, to, dropout, random), new Dense(to, width, random)]);
    } else if (model !== 'text') project(categorical, width);
    if (model !== 'text') project(linear(NUMERICAL.filter(({ published }) => published)), width);
    if (model === 'attention') this.#fusion = new AttentionFusion(width, random);
    const layers = isLinear ? [] : narrowing(width, 1, dropout, random);
    // Likes have a long upper tail. The last few ReLUs can follow it only if their weights start positive.
    layers.at(-1)?.parameters.weight!.data.forEach((weight, i, all) => (all[i] = Math.abs(weight)));
    this.#mlp = new Sequence(layers);
    const [ofCategorical, ofNumerical] = this.#tabular;
    this.parameters = parametersOf({
      categorical: ofCategorical,
      numerical: ofNumerical,
      fusion: this.#fusion,
      mlp: this.#mlp,
    });
  }

  /** Returns log10(likes + 1): [posts, 1]. */
  forward(text: Matrix, posts: readonly Post[], training?: Random): Matrix {
    const facts = posts.map((post) => {
      this.#nGrams.clear();
      return factsOf(post, this.#scanner.scan(post.text, Boolean(post.media?.length)));
    });
    const h = this.#tabular.map(({ columns, table, above }) => {
      columns.x.clear();
      for (const each of facts) columns.write(each);
      return above.forward(table.forward(columns.x), training);
    });
    const m = this.#fusion?.forward([text, ...h]) ?? h.reduce((sum, part) => sum.add(part), text);
    return this.#mlp.forward(m, training);
  }

  /** Adds to the gradients, and returns that of W_t x_t. */
  backward(dy: Matrix): Matrix {
    const dm = this.#mlp.backward(dy);
    const dh = this.#fusion?.backward(dm);
    this.#tabular.forEach(({ table, above }, j) => table.accumulate(above.backward(dh?.[j + 1] ?? dm)));
    return dh?.[0] ?? dm;
  }
}
