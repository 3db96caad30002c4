import { type Random, seededRandom, shuffled } from '../../base/random.ts';
import { Dense } from '../../ml/nn/layers.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import { Standardiser } from '../../ml/nn/normalise.ts';
import { parametersOf } from '../../ml/nn/parameter.ts';
import { logLikesOf } from '../engagement/levels.ts';
import type { Sample } from '../engagement/samples.ts';
import { regressionFigures } from '../evaluation/engagement-measures.ts';
import { fit } from '../training/fit.ts';
import { DEFAULT_SEED } from '../training/run-steps.ts';
import type { Splits } from '../training/split.ts';
import type { StepContext } from '../training/task.ts';
import { ARCHITECTURES, type Architecture, PublishedNetwork } from './network.ts';

const SETTINGS = { batchSize: 128, learningRate: 0.003, weightDecay: 0.25 };
/** W_t has a low rank, which trains several times faster than a full one and overfits less. */
const RANK = 8;
const SAMPLES_TO_STANDARDISE = 4000;

/** W_t x_t, where x_t is the fixed embedding of a post and that of its author's bio. */
function embeddingProjection(samples: readonly Sample[], width: number, random: Random) {
  const size = samples[0]!.embeddings!.text.length;
  const fields = (
    [
      ['text', size],
      ['bio', size / 2],
    ] as const
  ).map(([field, columns]) => {
    const standardiser = new Standardiser(columns);
    standardiser.fit(samples.flatMap(({ embeddings }) => (embeddings?.[field] ? [embeddings[field]] : [])));
    return { field, standardiser, x: new Matrix(columns), down: new Dense(columns, RANK, random) };
  });
  const up = new Dense(RANK, width, random);
  return {
    parameters: parametersOf({ text: fields[0]!.down, bio: fields[1]!.down, up }),
    forward(batch: readonly Sample[]) {
      const reduced = fields.map(({ field, standardiser, x, down }) => {
        x.resize(batch.length);
        batch.forEach(({ embeddings }, row) => standardiser.write(embeddings?.[field], x, row));
        return down.forward(x);
      });
      return up.forward(reduced[0]!.add(reduced[1]!));
    },
    backward(dy: Matrix) {
      const dReduced = up.backward(dy);
      for (const { down } of fields) down.accumulate(dReduced);
    },
  };
}

type Progress = Pick<StepContext<unknown>, 'progress'>;

async function trainOne(name: Architecture, samples: Splits<Sample>, { progress }: Progress, epochs: number) {
  const random = seededRandom(DEFAULT_SEED);
  const network = new PublishedNetwork(name, 0, random);
  const some = shuffled(samples.train, random).slice(0, SAMPLES_TO_STANDARDISE);
  const text = name === 'ridge' ? undefined : embeddingProjection(some, network.width, random);
  const noText = new Matrix(network.width);
  const forward = (batch: readonly Sample[], training?: Random) =>
    network.forward(
      text?.forward(batch) ?? noText.zeros(batch.length),
      batch.map(({ post }) => post),
      training,
    );
  const figuresOn = (rows: readonly Sample[]) =>
    regressionFigures(rows.map(logLikesOf), [...forward(rows).data.subarray(0, rows.length)]);

  const errors = new Matrix(1);
  const { curve } = await fit(
    {
      name: `published ${name} model`,
      parameters: parametersOf({ network, text }),
      settings: { ...SETTINGS, epochs },
      examples: () => samples.train,
      learn(batch: Sample[]) {
        const { data } = forward(batch, random);
        const differences = batch.map((sample, row) => data[row]! - logLikesOf(sample));
        errors.resize(batch.length).data.set(differences);
        const dText = network.backward(errors);
        text?.backward(dText);
        return differences.reduce((sum, error) => sum + error ** 2, 0);
      },
      validate: () => figuresOn(samples.validation).mse,
    },
    { random, progress },
  );
  return { name, curve, ...figuresOn(samples.test) };
}

/** Trains each of the thesis's five models from nothing, and measures it on the test rows. */
export async function trainPublishedModels(samples: Splits<Sample>, context: Progress, epochs = 5) {
  const models = [];
  for (const name of ARCHITECTURES) models.push(await trainOne(name, samples, context, epochs));
  return models;
}
