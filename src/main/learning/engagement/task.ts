import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../base/errors.ts';
import { shippedFolder } from '../../ml/model-files/catalogue.ts';
import { type StoredModel, readModel } from '../../ml/model-files/model-folder.ts';
import { snapshot } from '../../ml/nn/parameter.ts';
import { networkFrom } from '../../stages/engagement/engagement-model.ts';
import { GRADES } from '../../stages/engagement/grades.ts';
import type { Network } from '../../stages/engagement/network.ts';
import { EngagementSettings, SHAPE_SETTINGS } from '../../stages/engagement/settings.ts';
import { regressionFigures } from '../evaluation/engagement-measures.ts';
import { mean } from '../evaluation/statistics.ts';
import { embedAhead } from '../training/embed-ahead.ts';
import { type Splits, splitRows } from '../training/split.ts';
import type { StepContext, Task } from '../training/task.ts';
import { cleanRows } from './clean-rows.ts';
import { readEach } from './fit-stage.ts';
import { anchorsOf, logLikesOf } from './levels.ts';
import { type Row, hasLikes, loadRows, sideOf } from './rows.ts';
import { type Sample, embedded, textsOf } from './samples.ts';
import { Trainer } from './trainer.ts';

/** With fewer labels than this, a model cannot learn worth from the data alone. */
const ENOUGH_LABELS = 10_000;

type Context = StepContext<EngagementSettings>;

export const engagementTask: Task<EngagementSettings, Row, Splits<Row>> = {
  name: 'engagement',
  settings: EngagementSettings,
  load: loadRows,
  preprocess: cleanRows,
  split: (rows) => splitRows(rows, sideOf),

  async batch(splits, context) {
    await embedAhead(textsOf(Object.values(splits).flat()), context);
    return splits;
  },

  async train(splits, context) {
    const parent = context.startFrom === undefined ? undefined : readModel(context.startFrom);
    let [train, validation] = [await embedded(splits.train, context), await embedded(splits.validation, context)];
    if (train.filter(({ label }) => label).length < ENOUGH_LABELS) {
      const teach = teacherOf(parent ?? readModel(shippedFolder('engagement', context.encoder.source)), context);
      [train, validation] = [teach(train), teach(validation)];
    }
    const trainer = new Trainer({ train, validation }, context, parent && continuedFrom(parent, context));
    const curves = {
      'worth and likes': await trainer.fitGeneral(),
      'likes of the matches': await trainer.fitMatches(),
    };
    const best = Object.values(curves).map((curve) => Math.min(...curve.map((epoch) => epoch.validation)));
    return {
      tensors: snapshot(trainer.network.parameters),
      validationLoss: Number(
        best
          .filter(Number.isFinite)
          .reduce((sum, loss) => sum + loss)
          .toFixed(5),
      ),
      curves,
      features: trainer.network.inputs.names,
      details: { levelOf: [...trainer.levels.anchors] },
    };
  },

  async evaluate(model, splits, context) {
    const network = networkFrom(model);
    const anchors = anchorsOf(splits.train.filter(hasLikes));
    const isServed = (row: Row) => hasLikes(row) && anchors.has(row.collection);
    const tested = await embedded(
      splits.test.filter((row) => isServed(row) || row.label),
      context,
    );
    const figures: Record<string, number> = {};
    for (const lane of ['full', 'fast']) {
      const shown = lane === 'full' ? tested : withoutEmbeddings(tested);
      for (const [collection, samples] of Map.groupBy(shown.filter(isServed), (sample) => sample.collection)) {
        const { r2, mse } = regressionFigures(
          samples.map(logLikesOf),
          readEach(network, samples, (_, { likes }) => likes),
        );
        figures[`R², ${lane} lane, ${collection}`] = r2;
        figures[`MSE, ${lane} lane, ${collection}`] = mse;
      }
      figures[`Airable or not, accuracy, ${lane} lane`] = accuracyOn(network, shown);
    }
    return figures;
  },
};

const withoutEmbeddings = (samples: Sample[]) => samples.map((sample) => ({ ...sample, embeddings: undefined }));

function accuracyOn(network: Network, samples: Sample[]): number {
  const labelled = samples.filter(({ label }) => label);
  return mean(readEach(network, labelled, ({ label }, { worth }) => Number(worth >= 1.5 === GRADES[label![0]!] >= 2)));
}

/** Distillation: unlabelled posts get a trained model's verdicts as soft labels, so that training on likes keeps its worth. */
function teacherOf(model: StoredModel, { encoder }: Context) {
  const network = networkFrom(model);
  return (samples: Sample[]): Sample[] => {
    const fits = isDeepStrictEqual(model.manifest.encoder, {
      source: encoder.source,
      size: samples[0]!.embeddings!.text.length,
    });
    const taught = readEach(network, fits ? samples : withoutEmbeddings(samples), (_, { verdicts }) => verdicts);
    return samples.map((sample, row) => (sample.label ? sample : { ...sample, taught: taught[row] }));
  };
}

function continuedFrom(parent: StoredModel, { settings }: Context) {
  const changed = SHAPE_SETTINGS.find((name) => settings[name] !== parent.manifest.settings[name]);
  if (changed) throw new InputError(`The setting ${changed} cannot change when training continues from a model`);
  return networkFrom(parent, settings);
}
