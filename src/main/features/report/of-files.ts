import type { Match, Moment } from '../../../shared/match.ts';
import { type Post, UNDATED, authorKey, timeOf } from '../../../shared/post.ts';
import { DEFAULT_THRESHOLDS, type Scores, predictedLikes } from '../../../shared/scores.ts';
import { countFunnel, countMinutes } from '../../live/queues/funnel.ts';
import type { Entry } from '../../live/queues/match-index.ts';
import { standingUnder } from '../../live/queues/rulings.ts';
import type { Encoder } from '../../ml/encoder/encoder.ts';
import { mapBatches } from '../../ranking/batches.ts';
import { qualityHolds, relevanceHolds } from '../../ranking/holds.ts';
import { withKnownLikes } from '../../ranking/known-likes.ts';
import { scorerFor } from '../../ranking/score-posts.ts';
import { type JudgedPost, Shortlist } from '../../ranking/shortlist.ts';
import type { Models } from '../../stages/models.ts';
import { type MatchReport, POSTS_SHOWN, type TopPost, isStanding, moodsBySide } from './match-report.ts';

const STANDING = standingUnder(DEFAULT_THRESHOLDS, {
  blockedAuthors: new Set(),
  decisions: new Map(),
  rejectedGroups: new Set(),
});

/** It leaves out the explanations, which are most of a score's memory. */
function entryOf({ post, relevance, duplicateGroup }: JudgedPost, scores: Scores, key: number): Entry {
  const { lane, toxicity, hate, tier, sentiment, risks, watched, worth, engagement } = scores;
  return {
    key,
    id: post.id,
    timeMs: timeOf(post) ?? UNDATED,
    author: authorKey(post),
    hasMedia: Boolean(post.media?.length),
    holds: qualityHolds(post, scores) | relevanceHolds(relevance.score),
    side: relevance.side,
    relevanceScore: relevance.score,
    duplicateGroup,
    lane,
    toxicity,
    hate,
    tier,
    sentiment,
    risks,
    watched,
    worth,
    engagement,
  };
}

/** The report of some posts, under the default thresholds. The fast lane counts them, and the encoder sees the top. */
export async function reportOfPosts(
  posts: Post[],
  given: Match,
  models: Models,
  encoder?: Encoder,
): Promise<MatchReport> {
  const scorer = scorerFor({ models, history: withKnownLikes([], posts) });
  const shortlist = await Shortlist.of(posts, scorer, { models, encoder, match: given });
  const entries = await mapBatches(
    shortlist.posts.map(({ post }) => post),
    (batch, from) =>
      scorer.scoreBatch(batch).map((scores, at) => entryOf(shortlist.posts[from + at]!, scores, from + at)),
  );

  async function topOf(limit: number, moment?: Moment): Promise<TopPost[]> {
    const top = await shortlist.top({ by: 'best', limit, moment });
    return top.map(({ post, scores }) => ({
      post,
      sentiment: scores.sentiment,
      predictedLikes: predictedLikes(scores.engagement),
    }));
  }

  const moments = [];
  for (const moment of shortlist.moments.filter(isStanding)) {
    moments.push({ ...moment, top: await topOf(POSTS_SHOWN.moment, moment) });
  }
  return {
    match: shortlist.match,
    isSample: posts.some(({ network }) => network === 'sample'),
    moments,
    top: await topOf(POSTS_SHOWN.match),
    minutes: countMinutes(entries, shortlist.match.kickoff),
    funnel: countFunnel(entries, STANDING),
    moods: moodsBySide(entries),
  };
}
