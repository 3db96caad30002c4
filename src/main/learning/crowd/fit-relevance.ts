import { MatchWatcher } from '../../football/match-watcher.ts';
import { SIGNS } from '../../football/relevance/features.ts';
import type { Features } from '../../football/weights.ts';
import type { LabelledStream } from './labelled-streams.ts';
import { type Example, fitLogistic } from './logistic.ts';

const ROUNDS = 3;
const PENALTY = 10;
/** Every weight starts at 1 for or against, and stays near that where the labels say little. */
const PRIORS = new Map([...SIGNS].map(([feature, sign]) => [feature, { mean: sign, sign, penalty: PENALTY }]));

export interface Judged extends Example {
  /** The match's file, and the post's. */
  file: string;
  from?: string;
}

/** The features of each labelled post. They depend on the weights, which choose the posts that terms are learnt from. */
export function judge(streams: LabelledStream[], relevance: Features): Judged[] {
  return streams.flatMap(({ file, match, posts, labels }) => {
    const watcher = new MatchWatcher(match, { relevance });
    return posts.flatMap((post) => {
      const { answers } = watcher.weigh(post);
      const label = labels.get(post.id);
      const open = answers.filter(({ isSettled }) => !isSettled);
      if (!label || open.length === 0 || answers.some(({ isSettled, total }) => isSettled && total < 0)) return [];
      const { from, isRelevant: isYes } = label;
      return { file, from, isYes, weight: 1, questions: open.map(({ features }) => features) };
    });
  });
}

export const fitJudged = (examples: Judged[]): Features => fitLogistic(examples, PRIORS);

export function fitRelevance(streams: LabelledStream[]): Features {
  let weights: Features = SIGNS;
  for (let round = 0; round < ROUNDS; round++) weights = fitJudged(judge(streams, weights));
  return weights;
}
