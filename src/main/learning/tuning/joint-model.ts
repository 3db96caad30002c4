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
  /** Its embedding by the base. */
  frozen: Float16Array;
}

export async function prepareExamples(
  examples: Sides<TuningExample>,
  tokenize: (text: string) => number[],
  base: Encoder,
  { progress }: Context,
) {
  const prepared: Sides<Prepared> = { train: [], validation: [] };
  for (const side of ['train', 'validation'] as const) {
    for (let start = 0; start < examples[side].length; start += TEXTS_A_READ) {
      await progress(`embedding the ${side} rows by the frozen encoder`, start / examples[side].length);
      const batch = examples[side].slice(start, start + TEXTS_A_READ);
      const embeddings = await base.embed(batch.map(({ text }) => text));
      batch.forEach((example, i) => {
        const ids = tokenize(example.text);
        prepared[side].push({ ...example, ids, tokens: ids.length, frozen: new Float16Array(embeddings[i]!) });
      });
    }
  }
  return prepared;
}

/** Fits the heads to the frozen encoder first: an untrained head's gradients would only damage the encoder. */
export async function warmHead({ train, validation }: Sides<Prepared>, dropout: number, context: Context) {
  const some = shuffled(train, context.random).slice(0, TEXTS_TO_STANDARDISE);
  const head = new JointHead(
    some.map(({ frozen }) => frozen),
    dropout,
    context.random,
  );
  function run(batch: Prepared[], training?: Random) {
    const embeddings = new Matrix(batch[0]!.frozen.length).resize(batch.length);
    batch.forEach(({ frozen }, row) => embeddings.setRow(row, frozen));
    const meter = new LossMeter();
    head.loss(embeddings, batch, meter, training);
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
 * `anchor` adds that much of 1 − cos(mean embedding, the base's) to the loss. Users retrain heads on the encoder,
 * so it must not forget what it knew.
 */
export function jointModel(encoder: TrainableEncoder, head: JointHead, anchor: number): Tunable<Prepared> {
  return {
    encoder,
    head,
    async run(batch, meter, training) {
      const pass = await encoder.forward(batch.map(({ ids }) => ids));
      const dEmbeddings = head.loss(pass.embeddings, batch, meter, training);
      if (!dEmbeddings) return;
      batch.forEach(({ frozen }, row) => {
        const gradient = rowOf(dEmbeddings, row);
        for (let d = 0; d < frozen.length / 2; d++) gradient[d]! -= anchor * frozen[d]!;
      });
      await pass.backward(dEmbeddings);
    },
  };
}
