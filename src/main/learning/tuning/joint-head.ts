import type { Random } from '../../base/random.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import { type Parameters, parametersOf } from '../../ml/nn/parameter.ts';
import { CLASSES } from '../../stages/classifier/network.ts';
import { crossEntropy } from '../classifier/example.ts';
import type { LossMeter } from '../training/loss-meter.ts';
import type { TuningExample } from './example.ts';
import { Readout } from './readout.ts';
import { rowOf } from './trainable-encoder.ts';

const FIRST_OUTPUT = { moderation: 0, sentiment: CLASSES, engagement: 2 * CLASSES };

/** One linear head for each task. They are used only to tune the encoder, and are not kept. */
export class JointHead {
  readonly parameters: Parameters;
  readonly #post: Readout;
  /** Like the engagement model, it reads only the mean half of an embedding. */
  readonly #bio: Readout;

  /** `samples` are embeddings to standardise by. */
  constructor(samples: readonly ArrayLike<number>[], dropout: number, random: Random) {
    const size = samples[0]!.length;
    this.#post = new Readout(size, FIRST_OUTPUT.engagement + 1, dropout, random);
    this.#bio = new Readout(size / 2, 1, dropout, random);
    for (const { standardiser } of [this.#post, this.#bio]) standardiser.fit(samples);
    this.parameters = parametersOf({ post: this.#post, bio: this.#bio });
  }

  /** Adds the losses to the meter. In training it also adds to its own gradients, and returns the embeddings'. */
  loss(
    embeddings: Matrix,
    examples: readonly TuningExample[],
    meter: LossMeter,
    training?: Random,
  ): Matrix | undefined {
    const [ofPost, ofBio] = [this.#post.forward(embeddings, training), this.#bio.forward(embeddings, training)];
    const [dPost, dBio] = [new Matrix(ofPost.columns).zeros(ofPost.rows), new Matrix(1).zeros(ofBio.rows)];
    const logits = new Matrix(CLASSES).resize(1);
    examples.forEach((example, row) => {
      for (const task of ['moderation', 'sentiment'] as const) {
        if (!example[task]) continue;
        logits.setRow(0, rowOf(ofPost, row).subarray(FIRST_OUTPUT[task], FIRST_OUTPUT[task] + CLASSES));
        meter.add(`${task}, ${example.source}`, crossEntropy(logits, [example[task]]), example[task].weight);
        rowOf(dPost, row).set(logits.data, FIRST_OUTPUT[task]);
      }
      function slopeOf(task: 'engagement' | 'bio', output: number) {
        if (!example[task]) return 0;
        const { lift, weight } = example[task];
        meter.add(`${task}, ${example.source}`, weight * (output - lift) ** 2, weight);
        return 2 * weight * (output - lift);
      }
      rowOf(dPost, row)[FIRST_OUTPUT.engagement] = slopeOf('engagement', rowOf(ofPost, row)[FIRST_OUTPUT.engagement]!);
      dBio.data[row] = slopeOf('bio', ofBio.data[row]!);
    });
    return training && this.#post.backward(dPost).add(this.#bio.backward(dBio));
  }
}
