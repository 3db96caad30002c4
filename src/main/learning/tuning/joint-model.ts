import { type Random, shuffled } from '../../base/random.ts';
import type { Encoder } from '../../ml/encoder/encoder.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import { fit } from '../training/fit.ts';
import { LossMeter } from '../training/loss-meter.ts';
import type { Context, TuningExample, Sides } from './example.ts';
import type { Tunable } from './fine-tune.ts';
import { JointHead } from './joint-head.ts';
import type { Planned } from './plan.ts';
import { rowOf, type TrainableEncoder } from './trainable-encoder.ts';

const TEXTS_A_READ = 2048;
const TEXTS_TO_STANDARDISE = 4000;
const WARM_UP = { epochs: 3, batchSize: 128, learningRate: 0.005, weightDecay: 0.1 };

export interface Prepared extends TuningExample, Required<Planned> {
  ids: number[];
  /** Its embedding by the encoder to stay close to: the base, or a student's teacher. */
  anchor: Float16Array;
}

export async function prepareExamples(
  examples: readonly TuningExample[],
  tokenize: (text: string) => number[],
  anchoring: Encoder,
  { progress }: Context,
) {
  const prepared: Prepared[] = [];
  for (let start = 0; start < examples.length; start += TEXTS_A_READ) {
    await progress(`embedding ${examples.length} texts by ${anchoring.source}`, start / examples.length);
    const batch = examples.slice(start, start + TEXTS_A_READ);
    const embeddings = await anchoring.embed(batch.map(({ text }) => text));
    batch.forEach((example, i) => {
      const ids = tokenize(example.text);
      prepared.push({ ...example, ids, tokens: ids.length, anchor: new Float16Array(embeddings[i]!) });
    });
  }
  return prepared;
}

export function anchorsOf(batch: readonly Prepared[]): Matrix {
  const embeddings = new Matrix(batch[0]!.anchor.length).resize(batch.length);
  batch.forEach(({ anchor }, row) => embeddings.setRow(row, anchor));
  return embeddings;
}

/** Fits the heads to the frozen encoder first: an untrained head's gradients would only damage the encoder. */
export async function warmHead({ train, validation }: Sides<Prepared>, dropout: number, context: Context) {
  const some = shuffled(train, context.random).slice(0, TEXTS_TO_STANDARDISE);
  const head = new JointHead(
    some.map(({ anchor }) => anchor),
    dropout,
    context.random,
  );
  function run(batch: Prepared[], training?: Random) {
    const meter = new LossMeter();
    head.loss(anchorsOf(batch), batch, meter, training);
    return meter;
  }
  await fit(
    {
      name: 'heads on the frozen encoder',
      parameters: head.parameters,
      settings: WARM_UP,
      examples: () => train,
      learn: (batch) => run(batch, context.random).total,
      validate: () => run(validation).mean,
    },
    context,
  );
  return { head, frozenLosses: run(validation).byName };
}

/**
 * `pull` adds that much of 1 − cos(mean embedding, the anchor's) to the loss. Users retrain heads on the encoder, and
 * watch topics compare meanings, so it must know more than the tasks.
 */
export function jointModel(encoder: TrainableEncoder, head: JointHead, pull: number): Tunable<Prepared> {
  return {
    encoder,
    head,
    async run(batch, meter, training) {
      const pass = await encoder.forward(batch.map(({ ids }) => ids));
      const dEmbeddings = head.loss(pass.embeddings, batch, meter, training);
      if (!dEmbeddings) return;
      batch.forEach(({ anchor }, row) => {
        const gradient = rowOf(dEmbeddings, row);
        for (let d = 0; d < anchor.length / 2; d++) gradient[d]! -= pull * anchor[d]!;
      });
      await pass.backward(dEmbeddings);
    },
  };
}
