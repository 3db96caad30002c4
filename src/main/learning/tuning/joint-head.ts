import type { Random } from '../../base/random.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import { type Parameters, parametersOf } from '../../ml/nn/parameter.ts';
import { crossEntropy } from '../training/cross-entropy.ts';
import type { LossMeter } from '../training/loss-meter.ts';
import { CLASS_COUNTS, type ClassTask, type TuningExample } from './example.ts';
import { Readout } from './readout.ts';
import { rowOf } from './trainable-encoder.ts';

/** The weight of a squared difference from a teacher's output. T. Kim et al. (2021) found it better than KL divergence. */
const IMITATION = 0.1;
/** A post's outputs are each task's classes in turn, and then its lift. */
const LIFT_OUTPUT = Object.values(CLASS_COUNTS).reduce((sum, count) => sum + count);

/** One linear head for each task. They are used only to tune the encoder, and are not kept. */
export class JointHead {
  readonly parameters: Parameters;
  readonly #post: Readout;
  /** Like the engagement model, it reads only the mean half of an embedding. */
  readonly #bio: Readout;

  /** `samples` are embeddings to standardise by. */
  constructor(samples: readonly ArrayLike<number>[], dropout: number, random: Random) {
    const size = samples[0]!.length;
    this.#post = new Readout(size, LIFT_OUTPUT + 1, dropout, random);
    this.#bio = new Readout(size / 2, 1, dropout, random);
    for (const { standardiser } of [this.#post, this.#bio]) standardiser.fit(samples);
    this.parameters = parametersOf({ post: this.#post, bio: this.#bio });
  }

  /** What an example's `taught` holds. */
  outputsOf(embeddings: Matrix): Matrix {
    return this.#post.forward(embeddings);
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
    examples.forEach((example, row) => {
      const [outputs, slopes] = [rowOf(ofPost, row), rowOf(dPost, row)];
      function slopeOf(task: 'engagement' | 'bio', output: number) {
        if (!example[task]) return 0;
        const { lift, weight } = example[task];
        meter.add(`${task}, ${example.source}`, weight * (output - lift) ** 2, weight);
        return 2 * weight * (output - lift);
      }
      writeClassSlopes(example, outputs, slopes, meter);
      slopes[LIFT_OUTPUT] = slopeOf('engagement', outputs[LIFT_OUTPUT]!);
      dBio.data[row] = slopeOf('bio', ofBio.data[row]!);
      if (example.taught) meter.add('imitation', addImitationSlopes(example.taught, outputs, slopes));
    });
    return training && this.#post.backward(dPost).add(this.#bio.backward(dBio));
  }
}

function writeClassSlopes(example: TuningExample, outputs: Float32Array, slopes: Float32Array, meter: LossMeter) {
  let first = 0;
  for (const [task, count] of Object.entries(CLASS_COUNTS)) {
    const label = example[task as ClassTask];
    if (label) {
      const logits = new Matrix(count).resize(1);
      logits.setRow(0, outputs.subarray(first, first + count));
      meter.add(`${task}, ${label.source}`, crossEntropy(logits, [label]), label.weight);
      slopes.set(logits.data, first);
    }
    first += count;
  }
}

/** Returns the loss. */
function addImitationSlopes(taught: Float32Array, outputs: Float32Array, slopes: Float32Array): number {
  return taught.reduce((loss, wanted, i) => {
    const error = outputs[i]! - wanted;
    slopes[i]! += 2 * IMITATION * error;
    return loss + IMITATION * error ** 2;
  }, 0);
}
