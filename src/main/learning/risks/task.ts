import { z } from 'zod';
import type { Lane } from '../../../shared/scores.ts';
import { InputError } from '../../base/errors.ts';
import { readManifest, readModel } from '../../ml/model-files/model-folder.ts';
import { snapshot } from '../../ml/nn/parameter.ts';
import { CUES } from '../../stages/risks/cues.ts';
import { CLASS_NAMES, inputOf, type RiskInput, RiskNetwork } from '../../stages/risks/network.ts';
import { RiskDetails } from '../../stages/risks/risk-model.ts';
import type { Example, Weighted } from '../classifier/example.ts';
import { Labelled, readLabels, sourceOf, trainingFiles } from '../classifier/label-files.ts';
import { MATCH_POSTS, WRITTEN } from '../classifier/own-labels.ts';
import { testRowFilter } from '../classifier/test-texts.ts';
import { mean, quantile } from '../evaluation/statistics.ts';
import { crossEntropy } from '../training/cross-entropy.ts';
import { embedAhead } from '../training/embed-ahead.ts';
import { fit } from '../training/fit.ts';
import { splitOf, splitRows, type Splits } from '../training/split.ts';
import type { StepContext, Task, Trained } from '../training/task.ts';
import { AIRABLE_POSTS, labelledPosts, writtenRisks } from './labels.ts';

const Settings = z.strictObject({
  width: z.number().int().min(1).max(1024).default(48),
  epochs: z.number().int().min(1).max(200).default(10),
  batchSize: z.number().int().min(1).default(64),
  learningRate: z.number().positive().default(0.003),
  rowLearningRate: z.number().positive().default(0.3),
  weightDecay: z.number().nonnegative().default(0.3),
  dropout: z.number().min(0).max(0.9).default(0.3),
  /** Written lines are far more often risky than real ones, so their style alone would otherwise look risky. */
  neighbourWeight: z.number().positive().default(5),
  /** The share of clean, airable validation posts that the thresholds may hold. */
  falseAlarms: z.number().min(0).max(1).default(0.015),
});
type Settings = z.infer<typeof Settings>;
type Context = StepContext<Settings>;
type Prepared = Weighted & RiskInput;

/** An epoch draws this share of the clean real posts afresh: they are most of the rows, and the least informative. */
const CLEAN_SHARE = 0.4;
const FEWEST_FOR_A_THRESHOLD = 500;
const USUAL_THRESHOLD = 0.3;

const RiskRow = Labelled.extend({ risk: z.string().toLowerCase().pipe(z.enum(CLASS_NAMES)) });

const isClean = ({ classes }: Example) => classes[0] === 0;
const isPlentiful = (row: Example) => isClean(row) && row.source === MATCH_POSTS;

async function prepare(rows: Example[], { encoder, settings }: Context): Promise<Prepared[]> {
  const embeddings = await encoder.embedInHalves(rows.map(({ text }) => text));
  return rows.map((row, i) => ({
    ...row,
    weight: row.source === WRITTEN && isClean(row) ? settings.neighbourWeight : 1,
    ...inputOf(row.text, embeddings[i]),
  }));
}

const riskOf = (network: RiskNetwork, row: Prepared, lane: Lane) =>
  1 - network.chances(lane === 'full' ? row : { ...row, embedding: undefined })[0]!;

/** A few rows, or easy ones, would set a threshold that holds far too much. Without enough, it stays as it was. */
function thresholdFor(network: RiskNetwork, validation: Prepared[], lane: Lane, { settings, startFrom }: Context) {
  const airable = validation.filter((row) => isClean(row) && row.source === AIRABLE_POSTS);
  if (airable.length < FEWEST_FOR_A_THRESHOLD)
    return startFrom ? RiskDetails.parse(readManifest(startFrom).details).thresholds[lane] : USUAL_THRESHOLD;
  const chances = Float64Array.from(airable, (row) => riskOf(network, row, lane));
  return quantile(chances.sort(), 1 - settings.falseAlarms);
}

