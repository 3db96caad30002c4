import { z } from 'zod';
import { InputError } from '../../base/errors.ts';
import { bucketOf, hashText } from '../../base/text/hashing.ts';
import { readModel } from '../../ml/model-files/model-folder.ts';
import { parametersOf, restore, snapshot } from '../../ml/nn/parameter.ts';
import { Classifier, widthOf } from '../../stages/classifier/classifier.ts';
import { CLASSES, type HeadInput, NgramModel } from '../../stages/classifier/network.ts';
import { FEATURES, read } from '../../stages/classifier/text-features.ts';
import { crossEntropy } from '../training/cross-entropy.ts';
import { fit } from '../training/fit.ts';
import type { Splits } from '../training/split.ts';
import type { StepContext, Trained } from '../training/task.ts';
import type { Weighted } from './example.ts';
import { fitBlend } from './fit-blend.ts';

const FOLD_BITS = 2;
const FOLDS = 2 ** FOLD_BITS;
/** Small steps, so that a few new rows do not undo what the model knew. */
const CONTINUING_RATE = 0.25;
/** On fewer validation rows the blend would be fitted to chance, so it stays as it was. */
const FEWEST_TO_BLEND = 500;

export const classifierSettings = (defaults: Record<'width' | 'epochs' | 'dropout' | 'learningRate', number>) =>
  z.strictObject({
    /** Of the full lane's hidden layer, which is most of what serving a head costs. */
    width: z.number().int().min(1).max(1024).default(defaults.width),
    epochs: z.number().int().min(1).max(200).default(defaults.epochs),
    ngramEpochs: z.number().int().min(1).max(200).default(4),
    batchSize: z.number().int().min(1).default(64),
    learningRate: z.number().positive().default(defaults.learningRate),
    rowLearningRate: z.number().positive().default(0.2),
    weightDecay: z.number().nonnegative().default(0.5),
    dropout: z.number().min(0).max(0.9).default(defaults.dropout),
  });
export type ClassifierSettings = z.infer<ReturnType<typeof classifierSettings>>;

export type Prepared = Weighted & Required<HeadInput>;
type Context = StepContext<ClassifierSettings>;

export async function prepare(examples: readonly Weighted[], { encoder }: Context): Promise<Prepared[]> {
  const embeddings = await encoder.embed(examples.map(({ text }) => text));
  return examples.map((row, i) => ({ ...row, features: read(row.text), embedding: embeddings[i]!, ngramLogits: [] }));
}

/** Trains the n-gram model, then each lane's head on top of it. */
export async function trainClassifier(splits: Splits<Weighted>, context: Context) {
  const train = await prepare(splits.train, context);
  const validation = await prepare(splits.validation, context);
  const classifier = startingPoint(train, context);
  const rate = context.startFrom ? CONTINUING_RATE : 1;
  const schedule = (share: number) => rate * (1 - share);
  const curves: Trained['curves'] = {
    ngrams: await fitNgrams(classifier.ngrams, train, validation, schedule, context),
  };

  let validationLoss = 0;
  for (const lane of ['fast', 'full'] as const) {
    const head = classifier[lane];
    const fitted = await fit(
      {
        name: `${lane} lane`,
        parameters: head.parameters,
        settings: context.settings,
        schedule,
        examples: () => train,
        learn(batch) {
          const logits = head.forward(batch, context.random);
          const loss = crossEntropy(logits, batch);
          head.backward(logits);
          return loss;
        },
        validate: () => crossEntropy(head.forward(validation), validation) / totalWeight(validation),
      },
      context,
    );
    curves[lane] = fitted.curve;
    validationLoss = fitted.validationLoss;
  }
  if (validation.length >= FEWEST_TO_BLEND) {
    const { blend, full, fast } = classifier;
    validationLoss =
      fitBlend(blend, full.forward(validation), fast.forward(validation), validation) / totalWeight(validation);
  }
  const trained: Trained = { tensors: snapshot(classifier.parameters), validationLoss, curves, features: FEATURES };
  return { trained, classifier, validation };
}

function startingPoint(train: Prepared[], { startFrom, settings, random, encoder }: Context): Classifier {
  const parent = startFrom ? readModel(startFrom) : undefined;
  const keepsFullHead = parent?.manifest.encoder.source === encoder.source;
  if (keepsFullHead && settings.width !== widthOf(parent.tensors))
    throw new InputError(
      `The setting width must stay ${widthOf(parent.tensors)} when training continues from this model`,
    );
  const classifier = new Classifier(train[0]!.embedding.length, settings.width, settings.dropout, random);
  if (keepsFullHead) restore(classifier.parameters, parent.tensors);
  else {
    if (parent) restore(parametersOf({ ngrams: classifier.ngrams, fast: classifier.fast }), parent.tensors);
    const stride = Math.ceil(train.length / 5000);
    classifier.full.standardiser.fit(train.filter((_, i) => i % stride === 0).map(({ embedding }) => embedding));
  }
  return classifier;
}

/**
 * The n-gram model is far too sure of the rows it trained on for a head to learn from that. So each row gets its
 * logits from a model that left its fold out, and the model that serves is the mean of those.
 */
async function fitNgrams(
  ngrams: NgramModel,
  train: Prepared[],
  validation: Prepared[],
  schedule: (share: number) => number,
  context: Context,
) {
  const start = snapshot(ngrams.parameters);
  const mean = ngrams.parameters.table.data.fill(0);
  const foldOf = ({ key }: Prepared) => bucketOf(hashText(key), FOLD_BITS);
  let curve: Trained['curves'][string] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const model = new NgramModel();
    restore(model.parameters, start);
    const kept = train.filter((row) => foldOf(row) !== fold);
    ({ curve } = await fit(
      {
        name: `n-grams, fold ${fold + 1} of ${FOLDS}`,
        parameters: model.parameters,
        settings: { ...context.settings, epochs: context.settings.ngramEpochs },
        schedule,
        examples: () => kept,
        learn(batch) {
          const logits = model.forward(featuresOf(batch));
          const loss = crossEntropy(logits, batch);
          model.backward(logits);
          return loss;
        },
        validate: () => crossEntropy(model.forward(featuresOf(validation)), validation) / totalWeight(validation),
      },
      context,
    ));
    for (const row of train) if (foldOf(row) === fold) setLogits(row, model);
    model.parameters.table.data.forEach((weight, i) => (mean[i]! += weight / FOLDS));
  }
  for (const row of validation) setLogits(row, ngrams);
  return curve;
}

const featuresOf = (rows: Prepared[]) => rows.map(({ features }) => features);
const totalWeight = (rows: Prepared[]) => rows.reduce((sum, { weight }) => sum + weight, 0);

function setLogits(row: Prepared, model: NgramModel) {
  row.ngramLogits = model.forward([row.features]).data.slice(0, CLASSES);
}
