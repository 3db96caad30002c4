import type { Random } from '../../../base/random.ts';
import { Sequence, sigmoid } from '../../../ml/nn/layers.ts';
import type { Matrix } from '../../../ml/nn/matrix.ts';
import { type Parameters, parametersOf } from '../../../ml/nn/parameter.ts';
import { RowSum } from '../../../ml/nn/row-sum.ts';
import { AttentionFusion } from '../../../stages/engagement/attention.ts';
import { Inputs } from '../../../stages/engagement/inputs.ts';
import { MatchPrior } from '../../../stages/engagement/match-prior.ts';
import { narrowing, sparseProjection } from '../../../stages/engagement/projections.ts';
import { EngagementSettings } from '../../../stages/engagement/settings.ts';
import { labelOf } from '../../engagement/levels.ts';
import type { Row } from '../../engagement/rows.ts';
import { Readout } from '../readout.ts';

/** A published head, which passes gradients down to its encoders. */
export interface Head<Item> {
  parameters: Parameters;
  /** One for each encoder: the text that it reads, and the layer that its embedding enters. */
  fields: { textOf(item: Item): string; readout: Readout }[];
  /** From each readout's output to [items, 1]. */
  forward(texts: Matrix[], items: Item[], training?: Random): Matrix;
  /** The gradient of every readout's output. */
  backward(dy: Matrix): Matrix;
  lossOf(output: number, item: Item): { loss: number; slope: number };
}

export type HeadMaker<Item> = (size: number, dropout: number, random: Random) => Head<Item>;

export const engagementHead =
  (model: 'text' | 'concat' | 'attention'): HeadMaker<Row> =>
  (size, dropout, random) => {
    const settings = EngagementSettings.parse({ features: 'published' });
    const inputs = new Inputs(settings, new MatchPrior(settings.hashBits));
    const width = model === 'text' ? 1 : settings.width;
    const [post, bio] = [0, 1].map(() => new Readout(size, width, 0, random)) as [Readout, Readout];
    const tabular = (model === 'text' ? [] : (['categorical', 'numerical'] as const)).map((group) => {
      const table = new RowSum(inputs.columns[group], width, 'weight');
      table.parameters.table.randomise(0.1, random);
      return sparseProjection(inputs[group], table);
    });
    const fusion = model === 'attention' ? new AttentionFusion(width, random) : undefined;
    const mlp = new Sequence(model === 'text' ? [] : narrowing(width, 1, dropout, random));
    return {
      parameters: parametersOf({ post, bio, categorical: tabular[0], numerical: tabular[1], fusion, mlp }),
      fields: [
        { textOf: (row) => row.post.text, readout: post },
        { textOf: (row) => row.post.author?.bio ?? '', readout: bio },
      ],
      forward([ofPost, ofBio], rows, training) {
        inputs.write(rows);
        const h = [ofPost!.add(ofBio!), ...tabular.map((group) => group.forward(rows))];
        return mlp.forward(fusion?.forward(h) ?? h.reduce((sum, part) => sum.add(part)), training);
      },
      backward(dy) {
        const dm = mlp.backward(dy);
        const dh = fusion?.backward(dm);
        tabular.forEach((group, j) => group.accumulate(dh?.[j + 1] ?? dm, false));
        return dh?.[0] ?? dm;
      },
      lossOf: (output, row) => ({ loss: (output - labelOf(row)) ** 2, slope: 2 * (output - labelOf(row)) }),
    };
  };

export interface Judged {
  text: string;
  toxic: boolean;
}

/** One linear layer, whose output is the logit of toxicity. */
export const moderatorHead: HeadMaker<Judged> = (size, dropout, random) => {
  const readout = new Readout(size, 1, dropout, random);
  return {
    parameters: readout.parameters,
    fields: [{ textOf: ({ text }) => text, readout }],
    forward: ([logits]) => logits!,
    backward: (dy) => dy,
    lossOf: (logit, { toxic }) => ({
      loss: -Math.log(sigmoid(toxic ? logit : -logit)),
      slope: sigmoid(logit) - Number(toxic),
    }),
  };
};