function startingPoint(train: Prepared[], { startFrom, settings, random }: Context): RiskNetwork {
  if (startFrom) {
    const parent = readModel(startFrom);
    if (parent.manifest.settings.width === settings.width) return RiskNetwork.from(parent, settings.dropout);
    throw new InputError('The setting width must stay as it was when training continues from a model');
  }
  const network = new RiskNetwork(train[0]!.embedding!.length, settings.width, settings.dropout, random);
  const stride = Math.ceil(train.length / 5000);
  network.meaning.standardiser.fit(train.filter((_, i) => i % stride === 0).map(({ embedding }) => embedding!));
  return network;
}

export const risksTask: Task<Settings, Example, Splits<Example>> = {
  name: 'risks',
  settings: Settings,

  async load({ data, count, progress }) {
    const files = trainingFiles(data);
    const examples = await labelledPosts(files);
    if (examples.length > 0) count(MATCH_POSTS, examples.length);
    for (const path of files) {
      await progress(`reading ${path}`);
      const source = sourceOf(path);
      const { rows, skipped } = await readLabels(path, 'risk', RiskRow);
      if (rows.length > 0) count(source, rows.length);
      if (skipped > 0) count('skipped', skipped);
      for (const { key, text, risk } of rows)
        examples.push({ key, text, source, classes: [CLASS_NAMES.indexOf(risk)] });
    }
    return examples;
  },

  preprocess(examples, { count }) {
    const distinct = [...new Map(examples.map((row) => [row.text, row])).values()];
    count('duplicate', examples.length - distinct.length);
    return distinct;
  },

  split: (examples) => splitRows(examples, ({ key }) => splitOf(key)),

  // Written examples join only here, so that they never make up for a lack of real rows.
  async batch({ train, validation, test }, context) {
    const written = writtenRisks(context.random);
    context.count(WRITTEN, written.length);
    const added = splitRows(written, ({ key }) => (splitOf(key) === 'validation' ? 'validation' : 'train'));
    const untested = await testRowFilter(context.data);
    const splits = {
      train: untested([...train, ...added.train]),
      validation: untested([...validation, ...added.validation]),
      test,
    };
    await embedAhead(
      Object.values(splits).flatMap((rows) => rows.map(({ text }) => text)),
      context,
    );
    return splits;
  },

  async train(splits, context) {
    const { settings, random } = context;
    const [train, validation] = [await prepare(splits.train, context), await prepare(splits.validation, context)];
    const network = startingPoint(train, context);
    const curves: Trained['curves'] = {};
    let validationLoss = 0;
    for (const name of ['wording', 'meaning'] as const) {
      const member = network[name];
      const fitted = await fit(
        {
          name,
          parameters: member.parameters,
          settings,
          examples: () => train.filter((row) => !isPlentiful(row) || random() < CLEAN_SHARE),
          learn(batch) {
            const logits = member.forward(batch, random);
            const loss = crossEntropy(logits, batch);
            member.backward(logits);
            return loss;
          },
          validate: () => crossEntropy(member.forward(validation), validation) / validation.length,
        },
        context,
      );
      curves[name] = fitted.curve;
      validationLoss += fitted.validationLoss / 2;
    }
    const threshold = (lane: Lane) => thresholdFor(network, validation, lane, context);
    return {
      tensors: snapshot(network.parameters),
      validationLoss,
      curves,
      features: ['words', 'word pairs', 'character 3- to 5-grams', ...CUES.map((cue) => `cue: ${cue}`)],
      details: { thresholds: { fast: threshold('fast'), full: threshold('full') } },
    };
  },

  async evaluate(model, { test }, context) {
    const network = RiskNetwork.from(model);
    const { thresholds } = RiskDetails.parse(model.manifest.details);
    const rows = await prepare(test, context);
    const sets = {
      risky: rows.filter((row) => !isClean(row)),
      clean: rows.filter(isClean),
      airable: rows.filter((row) => isClean(row) && row.source === AIRABLE_POSTS),
    };
    return Object.fromEntries(
      (['full', 'fast'] as const).flatMap((lane) =>
        Object.entries(sets).map(([name, set]) => [
          `${name} posts held, ${lane} lane`,
          mean(set.map((row) => Number(riskOf(network, row, lane) > thresholds[lane]))),
        ]),
      ),
    );
  },
};
