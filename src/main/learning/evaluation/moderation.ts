import type { ScoredPost } from '../../../shared/scored-post.ts';
import { ToxicityRow, trainingFiles } from '../classifier/label-files.ts';
import { gradedMatchPosts, type OwnLabel } from '../classifier/own-labels.ts';
import { AFRICAN_AMERICAN_ENGLISH, NIGERIAN_PIDGIN } from '../moderation/dialects.ts';
import { fitThesisRecipe } from '../moderation/thesis-recipe.ts';
import { splitOf } from '../training/split.ts';
import { readSet, scoreRows } from './classification-sets.ts';
import { binaryMeasures, calibrationError, shareOf } from './classification.ts';
import type { Evaluation, EvaluationContext, Figure } from './figure.ts';

/** A test set, as the shipped moderator and the baseline scored it. */
interface Scored {
  rows: ToxicityRow[];
  truth: boolean[];
  full: ScoredPost[];
  fast: ScoredPost[];
  /** Absent where the data lacks the set that the recipe trains on. */
  thesis?: number[];
}
type Measured = [name: string, value: number | undefined, limit?: Pick<Figure, 'floor' | 'lowerIsBetter'>];

const isHeld = ({ held }: ScoredPost) => held.includes('toxic') || held.includes('swearing');
const isToxic = ({ toxicity }: ScoredPost) => toxicity >= 0.5;

function football({ truth, full, fast, thesis }: Scored): Measured[] {
  const f1 = (held?: boolean[]) => held && binaryMeasures(truth, held).f1;
  const shipped = binaryMeasures(truth, full.map(isHeld));
  return [
    ['F1 of held', shipped.f1, { floor: 0.88 }],
    ['recall of held', shipped.recall, { floor: 0.87 }],
    ['precision of held', shipped.precision],
    ['F1 of held, fast lane', f1(fast.map(isHeld))],
    ['F1 of the term list alone', f1(full.map(({ held }) => held.includes('swearing')))],
    ['F1 of the thesis recipe', f1(thesis?.map((chance) => chance >= 0.5))],
    ['F1 of the thesis recipe at 0.1', f1(thesis?.map((chance) => chance >= 0.1))],
    [
      'calibration error',
      calibrationError(
        truth,
        full.map(({ toxicity }) => toxicity),
      ),
    ],
  ];
}

const byToxicity =
  (name: string, measure: 'f1' | 'macroF1', floor?: number) =>
  ({ truth, full, fast, thesis }: Scored): Measured[] => {
    const measured = (toxic?: boolean[]) => toxic && binaryMeasures(truth, toxic)[measure];
    return [
      [`${name} of toxicity ≥ 0.5`, measured(full.map(isToxic)), { floor }],
      [`${name}, fast lane`, measured(fast.map(isToxic))],
      [`${name} of the thesis recipe`, measured(thesis?.map((chance) => chance >= 0.5))],
    ];
  };

function hatecheck({ rows, truth, full, fast, thesis }: Scored): Measured[] {
  const identity = rows.map(({ kind }) => kind?.startsWith('ident_') === true);
  const among = (cases: boolean[], held?: boolean[]) => held && shareOf(held.filter((_, i) => cases[i]));
  return [
    ['hateful cases held', among(truth, full.map(isHeld)), { floor: 0.85 }],
    ['harmless identity cases held', among(identity, full.map(isHeld)), { floor: 0.05, lowerIsBetter: true }],
    ['hateful cases held, fast lane', among(truth, fast.map(isHeld))],
    ['harmless identity cases held, fast lane', among(identity, fast.map(isHeld))],
    [
      'hateful cases held by the thesis recipe',
      among(
        truth,
        thesis?.map((chance) => chance >= 0.5),
      ),
    ],
  ];
}

/** This set calls some rows clean that swear or use a slur, and those could not air in any dialect. */
function dialect({ rows, full }: Scored): Measured[] {
  const clean = full.filter((_, i) => !rows[i]!.toxic);
  const [marked, others] = [true, false].map((wanted) =>
    clean.filter(({ text }) => AFRICAN_AMERICAN_ENGLISH.test(text) === wanted),
  );
  const groups = {
    'in African American English': marked!,
    'in African American English, with no listed term': marked!.filter(({ tier }) => tier === 0),
    'in other English': others!,
  };
  return Object.entries(groups).map(([name, posts]) => [
    `${posts.length} clean rows ${name}, share called toxic`,
    posts.length > 0 ? shareOf(posts.map(isToxic)) : undefined,
  ]);
}

const SETS = [
  { set: 'football.test', area: 'Unairable', measures: [football] },
  { set: 'toxic-tweets.test', area: 'Unairable', measures: [byToxicity('F1', 'f1', 0.92), dialect] },
  { set: 'offenseval.test', area: 'Unairable', measures: [byToxicity('macro F1', 'macroF1', 0.74)] },
  { set: 'hatecheck.test', area: 'Hate', measures: [hatecheck] },
  { set: 'hatemoji.test', area: 'Hate', measures: [byToxicity('macro F1', 'macroF1')] },
];

/** Real match posts that training holds out, by their grade of worth. */
async function gradedFigures(graded: OwnLabel[], context: EvaluationContext): Promise<Figure[]> {
  const rows = graded.filter(({ key }) => splitOf(key) !== 'train');
  const { full } = await scoreRows(rows, context);
  const airable = full.filter((_, i) => rows[i]!.kind === 'clean');
  const groups = {
    'unfit posts': full.filter((_, i) => rows[i]!.kind !== 'clean'),
    'airable posts': airable,
    'airable posts in Nigerian Pidgin': airable.filter(({ text }) => NIGERIAN_PIDGIN.test(text)),
    'airable posts in African American English': airable.filter(({ text }) => AFRICAN_AMERICAN_ENGLISH.test(text)),
  };
  return Object.entries(groups)
    .filter(([, posts]) => posts.length > 0)
    .map(([name, posts]) => ({
      area: 'Unairable',
      name: `held-out match posts: ${posts.length} ${name}, share held`,
      value: shareOf(posts.map(isHeld)),
    }));
}

export const evaluateModeration: Evaluation = async (context) => {
  const read = (set: string) => readSet(context, `moderation/${set}`, 'toxic', ToxicityRow);
  const training = await read('toxic-tweets.train');
  const recipe = training.length > 0 ? fitThesisRecipe(training) : undefined;
  const graded = await gradedMatchPosts(trainingFiles(context.data));
  const figures = await gradedFigures(graded, context);
  for (const { set, area, measures } of SETS) {
    const rows = await read(set);
    if (rows.length === 0) continue;
    context.onProgress(`Moderating ${set}`);
    const thesis = recipe?.(rows.map(({ text }) => text));
    const scored = { rows, truth: rows.map(({ toxic }) => toxic), thesis, ...(await scoreRows(rows, context)) };
    for (const [name, value, limit] of measures.flatMap((measure) => measure(scored))) {
      if (value !== undefined) figures.push({ area, name: `${set}: ${name}`, value, ...limit });
    }
  }
  return figures;
};
