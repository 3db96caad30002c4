import { InputError } from '../../base/errors.ts';
import { seededRandom, shuffled } from '../../base/random.ts';
import { sigmoid } from '../../ml/nn/layers.ts';
import { scorePosts } from '../../ranking/score-posts.ts';
import { ToxicityRow } from '../classifier/label-files.ts';
import { fitThesisRecipe } from '../moderation/thesis-recipe.ts';
import { DEFAULT_SEED } from '../training/run-steps.ts';
import { splitOf, splitRows } from '../training/split.ts';
import { type Judged, moderatorHead } from '../tuning/recipes/heads.ts';
import { PUBLISHED_BASE, RECIPES } from '../tuning/recipes/recipes.ts';
import { withTuned } from '../tuning/recipes/train-recipe.ts';
import { TuningSettings } from '../tuning/settings.ts';
import { readSet } from './classification-sets.ts';
import { binaryMeasures } from './classification.ts';
import type { Evaluation, Figure } from './figure.ts';

/** The published recipe takes most of a day on two cores. This much of it takes minutes. */
const BERT = { rows: 1000, settings: { layers: 2, epochs: 2, learningRate: 1e-4, headLearningRate: 1e-3 } };
const TEST_ROWS = 2000;

type Moderator = (rows: Judged[]) => number[] | Promise<number[]>;

/** The TF-IDF, BERT and active moderators at a toxicity of 0.5, with no term list, on the same rows. */
export const evaluateModerators: Evaluation = async (context) => {
  const { models, encoder, onProgress } = context;
  const read = (set: string) => readSet(context, `moderation/${set}`, 'toxic', ToxicityRow);
  const some = <Row>(rows: Row[], count: number) => shuffled(rows, seededRandom(DEFAULT_SEED)).slice(0, count);
  const rows = await read('toxic-tweets.train');
  if (rows.length === 0)
    throw new InputError(`${context.data} has no moderation/toxic-tweets.train to train the baselines on`);
  const sets = {
    'toxic-tweets.test': some(await read('toxic-tweets.test'), TEST_ROWS),
    'football.test': await read('football.test'),
  };

  async function measure(moderator: string, chancesOf: Moderator): Promise<Figure[]> {
    onProgress(`Moderating with ${moderator}`);
    const figures: Record<string, number> = {};
    const spent = { posts: 0, ms: 0 };
    for (const [set, tested] of Object.entries(sets)) {
      if (tested.length === 0) continue;
      const startMs = performance.now();
      const chances = await chancesOf(tested);
      spent.ms += performance.now() - startMs;
      spent.posts += tested.length;
      const { precision, recall, f1, accuracy } = binaryMeasures(
        tested.map(({ toxic }) => toxic),
        chances.map((chance) => chance >= 0.5),
      );
      for (const [name, value] of Object.entries({ precision, recall, F1: f1, accuracy }))
        figures[`${name}, ${set}`] = value;
    }
    figures['posts a second'] = Math.round((1000 * spent.posts) / spent.ms);
    return Object.entries(figures).map(([name, value]) => ({
      area: 'Moderators',
      name: `${moderator}: ${name}`,
      value,
    }));
  }

  const tfidf = fitThesisRecipe(rows);
  const { train, validation } = splitRows(rows, ({ key }) => splitOf(key));
  const training = {
    settings: TuningSettings.parse({ ...RECIPES['bert-moderator'], ...BERT.settings }),
    seed: DEFAULT_SEED,
    headOf: moderatorHead,
    train: some(train, BERT.rows),
    validation: some(validation, BERT.rows / 4),
  };
  const figures = await measure('TF-IDF', (tested) => tfidf(tested.map(({ text }) => text)));
  onProgress(`Tuning the BERT moderator on ${training.train.length} rows`);
  const bert = await withTuned(PUBLISHED_BASE, training, (predict) =>
    measure(`BERT on ${training.train.length} rows`, async (tested) => (await predict(tested)).map(sigmoid)),
  );
  const active = await measure('active', async (tested) => {
    const posts = tested.map(({ text }, index) => ({ id: String(index), text }));
    return (await scorePosts(posts, { models, encoder })).map(({ toxicity }) => toxicity);
  });
  return [...figures, ...bert, ...active];
};
