import type { Match } from '../../../shared/match.ts';
import { type Post, UNDATED, authorKey, timeOf } from '../../../shared/post.ts';
import { DEFAULT_THRESHOLDS, type Scores, predictedLikes } from '../../../shared/scores.ts';
import { momentFitter } from '../../football/moments/moment-fit.ts';
import { countFunnel, countMinutes } from '../../live/queues/funnel.ts';
import type { Entry } from '../../live/queues/match-index.ts';
import { standingUnder } from '../../live/queues/rulings.ts';
import type { Encoder } from '../../ml/encoder/encoder.ts';
import { qualityHolds, relevanceHolds } from '../../ranking/holds.ts';
import { byEngagement, pickTop } from '../../ranking/pick-top.ts';
import { Scorer } from '../../ranking/scorer.ts';
import { watchPosts } from '../../ranking/watch-posts.ts';
import type { Models } from '../../stages/models.ts';
import { type MatchReport, POSTS_SHOWN, type TopPost, isStanding, moodsBySide } from './match-report.ts';

type Scored = Entry & Scores & { post: Post };

const STANDING = standingUnder(DEFAULT_THRESHOLDS, { blockedAuthors: new Set(), decisionsIn: () => new Map() }, 0);

/** The report of some posts, under the default thresholds. The fast lane counts them, and the encoder sees those shown. */
export async function reportOfPosts(
  posts: Post[],
  given: Match,
  models: Models,
  encoder?: Encoder,
): Promise<MatchReport> {
  const { match, watched, moments } = await watchPosts(posts, given);
  const scorer = new Scorer({ models });
  const entries = watched.map(({ post, relevance }, key): Scored => ({
    post,
    key,
    id: post.id,
    timeMs: timeOf(post) ?? UNDATED,
    author: authorKey(post),
    hasMedia: Boolean(post.media?.length),
    holds: qualityHolds(post) | relevanceHolds(relevance.score),
    side: relevance.side,
    copyGroup: key,
    reaction: 0,
    isOutdated: false,
    ...scorer.score(post),
  }));

  /** Earlier pools come first. The encoder may hold a post or move it, so the picks are made again until it has seen them. */
  async function topOf(limit: number, ...pools: Scored[][]): Promise<TopPost[]> {
    for (;;) {
      const ranked = pools.flatMap((pool) => pool.filter((entry) => !STANDING.holdsOf(entry)).toSorted(byEngagement));
      const head = pickTop(ranked, 4 * limit, ({ post }) => post.text).map(({ item }) => item);
      const top = head.slice(0, limit);
      if (!encoder || top.every(({ lane }) => lane === 'full')) {
        return top.map(({ post, engagement, sentiment }) => ({
          post,
          sentiment,
          predictedLikes: predictedLikes(engagement),
        }));
      }
      const due = head.filter(({ lane }) => lane === 'fast');
      const scores = await scorer.scoreBest(
        due.map(({ post }) => post),
        encoder,
      );
      due.forEach((entry, index) => Object.assign(entry, scores[index]));
    }
  }

  const passing = entries.filter(({ holds }) => holds === 0);
  const withTops = [];
  for (const moment of moments.filter(isStanding)) {
    const fitOf = momentFitter(match, moment, moments);
    const { reaction = [], restatement = [] } = Object.groupBy(passing, ({ post }) => fitOf(post) ?? 'neither');
    withTops.push({ ...moment, top: await topOf(POSTS_SHOWN.moment, reaction, restatement) });
  }
  return {
    match,
    isSample: posts.some(({ network }) => network === 'sample'),
    moments: withTops,
    top: await topOf(POSTS_SHOWN.match, passing),
    minutes: countMinutes(entries, match.kickoff),
    funnel: countFunnel(entries, STANDING),
    moods: moodsBySide(entries),
  };
}
