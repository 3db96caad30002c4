import type { Post } from '../../../shared/post.ts';
import { SLUR_TIER, type Scores } from '../../../shared/scores.ts';
import type { Background } from '../../base/background.ts';
import type { Scorer } from '../../ranking/scorer.ts';
import { unpackExplanation } from '../../storage/explanation.ts';

/** The scores of a post on which a stage threw. No threshold lets it pass. */
const UNCHECKED: Scores = {
  toxicity: 1,
  hate: 1,
  tier: SLUR_TIER,
  sentiment: 0,
  risks: [],
  worth: 0,
  engagement: 0,
  ...unpackExplanation(),
  attention: { text: 1 / 3, categorical: 1 / 3, numerical: 1 / 3 },
  lane: 'fast',
};

/** On the fast lane. It throws unless every score is a number. */
export function checkedScores(scorer: Scorer, posts: readonly Post[]): Scores[] {
  const batch = scorer.scoreBatch(posts);
  for (const { toxicity, hate, sentiment, worth, engagement } of batch) {
    if (!Number.isFinite(toxicity + hate + sentiment + worth + engagement)) throw new Error('a score is not a number');
  }
  return batch;
}

/** A batch that fails is scored post by post, so that only the post at fault is held. */
export function scoreOrHold(scorer: Scorer, posts: readonly Post[], background: Background): Scores[] {
  try {
    return checkedScores(scorer, posts);
  } catch (error) {
    if (posts.length > 1) return posts.flatMap((post) => scoreOrHold(scorer, [post], background));
    background.report('A post was held unchecked', error);
    return [UNCHECKED];
  }
}
