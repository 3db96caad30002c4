import { InputError } from '../../base/errors.ts';
import { readModel } from '../../ml/model-files/model-folder.ts';
import { snapshot } from '../../ml/nn/parameter.ts';
import { lanesFrom, loadEngagement, parametersOfLanes } from '../../stages/engagement/engagement-model.ts';
import { Network } from '../../stages/engagement/network.ts';
import { EngagementSettings, SHAPE_SETTINGS } from '../../stages/engagement/settings.ts';
import { regressionFigures } from '../evaluation/engagement-measures.ts';
import { embedAhead } from '../training/embed-ahead.ts';
import { splitOf, splitRows, type Splits } from '../training/split.ts';
import type { StepContext, Task } from '../training/task.ts';
import { distil, type TrainerContext } from './descent.ts';
import { anchorsOf, labelOf, meanOf } from './levels.ts';
import { cleanRows, isLabelled, loadRows, type Row } from './rows.ts';
import { embedded, type Sample, textsOf } from './samples.ts';
import { Trainer } from './trainer.ts';

const POSTS_FOR_MEAN_ATTENTION = 4000;

export interface Batches extends Splits<Row> {
  unlabelled: Row[];
}

export const engagementTask: Task<EngagementSettings, Row, Batches> = {
  name: 'engagement',
  settings: EngagementSettings,
  load: loadRows,
  preprocess: cleanRows,
  split: (rows) => splitRows(rows, (row) => (isLabelled(row) ? splitOf(row.post.id) : 'train')),

  async batch({ train, validation, test }, context) {
    await embedAhead(textsOf([...train, ...validation, ...test]), context);
    const unlabelled = train.filter((row) => !isLabelled(row));
    context.count('without likes, for the fast lane', unlabelled.length);
    return { train: train.filter(isLabelled), validation, test, unlabelled };
  },

  async train(batches, context) {
    const data = {
      train: await embedded(batches.train, context),
      validation: await embedded(batches.validation, context),
    };
    const parent = context.startFrom === undefined ? undefined : fullLaneOf(context.startFrom, context);
    const trainer = new Trainer(data, context, parent);
    const full = trainer.network;
    const stages = { general: await trainer.fitGeneral(), matches: await trainer.fitMatches() };
    const last = stages.matches.length > 0 ? stages.matches : stages.general;

    const fast = fastCopyOf(full, context);
    const unlabelled = await embedded(batches.unlabelled, context);
    const distilled = await distil(full, fast, { ...data, train: [...data.train, ...unlabelled] }, context);
    return {
      tensors: snapshot(parametersOfLanes({ full, fast })),
      validationLoss: Math.min(...last.map(({ validation }) => validation)),
      curves: { 'full lane': stages.general, 'full lane on the matches': stages.matches, 'fast lane': distilled.curve },
      features: full.inputs.names,
      details: { meanAttention: meanAttention(full, data.validation), levelOf: [...trainer.levels.anchors] },
    };
  },

  async evaluate({ folder }, batches, context) {
    const model = loadEngagement(folder);
    const anchors = anchorsOf(batches.train);
    const tested = await embedded(
      batches.test.filter(({ collection }) => anchors.has(collection)),
      context,
    );
    const figures: Record<string, number> = {};
    for (const [collection, samples] of Map.groupBy(tested, (sample) => sample.collection)) {
      for (const lane of ['full', 'fast']) {
        const predicted = samples.map(({ post, embeddings }) => {
          const { text, bio } = embeddings!;
          const served =
            lane === 'full' ? { text: Float32Array.from(text), bio: bio && Float32Array.from(bio) } : undefined;
          return model.predict(post, undefined, served).engagement;
        });
        const { r2, mse } = regressionFigures(samples.map(labelOf), predicted);
        figures[`R², ${lane} lane, ${collection}`] = r2;
        figures[`MSE, ${lane} lane, ${collection}`] = mse;
      }
    }
    return figures;
  },
};

function fullLaneOf(folder: string, { settings }: StepContext<EngagementSettings>) {
  const { manifest, tensors } = readModel(folder);
  const changed = SHAPE_SETTINGS.find((name) => settings[name] !== manifest.settings[name]);
  if (changed) throw new InputError(`The setting ${changed} cannot change when training continues from a model`);
  return lanesFrom(tensors, settings, manifest.encoder.size).full;
}

/** The fast lane starts as the full one without its embeddings. */
function fastCopyOf(full: Network, { settings, random }: TrainerContext): Network {
  const fast = new Network(settings, full.prior, undefined, random);
  for (const [name, { data }] of Object.entries(fast.parameters)) data.set(full.parameters[name]?.data ?? data);
  return fast;
}

function meanAttention(network: Network, samples: readonly Sample[]) {
  const stride = Math.ceil(samples.length / POSTS_FOR_MEAN_ATTENTION);
  const { rows } = network.forward(samples.filter((_, index) => index % stride === 0));
  const weights = Array.from({ length: rows }, (_, row) => network.attentionOf(row));
  const mean = (group: 'text' | 'categorical' | 'numerical') => meanOf(weights.map((weight) => weight[group]));
  return { text: mean('text'), categorical: mean('categorical'), numerical: mean('numerical') };
}
