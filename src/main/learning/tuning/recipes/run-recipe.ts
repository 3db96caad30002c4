import { join } from 'node:path';
import { seededRandom, shuffled } from '../../../base/random.ts';
import { DEFAULT_ENCODER } from '../../../ml/encoder/encoder.ts';
import { CLASS } from '../../../stages/moderator.ts';
import type { Example } from '../../classifier/example.ts';
import { logLikesOf } from '../../engagement/levels.ts';
import { hasLikes, type Row } from '../../engagement/rows.ts';
import { engagementTask } from '../../engagement/task.ts';
import { binaryMeasures } from '../../evaluation/classification.ts';
import { regressionFigures } from '../../evaluation/engagement-measures.ts';
import type { Figure } from '../../evaluation/figure.ts';
import { moderationTask } from '../../moderation/task.ts';
import { DEFAULT_SEED } from '../../training/run-steps.ts';
import { parseSettings } from '../../training/settings.ts';
import type { Splits } from '../../training/split.ts';
import { Checkpoint } from '../checkpoint.ts';
import { withFrozen } from '../frozen-encoder.ts';
import { rowsOf } from '../gather-examples.ts';
import { openBase } from '../open-encoder.ts';
import { TuningSettings } from '../settings.ts';
import type { TuneOptions } from '../tune-encoder.ts';
import { engagementHead, type HeadMaker, type Judged, moderatorHead } from './heads.ts';
import { PUBLISHED_BASE, type RecipeName, RECIPES } from './recipes.ts';
import { onFrozen, withTuned } from './train-recipe.ts';

/** Runs a published recipe, and its head on the frozen default encoder, on the same rows. Neither is kept. */
export async function runRecipe(name: RecipeName, options: TuneOptions): Promise<Figure[]> {
  const { home, data, base = PUBLISHED_BASE, seed = DEFAULT_SEED, work = join(home, 'training') } = options;
  const settings = parseSettings(TuningSettings, { ...RECIPES[name], ...options.settings }, `Settings for ${name}`);

  return withFrozen(await openBase(DEFAULT_ENCODER, options), async (encoder) => {
    async function compare<Item>(
      rows: Splits<Item>,
      headOf: HeadMaker<Item>,
      measure: (test: Item[], outputs: number[]) => Record<string, number>,
    ) {
      const { sample = Infinity } = settings;
      const some = (items: Item[], share: number) =>
        shuffled(items, seededRandom(seed)).slice(0, Math.ceil(sample * share));
      const [train, validation, test] = [some(rows.train, 1), some(rows.validation, 1 / 4), some(rows.test, 1)];
      const checkpoint = new Checkpoint(work, [name, base, settings, seed], train);
      const training = { ...options, settings, seed, checkpoint, headOf, train, validation };
      const frozen = await (await onFrozen(encoder, training))(test);
      const tuned = await withTuned(base, training, (predict) => predict(test));
      checkpoint.discard();
      const figure = (what: string, value: number) => ({ area: 'Recipe', name: `${name}: ${what}`, value });
      const figuresOf = (arm: string, outputs: number[]) =>
        Object.entries(measure(test, outputs)).map(([what, value]) => figure(`${what}, ${arm}`, value));
      return [
        figure('training rows', train.length),
        figure('test rows', test.length),
        ...figuresOf(`tuned ${base}`, tuned),
        ...figuresOf(`frozen ${DEFAULT_ENCODER}`, frozen),
      ];
    }

    const source = { ...options, data, work, encoder };
    if (name === 'bert-moderator') {
      const examples = ofLargest(await rowsOf<Example>(moderationTask, 'split', source), (row) => row.source);
      const judged = mapSplits(examples, (rows) =>
        rows.map(({ text, classes }): Judged => ({ text, toxic: !classes.includes(CLASS.clean) })),
      );
      return compare(judged, moderatorHead, (test, logits) => {
        const { precision, recall, f1, accuracy } = binaryMeasures(
          test.map(({ toxic }) => toxic),
          logits.map((logit) => logit >= 0),
        );
        return { precision, recall, F1: f1, accuracy };
      });
    }
    const rows = mapSplits(await rowsOf<Row>(engagementTask, 'split', source), (all) => all.filter(hasLikes));
    const hasBio = ({ post }: Row) => Boolean(post.author?.bio);
    return compare(
      ofLargest(rows, (row) => row.collection, hasBio),
      engagementHead(name),
      (test, outputs) => {
        const { r2, mse } = regressionFigures(test.map(logLikesOf), outputs);
        return { 'R²': r2, MSE: mse };
      },
    );
  });
}

const mapSplits = <Item, Result>(
  { train, validation, test }: Splits<Item>,
  change: (items: Item[]) => Result[],
): Splits<Result> => ({
  train: change(train),
  validation: change(validation),
  test: change(test),
});

/** Each recipe was published on a single collection. This keeps the one with the most training rows that count. */
function ofLargest<Item>(
  rows: Splits<Item>,
  fileOf: (item: Item) => string,
  counts: (item: Item) => boolean = () => true,
) {
  const sizes = [...Map.groupBy(rows.train, fileOf)].map(([file, items]) => ({
    file,
    size: items.filter(counts).length,
  }));
  const { file } = sizes.toSorted((a, b) => b.size - a.size)[0]!;
  return mapSplits(rows, (items) => items.filter((item) => fileOf(item) === file));
}
