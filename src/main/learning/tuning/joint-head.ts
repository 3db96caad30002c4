import type { Random } from '../../base/random.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import { type Parameters, parametersOf } from '../../ml/nn/parameter.ts';
import { CLASSES } from '../../stages/classifier/network.ts';
import { crossEntropy } from '../classifier/example.ts';
import type { Lesson } from './lesson.ts';
import { Readout } from './readout.ts';
import type { Tally } from './tally.ts';
import { rowOf } from './trainable-encoder.ts';

const FIRST_OUTPUT = { moderation: 0, sentiment: CLASSES, engagement: 2 * CLASSES };

/** The linear heads that the encoder learns under, and that are then thrown away. */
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

  /** Adds the losses to the tally. In training it also adds to its own gradients, and returns the embeddings'. */
  judge(embeddings: Matrix, lessons: readonly Lesson[], tally: Tally, training?: Random): Matrix | undefined {
    const [ofPost, ofBio] = [this.#post.forward(embeddings, training), this.#bio.forward(embeddings, training)];
    const [dPost, dBio] = [new Matrix(ofPost.columns).zeros(ofPost.rows), new Matrix(1).zeros(ofBio.rows)];
    const logits = new Matrix(CLASSES).resize(1);
    lessons.forEach((lesson, row) => {
      for (const task of ['moderation', 'sentiment'] as const) {
        if (!lesson[task]) continue;
        logits.setRow(0, rowOf(ofPost, row).subarray(FIRST_OUTPUT[task], FIRST_OUTPUT[task] + CLASSES));
        tally.add(`${task}, ${lesson.source}`, crossEntropy(logits, [lesson[task]]), lesson[task].weight);
        rowOf(dPost, row).set(logits.data, FIRST_OUTPUT[task]);
      }
      function slopeOf(task: 'engagement' | 'bio', output: number) {
        if (!lesson[task]) return 0;
        const { lift, weight } = lesson[task];
        tally.add(`${task}, ${lesson.source}`, weight * (output - lift) ** 2, weight);
        return 2 * weight * (output - lift);
      }
      rowOf(dPost, row)[FIRST_OUTPUT.engagement] = slopeOf('engagement', rowOf(ofPost, row)[FIRST_OUTPUT.engagement]!);
      dBio.data[row] = slopeOf('bio', ofBio.data[row]!);
    });
    return training && this.#post.backward(dPost).add(this.#bio.backward(dBio));
  }
}
