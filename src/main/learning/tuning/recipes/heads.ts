import type { Random } from '../../../base/random.ts';
import { sigmoid } from '../../../ml/nn/layers.ts';
import type { Matrix } from '../../../ml/nn/matrix.ts';
import { type Parameters, parametersOf } from '../../../ml/nn/parameter.ts';
import { logLikesOf } from '../../engagement/levels.ts';
import type { Row } from '../../engagement/rows.ts';
import { type Architecture, PublishedNetwork } from '../../published/network.ts';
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
  (model: Architecture): HeadMaker<Row> =>
  (size, dropout, random) => {
    const network = new PublishedNetwork(model, dropout, random);
    const [post, bio] = [0, 1].map(() => new Readout(size, network.width, 0, random)) as [Readout, Readout];
    return {
      parameters: parametersOf({ post, bio, network }),
      fields: [
        { textOf: (row) => row.post.text, readout: post },
        { textOf: (row) => row.post.author?.bio ?? '', readout: bio },
      ],
      forward: ([ofPost, ofBio], rows, training) =>
        network.forward(
          ofPost!.add(ofBio!),
          rows.map((row) => row.post),
          training,
        ),
      backward: (dy) => network.backward(dy),
      lossOf: (output, row) => ({ loss: (output - logLikesOf(row)) ** 2, slope: 2 * (output - logLikesOf(row)) }),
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
