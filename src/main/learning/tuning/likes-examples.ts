import { Network } from '../../stages/engagement/network.ts';
import { EngagementSettings } from '../../stages/engagement/settings.ts';
import { sourceOf } from '../classifier/label-files.ts';
import { fitStage, readEach } from '../engagement/fit-stage.ts';
import { logLikesOf, Levels } from '../engagement/levels.ts';
import { hasLikes, isMatch, type Row } from '../engagement/rows.ts';
import { type Context, type TuningExample, mapSides, rateOf, type Sides } from './example.ts';
import type { TuningSettings } from './settings.ts';

/** From each collection but those whose level the model is served at. */
const OTHER_ROWS = 10_000;
/** Words explain so little of the likes that, at a weight of 1, the anchor would outweigh all that they could gain. */
const LIKES_WEIGHT = 6;
/** The reach of a post that is expected to earn nothing. */
const LEAST_REACH = 0.15;
/** Down-weights further posts with the same bio, since one author's errors are correlated. */
const SAME_AUTHOR = 0.3;
/** A learning rate of 0 for n-grams makes the network use tabular features alone. */
const WORDLESS = { ...EngagementSettings.parse({ masking: 0, epochs: 3 }), rowLearningRate: 0 };
/** A small archive takes more epochs, or the network's own error would be most of each example. */
const FEWEST_ROWS_SEEN = 30_000;

/** The likes that tabular features leave unexplained, modelled as the author's reach × the words' lift. */
interface Residual extends Row {
  residual: number;
  reach: number;
}

/**
 * An example for each post and each distinct bio, in what its words add to the likes that the tabular features predict.
 * Those of matches are left out, as evaluation holds out one match at a time.
 */
export async function likesExamples(rows: Sides<Row>, settings: TuningSettings, context: Context) {
  const emphasisOf = ({ collection }: Row) => settings.emphasis[sourceOf(collection)] ?? 1;
  const usable = mapSides(rows, (side) => side.filter((row) => hasLikes(row) && !isMatch(row) && emphasisOf(row)));

  function exampleOf(task: 'engagement' | 'bio', text: string, posts: Residual[]): TuningExample {
    const sum = (of: (post: Residual) => number) => posts.reduce((total, post) => total + of(post), 0);
    const evidence = sum(({ reach }) => reach ** 2);
    const lift = sum(({ reach, residual }) => reach * residual) / evidence;
    const weight = (LIKES_WEIGHT * emphasisOf(posts[0]!) * evidence) / (1 + SAME_AUTHOR * (posts.length - 1));
    const rate = rateOf(weight);
    const source = sourceOf(posts[0]!.collection);
    // Likes are noisy, so each example is seen once at most.
    return { text, source, rate: rate / settings.epochs, [task]: { lift, weight: weight / rate } };
  }
  return mapSides(await residualsOf(usable, context), (posts) => [
    ...posts.map((row) => exampleOf('engagement', row.post.text, [row])),
    ...[...Map.groupBy(posts, ({ post }) => post.author?.bio)].flatMap(([bio, own]) =>
      bio ? exampleOf('bio', bio, own) : [],
    ),
  ]);
}

async function residualsOf(rows: Sides<Row>, context: Context): Promise<Sides<Residual>> {
  if (rows.train.length === 0 || rows.validation.length === 0) return { train: [], validation: [] };
  const levels = new Levels(rows.train);
  const train = levels.thinned(rows.train, OTHER_ROWS, context.random);
  const { validation } = rows;
  const network = new Network(WORDLESS, 0, context.random);
  const epochs = Math.max(WORDLESS.epochs, Math.ceil(FEWEST_ROWS_SEEN / train.length));
  const stage = { name: 'likes without words', epochs, rate: 1, examples: () => train, validation };
  await fitStage(network, levels, stage, { ...context, settings: WORDLESS });
  return mapSides({ train, validation }, (side) =>
    readEach(
      network,
      side.map((row) => levels.placed(row)),
      (row, { likes }) => ({
        ...row,
        residual: logLikesOf(row) - likes,
        reach: Math.min(1, likes + LEAST_REACH),
      }),
    ),
  );
}
