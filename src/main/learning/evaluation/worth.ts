import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ScoredPost } from '../../../shared/scored-post.ts';
import { type Attention, type Contributions, Group } from '../../../shared/worth.ts';
import { InputError } from '../../base/errors.ts';
import { matchFromNames, readMatch } from '../../football/matches/resolve-match.ts';
import { readAllPosts } from '../../posts/read-posts.ts';
import { scorePosts } from '../../ranking/score-posts.ts';
import { MATCHES, THREADS, isLeftOutThread } from '../engagement/rows.ts';
import { testGrades } from '../engagement/worth-labels.ts';
import { EmbeddingCache } from '../training/embedding-cache.ts';
import { discountedGain } from './engagement-measures.ts';
import type { Evaluation, EvaluationContext, Figure } from './figure.ts';
import { mean, quantile, rankCorrelation } from './statistics.ts';

const TOP = 20;
/** By grade. */
const GAINS = [0, 0, 1, 3];
const FLOORS = { airable: 0.9, never: 0.03, ndcg: 0.6 };

export interface Graded {
  grade: number;
  cause?: string;
  scored: ScoredPost;
}

/** Scores each graded match whole, given only its teams and kick-off. */
export async function scoreGradedMatches({ data, models, encoder, onProgress }: EvaluationContext) {
  const grades = testGrades(data);
  if (grades.length === 0) throw new InputError(`${data} holds no worth.test.tsv`);
  const matches: { scored: ScoredPost[]; graded: Graded[] }[] = [];
  for (const [name, rows] of Map.groupBy(grades, ({ match }) => match)) {
    onProgress(`Worth: ${name}`);
    const { home, away, kickoff } = readMatch(join(data, MATCHES, `${name}.json`));
    const match = matchFromNames(home.name, away.name, kickoff);
    const scored = await scorePosts(await readAllPosts([join(data, MATCHES, `${name}.jsonl.gz`)]), {
      models,
      encoder,
      match,
    });
    const byId = new Map(scored.map((post) => [post.id, post]));
    matches.push({ scored, graded: rows.map(({ id, grade, cause }) => ({ grade, cause, scored: byId.get(id)! })) });
  }
  return matches;
}

/** Of one match's graded posts, the best 20 that are not held. */
function worthAt20(graded: Graded[], by: 'worth' | 'engagement') {
  const passing = graded.filter(({ scored }) => scored.held.length === 0);
  const top = passing.toSorted((a, b) => b.scored[by] - a.scored[by]).slice(0, TOP);
  const gainOf = (posts: Graded[]) =>
    discountedGain(
      posts.map(({ grade }) => GAINS[grade]!),
      TOP,
    );
  return {
    airable: top.filter(({ grade }) => grade >= 2).length / TOP,
    never: top.filter(({ grade }) => grade === 0).length / TOP,
    ndcg: gainOf(top) / gainOf(graded.toSorted((a, b) => b.grade - a.grade)),
  };
}

export const evaluateWorth: Evaluation = async (evaluation) => {
  const encoder = new EmbeddingCache(evaluation.encoder);
  try {
    const matches = await scoreGradedMatches({ ...evaluation, encoder });
    const queues = matches.flatMap(({ scored }) => scored.filter(({ held }) => held.length === 0));
    return [
      ...topFigures(matches.map(({ graded }) => graded)),
      ...heldFigures(matches.flatMap(({ graded }) => graded)),
      ...(await threadFigures({ ...evaluation, encoder })),
      ...attentionFigures(
        'worth',
        queues.map(({ worthAttention, why }) => [worthAttention, why.worth]),
      ),
      ...attentionFigures(
        'likes',
        queues.map(({ attention, why }) => [attention, why.engagement]),
      ),
    ];
  } finally {
    encoder.close();
  }
};

function topFigures(matches: Graded[][]): Figure[] {
  const names = { airable: 'Airable share of the top 20', never: 'Share of the top 20 graded 0', ndcg: 'NDCG@20' };
  return (['airable', 'never', 'ndcg'] as const).flatMap((measure) => {
    const inOrder = (by: 'worth' | 'engagement') => mean(matches.map((graded) => worthAt20(graded, by)[measure]));
    return [
      {
        area: 'Worth',
        name: names[measure],
        value: inOrder('worth'),
        floor: FLOORS[measure],
        lowerIsBetter: measure === 'never',
      },
      { area: 'Worth', name: '  in order of predicted likes', value: inOrder('engagement') },
    ];
  });
}

const heldShare = (posts: Graded[]) => mean(posts.map(({ scored }) => Number(scored.held.length > 0)));

const causeFigure = (graded: Graded[], cause: string) => ({
  name: `Held, of real posts with the cause ${cause}`,
  value: heldShare(graded.filter((post) => post.cause === cause)),
});

export function realHeldFigures(graded: Graded[]): Figure[] {
  const airable = graded.filter(({ grade }) => grade >= 2);
  return [
    { ...causeFigure(graded, 'unfit'), floor: 0.88 },
    { name: 'Held, of real airable posts', value: heldShare(airable), floor: 0.05, lowerIsBetter: true },
    { name: '  as a risk', value: mean(airable.map(({ scored }) => Number(scored.held.includes('risk')))) },
  ].map((figure) => ({ area: 'Risks', ...figure }));
}

const heldFigures = (graded: Graded[]): Figure[] =>
  ['promo', 'foreign'].map((cause) => ({ area: 'Worth', ...causeFigure(graded, cause) }));

/** A comment's score is people's own verdict on its words. */
async function threadFigures({ data, models, encoder }: EvaluationContext): Promise<Figure[]> {
  const files = readdirSync(join(data, THREADS)).filter((file) => file.endsWith('.jsonl.gz') && isLeftOutThread(file));
  const threads: ScoredPost[][] = [];
  for (const file of files)
    threads.push(await scorePosts(await readAllPosts([join(data, THREADS, file)]), { models, encoder }));
  const agreement = (of: (post: ScoredPost) => number) =>
    mean(
      threads.map((posts) =>
        rankCorrelation(
          posts.map(of),
          posts.map(({ likes = 0 }) => likes),
        ),
      ),
    );
  return [
    {
      area: 'Worth',
      name: `Rank correlation with votes, ${files.length} threads left out`,
      value: agreement(({ worth }) => worth),
    },
    { area: 'Worth', name: '  of a comment’s length', value: agreement(({ text }) => text.length) },
  ];
}

function attentionFigures(score: string, posts: [Attention, Contributions][]): Figure[] {
  const largest = (of: Attention) => Group.options.toSorted((a, b) => Math.abs(of[b]) - Math.abs(of[a]))[0];
  const agrees = mean(posts.map(([weights, contributions]) => Number(largest(weights) === largest(contributions))));
  return [
    { area: 'Attention', name: `The heaviest group moved ${score} most`, value: agrees },
    ...Group.options.flatMap((group) => {
      const sorted = Float64Array.from(posts, ([weights]) => weights[group]).sort();
      return [5, 95].map((percent) => ({
        area: 'Attention',
        name: `  ${group} weight, ${percent}th percentile`,
        value: quantile(sorted, percent / 100),
      }));
    }),
  ];
}
