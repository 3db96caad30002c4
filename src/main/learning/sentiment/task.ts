import { Mood, moodOf } from '../../../shared/scores.ts';
import { Classifier } from '../../stages/classifier/classifier.ts';
import { sentimentOf } from '../../stages/sentiment-model.ts';
import { type ClassifierTask, dataSteps } from '../classifier/data-steps.ts';
import type { Example, Weighted } from '../classifier/example.ts';
import { SentimentRow } from '../classifier/label-files.ts';
import { WRITTEN } from '../classifier/own-labels.ts';
import { classifierSettings, prepare, type Prepared, trainClassifier } from '../classifier/train-classifier.ts';
import { macroRecall } from '../evaluation/classification.ts';
import { withEmojiPairs } from './augment.ts';

/** Rows from any other file weigh 1. */
const SOURCE_WEIGHTS = new Map([
  ['semeval', 0.35],
  [WRITTEN, 0.5],
]);
/** So that a mood with a handful of rows does not take over. */
const MOST_BOOST = 3;

const classOf = (mood?: Mood) => (mood ? [Mood.options.indexOf(mood)] : []);

/** Each mood counts alike within a source, as it does in macro recall. */
function weigh(examples: Example[]): Weighted[] {
  return [...Map.groupBy(examples, ({ source }) => source)].flatMap(([source, ofSource]) => {
    const moods = [...Map.groupBy(ofSource, ({ classes }) => classes[0]).values()];
    return moods.flatMap((rows) => {
      const boost = Math.min(MOST_BOOST, ofSource.length / moods.length / rows.length);
      return rows.map((row) => ({ ...row, weight: boost * (SOURCE_WEIGHTS.get(source) ?? 1) }));
    });
  });
}

function recallOf(classifier: Classifier, rows: Prepared[]): number {
  return macroRecall(
    rows.map(({ classes }) => Mood.options[classes[0]!]),
    rows.map(({ features, embedding }) => moodOf(sentimentOf(classifier.classify(features, embedding)))),
  );
}

export const sentimentTask: ClassifierTask = {
  name: 'sentiment',
  settings: classifierSettings({ width: 16, epochs: 8, dropout: 0.5, learningRate: 0.001 }),
  ...dataSteps({
    label: 'sentiment',
    schema: SentimentRow,
    classesOf: ({ sentiment }) => classOf(sentiment),
    classesOfOwn: ({ mood }) => classOf(mood),
    augment: withEmojiPairs,
    weigh,
  }),

  train: async (splits, context) => (await trainClassifier(splits, context)).trained,

  async evaluate(model, { test }, context) {
    const classifier = Classifier.from(model);
    const bySource = [...Map.groupBy(await prepare(test, context), ({ source }) => source)];
    return Object.fromEntries(
      bySource.map(([source, rows]) => [`macro recall, ${source}`, recallOf(classifier, rows)]),
    );
  },
};
