// The attention-fusion model of R. Liu, Real-time Social Media Content Recommendation for Live Sports Events (MIT, 2022),
// with two scores. The thesis puts an MLP above the fusion. Here the layers are inside the groups, and nothing mixes
// the groups afterwards, so each score is exactly a base plus three contributions.
//
//   words, bio ────── text ────────┐
//   hour, flags ───── categorical ─┼─ attention ─ worth
//   counts, record ── numerical ───┴─ attention ─ softplus ─ log likes
import {
  type Appraisal,
  type Attention,
  type Causes,
  type Contributions,
  Cause,
  totalOf,
} from '../../../shared/worth.ts';
import type { Random } from '../../base/random.ts';
import { sigmoid } from '../../ml/nn/layers.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import { type Parameters, parametersOf } from '../../ml/nn/parameter.ts';
import { AttentionHead } from './attention.ts';
import { USUAL_GRADE, VERDICTS } from './grades.ts';
import { type GroupOutput, type InputGroup, LIKES, NumericalGroup, SCORES, TabularGroup, WORTH } from './groups.ts';
import { type Example, Inputs } from './inputs.ts';
import type { EngagementSettings } from './settings.ts';
import { TextGroup } from './text-group.ts';

/** Softplus keeps likes at zero or more. It also damps the text's effect near zero: with no audience, wording matters little. */
const SHARPNESS = 6;
const softplus = (z: number) => Math.max(z, 0) + Math.log1p(Math.exp(-SHARPNESS * Math.abs(z))) / SHARPNESS;
const slopeOfSoftplus = (z: number) => sigmoid(SHARPNESS * z);

const CAUSE_COLUMNS = Cause.options.map((cause) => [cause, VERDICTS.indexOf(cause)] as const);

export interface Predictions {
  worth: number[];
  /** log10(likes + 1) */
  likes: number[];
}

/** One network serves both lanes: the fast lane gives it no embeddings. */
export class Network {
  readonly settings: EngagementSettings;
  readonly inputs: Inputs;
  readonly text: TextGroup;
  readonly heads: Record<keyof Predictions, AttentionHead>;
  readonly parameters: Parameters;
  readonly #groups: InputGroup[];
  readonly #gradients: GroupOutput[];
  /** The likes head's scores, before the softplus. */
  #z: number[] = [];

  constructor(settings: EngagementSettings, embeddingSize: number, random?: Random, bioSize?: number) {
    const { width } = (this.settings = settings);
    const inputs = (this.inputs = new Inputs(settings, embeddingSize, bioSize));
    const groups = {
      text: (this.text = new TextGroup(inputs, settings, random)),
      categorical: new TabularGroup(inputs.categorical, width, random),
      numerical: new NumericalGroup(inputs, width, random),
    };
    this.#groups = Object.values(groups);
    this.#gradients = this.#groups.map(() => ({ h: new Matrix(width), values: new Matrix(SCORES) }));
    this.heads = { worth: new AttentionHead(WORTH, width, random), likes: new AttentionHead(LIKES, width, random) };
    // Worth starts as the text's expected grade, with nine tenths of the attention.
    this.heads.worth.parameters.base.data[0] = USUAL_GRADE;
    this.heads.worth.parameters.b.data[0] = 3;
    this.parameters = parametersOf({ inputs, ...groups, ...this.heads });
  }

  forward(examples: readonly Example[], training?: Random): Predictions {
    this.inputs.write(examples, training);
    const outputs = this.#groups.map((group) => group.forward());
    const worth = this.heads.worth.forward(outputs).data;
    const z = this.heads.likes.forward(outputs).data;
    this.#z = examples.map(({ level = 0 }, row) => z[row]! + level);
    return { worth: examples.map((_, row) => worth[row]!), likes: this.#z.map(softplus) };
  }

  /** Adds to the gradients, given those of the last predictions. Returns the gradient of each example's `level`. */
  backward({ worth, likes }: Predictions, alignment: number): number[] {
    for (const { h, values } of this.#gradients) for (const matrix of [h, values]) matrix.zeros(worth.length);
    const dz = likes.map((dLikes, row) => dLikes * slopeOfSoftplus(this.#z[row]!));
    this.heads.worth.backward(worth, alignment, this.#gradients);
    this.heads.likes.backward(dz, alignment, this.#gradients);
    this.#groups.forEach((group, j) => group.backward(this.#gradients[j]!));
    return dz;
  }

  /** Each post's scores, with all that explains them. */
  appraise(examples: readonly Example[]): Appraisal[] {
    const { worth, likes } = this.heads;
    const base = softplus(likes.base);
    return this.forward(examples).likes.map((predicted, row) => {
      // Softplus is not linear, so all three contributions are scaled by its mean slope between the base and the score.
      const rise = this.#z[row]! - likes.base;
      const slope = Math.abs(rise) < 1e-4 ? slopeOfSoftplus(likes.base) : (predicted - base) / rise;
      const why = {
        worth: contributionsOf(worth, row, worth.base, 1),
        engagement: contributionsOf(likes, row, base, slope),
      };
      const causes = {} as Causes;
      for (const [cause, column] of CAUSE_COLUMNS)
        causes[cause] = this.text.verdicts.data[row * VERDICTS.length + column]!;
      return {
        worth: totalOf(why.worth),
        engagement: Math.max(0, totalOf(why.engagement)),
        why,
        attention: attentionOf(likes, row),
        worthAttention: attentionOf(worth, row),
        causes,
      };
    });
  }
}

function attentionOf({ weights: { data, columns } }: AttentionHead, row: number): Attention {
  const at = row * columns;
  return { text: data[at]!, categorical: data[at + 1]!, numerical: data[at + 2]! };
}

/** In single precision, as they are stored. */
function contributionsOf({ weights, values }: AttentionHead, row: number, base: number, slope: number): Contributions {
  const at = row * weights.columns;
  const of = (group: number) => Math.fround(slope * weights.data[at + group]! * values.data[at + group]!);
  return { base: Math.fround(base), text: of(0), categorical: of(1), numerical: of(2) };
}
