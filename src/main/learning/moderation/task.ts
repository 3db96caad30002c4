import { Classifier } from '../../stages/classifier/classifier.ts';
import { hasKind, hasRudeWord, read } from '../../stages/classifier/text-features.ts';
import { CLASS, scoresOf } from '../../stages/moderator.ts';
import { type ClassifierTask, dataSteps } from '../classifier/data-steps.ts';
import type { Example } from '../classifier/example.ts';
import { ToxicityRow } from '../classifier/label-files.ts';
import { GRADED_POSTS, MATCH_POSTS, WRITTEN } from '../classifier/own-labels.ts';
import { classifierSettings, prepare, type Prepared, trainClassifier } from '../classifier/train-classifier.ts';
import { binaryMeasures, calibrationError } from '../evaluation/classification.ts';
import { setInsidePosts, withGroupsNamed } from './augment.ts';
import { inDialect, isInDialect } from './dialects.ts';
import { FEWEST_TO_MEASURE, measureOperatingPoints } from './operating-points.ts';

/** Public sets, which are not about football and draw the line elsewhere. Rows from any other file weigh 1. */
const PUBLIC_WEIGHTS = new Map([
  ['toxic-tweets', 1],
  ['offenseval', 0.7],
  ['hatexplain', 0.12],
  ['hatemoji', 0.15],
]);
/** A miss costs more than a false alarm, and many of the match posts were picked as likely false alarms. */
const TOXIC_BOOSTS = new Map([
  [MATCH_POSTS, 2.5],
  [GRADED_POSTS, 2.5],
  [WRITTEN, 1.4],
  ['offenseval', 1.3],
]);
/** There are four times as many of these as of the match posts, which have the finer labels. */
const GRADED_WEIGHT = 0.5;
/** Such rows are rare in the public sets, which were collected by searching for slurs. */
const CLEAN_DIALECT_BOOST = 3;
const CLASS_OF_KIND = new Map([
  ['swearing', CLASS.offensive],
  ['abuse', CLASS.offensive],
  ['hate', CLASS.hateful],
]);

function classesOf({ text, toxic, kind = '' }: ToxicityRow, source = ''): number[] {
  if (!toxic) return [CLASS.clean];
  if (CLASS_OF_KIND.has(kind)) return [CLASS_OF_KIND.get(kind)!];
  if (source === 'hatemoji') return [CLASS.hateful];
  // The row does not say whether it is hate. One that names no group is taken not to be.
  if (!hasKind(read(text), 'group', 'slur')) return [CLASS.offensive];
  return source === 'hatexplain' ? [CLASS.hateful] : [CLASS.offensive, CLASS.hateful];
}

const isToxic = ({ classes }: Example) => !classes.includes(CLASS.clean);

/** Clean, with no swearing or slur. Public sets label some swearing as clean, and those rows must not be boosted. */
const isPlainlyClean = (row: Example) => !isToxic(row) && !hasKind(read(row.text), 'swearing', 'slur');

function weightOf(row: Example): number {
  const weight = row.source === GRADED_POSTS ? GRADED_WEIGHT : (PUBLIC_WEIGHTS.get(row.source) ?? 1);
  // No boost: most of these are allegations in everyday words, and "ref" would be learnt as toxic.
  if (row.source === GRADED_POSTS && isToxic(row) && !hasRudeWord(read(row.text))) return weight;
  if (isToxic(row)) return weight * (TOXIC_BOOSTS.get(row.source) ?? 1);
  return row.source !== WRITTEN && isInDialect(row.text) && isPlainlyClean(row) ? weight * CLEAN_DIALECT_BOOST : weight;
}

const scored = (classifier: Classifier, rows: Prepared[]) =>
  rows
    .filter(({ source }) => source !== WRITTEN)
    .map((row) => ({ ...row, ...scoresOf(classifier.classify(row.features, row.embedding)) }));

/** The rows most like the desk's own posts, if enough of them are positive, and otherwise all. */
function nearestRows<Row extends Example>(rows: Row[], isPositive: (row: Row) => boolean): Row[] {
  const own = rows.filter(({ source }) => !PUBLIC_WEIGHTS.has(source));
  return own.filter(isPositive).length >= FEWEST_TO_MEASURE ? own : rows;
}

function operatingPoints(rows: ReturnType<typeof scored>) {
  const isHate = ({ classes }: Example) => classes[0] === CLASS.hateful;
  const hateKnown = rows.filter(({ classes }) => classes.length === 1);
  const toxicity = nearestRows(rows, isToxic).map((row) => ({ truth: isToxic(row), score: row.toxicity }));
  const hate = nearestRows(hateKnown, isHate).map((row) => ({ truth: isHate(row), score: row.hate }));
  return { toxicity: measureOperatingPoints(toxicity), hate: measureOperatingPoints(hate) };
}

export const moderationTask: ClassifierTask = {
  name: 'moderation',
  settings: classifierSettings({ width: 32, epochs: 5, dropout: 0.2, learningRate: 0.002 }),
  ...dataSteps({
    label: 'toxic',
    schema: ToxicityRow,
    classesOf,
    classesOfOwn: ({ text, kind }) => classesOf({ text, kind, toxic: kind !== 'clean' }),
    augment(examples, random) {
      const real = examples.filter(({ source }) => source !== WRITTEN);
      const written = examples.filter(({ source }) => source === WRITTEN);
      const matchTalk = real.filter((row) => !PUBLIC_WEIGHTS.has(row.source) && !isToxic(row));
      return [
        ...setInsidePosts(written, matchTalk, random),
        ...withGroupsNamed(real, random),
        ...inDialect(
          real.filter((row) => row.source !== GRADED_POSTS && isPlainlyClean(row)),
          random,
        ),
      ];
    },
    weigh: (examples) => examples.map((row) => ({ ...row, weight: weightOf(row) })),
  }),

  async train(splits, context) {
    const { trained, classifier, validation } = await trainClassifier(splits, context);
    return { ...trained, details: operatingPoints(scored(classifier, validation)) };
  },

  async evaluate(model, { test }, context) {
    const rows = scored(Classifier.from(model), await prepare(test, context));
    const figures: Record<string, number> = {};
    for (const [source, ofSource] of Map.groupBy(rows, (row) => row.source)) {
      const truth = ofSource.map(isToxic);
      const chances = ofSource.map(({ toxicity }) => toxicity);
      const held = chances.map((chance) => chance >= 0.5);
      // With nothing toxic to find, F1 is 0 however good the model is.
      if (truth.includes(true)) figures[`F1, ${source}`] = binaryMeasures(truth, held).f1;
      figures[`calibration error, ${source}`] = calibrationError(truth, chances);
    }
    return figures;
  },
};
