import type { Match, Moment, Relevance } from '../../shared/match.ts';
import { type Post, authorKey, timeOf } from '../../shared/post.ts';
import type { RankedPost } from '../../shared/scored-post.ts';
import { DEFAULT_THRESHOLDS, type Scores } from '../../shared/scores.ts';
import { InputError } from '../base/errors.ts';
import { mapPaced } from '../base/pacing.ts';
import { momentFitter } from '../football/moments/moment-fit.ts';
import { CopyFolder } from '../stages/quality/copy-folder.ts';
import { isRepost } from '../stages/quality/quality.ts';
import { qualityHolds, relevanceHolds, thresholdHolds } from './holds.ts';
import { type Rankable, byEngagement, pickTop } from './pick-top.ts';
import { type ScoreOptions, startEmbedding, scorerFor, toScoredPost } from './score-posts.ts';
import type { Scorer } from './scorer.ts';
import { type Span, resolveSpan } from './span.ts';
import { watchPosts } from './watch-posts.ts';

const POSTS_A_ROUND = 128;
/** Relevance judges about this many posts in the time that the encoder takes for one. */
const POSTS_JUDGED_AN_EMBEDDING = 60;
const MOST_EMBEDDED_AHEAD = 1000;
/** The full lane stops once the next post would need a surprise of this many deviations to make the top. */
const SURPRISE = 3;

export interface RankOptions extends ScoreOptions, Span {
  match: Match;
  top: number;
  moment?: string;
  exhaustive?: boolean;
}

interface Candidate extends Rankable {
  post: Post;
  relevance: Relevance;
  /** Once the best lane has seen it. Until then `engagement` is the fast lane's. */
  scores?: Scores;
}

/** The best posts that are not held. The fast lane orders them all, and the encoder sees only the head. */
export async function rankPosts(posts: readonly Post[], options: RankOptions): Promise<RankedPost[]> {
  const scorer = scorerFor(options);
  const estimates = new Map<Post, number>();
  const estimate = (post: Post) => scorer.models.engagement.predict(post, scorer.recordOf(post)).engagement;
  if ((options.moment ?? options.from ?? options.to) === undefined) {
    await mapPaced(posts, (post) => isRepost(post) || estimates.set(post, estimate(post)));
    embedLikelyHead(estimates, scorer, options);
  }
  const pools: Candidate[][] = [];
  for (const pool of await candidatePools(posts, options)) {
    const candidates = await mapPaced(pool, ({ post, relevance }) => {
      const engagement = estimates.get(post) ?? estimate(post);
      return { id: post.id, author: authorKey(post), engagement, post, relevance };
    });
    pools.push(candidates.sort(byEngagement));
  }
  let picks: Candidate[] = [];
  for (const pool of pools) {
    if (picks.length < options.top) picks = await fillFrom(pool, picks, scorer, options);
  }
  picks.sort(byEngagement);
  const similar = await countCopies(picks, pools.flat(), scorer, options);
  return picks.map(({ post, scores, relevance }, index) => ({
    rank: index + 1,
    ...toScoredPost(post, scores!, 0, relevance),
    similar: similar[index]!,
  }));
}

/** Sets the encoder to work on the best estimates, so that it is not idle while relevance is judged. */
function embedLikelyHead(estimates: Map<Post, number>, scorer: Scorer, options: RankOptions) {
  const count = Math.min(MOST_EMBEDDED_AHEAD, Math.floor(estimates.size / POSTS_JUDGED_AN_EMBEDDING));
  const least =
    Float64Array.from(estimates.values())
      .sort()
      .at(-count - 1) ?? 0;
  const head = estimates.entries().filter(([post, engagement]) => engagement > least && !qualityHolds(post));
  // Whatever fails here fails again, and is reported, when it is needed.
  void startEmbedding(head.map(([post]) => post).toArray(), scorer, options);
}

/** The posts in scope, as pools in order of preference: a moment takes reactions before restated scores. */
async function candidatePools(posts: readonly Post[], options: RankOptions) {
  const { match, watched, moments } = await watchPosts(posts, options.match);
  const covers = resolveSpan(options, match, moments);
  const replaced = new Set(posts.flatMap((post) => post.replaces?.filter((id) => id !== post.id) ?? []));
  const inScope = watched.filter(
    ({ post, relevance }) =>
      !relevanceHolds(relevance.score) && !isRepost(post) && covers(timeOf(post)) && !replaced.has(post.id),
  );
  if (options.moment === undefined) return [inScope];
  const fitOf = momentFitter(match, findMoment(options.moment, moments), moments);
  const { reaction = [], restatement = [] } = Object.groupBy(inScope, ({ post }) => fitOf(post) ?? 'neither');
  return [reaction, restatement];
}

function findMoment(id: string, moments: Moment[]): Moment {
  const found = moments.find((moment) => moment.id === id);
  if (found) return found;
  throw new InputError(`moment: there is no "${id}". This match has ${moments.map((m) => m.id).join(', ') || 'none'}.`);
}

/** Adds the best of a pool, which is in the fast lane's order, to the posts already picked. */
async function fillFrom(pool: Candidate[], picked: Candidate[], scorer: Scorer, options: RankOptions) {
  const { top, exhaustive, thresholds = DEFAULT_THRESHOLDS } = options;
  const encoder = await options.encoder;
  const passed: Candidate[] = [];
  const gains: number[] = [];
  const pick = () =>
    pickTop([...picked, ...passed.toSorted(byEngagement)], top, ({ post }) => post.text).map(({ item }) => item);

  for (let next = 0; next < pool.length;) {
    // Rounds grow, so that a deep search is not sorted afresh hundreds of times.
    const size = Math.min(Math.max(POSTS_A_ROUND, next >> 2), 2048);
    const round = pool.slice(next, (next += size)).filter(({ post }) => exhaustive || !isHeldByRules(post));
    const scores = await scorer.scoreBest(
      round.map(({ post }) => post),
      encoder,
    );
    for (const [index, candidate] of round.entries()) {
      candidate.scores = scores[index]!;
      gains.push(candidate.scores.engagement - candidate.engagement);
      candidate.engagement = candidate.scores.engagement;
      if (!(qualityHolds(candidate.post) | thresholdHolds(candidate.scores, thresholds))) passed.push(candidate);
    }
    if (exhaustive || next >= pool.length || picked.length + passed.length < top) continue;
    const last = pick()[top - 1];
    if (last && pool[next]!.engagement + likelyBound(gains) < last.engagement) break;
  }
  return pick();

  function isHeldByRules(post: Post) {
    return qualityHolds(post) !== 0 || scorer.terms.check(post).tier > thresholds.tier;
  }
}

/** The most that the full lane is likely to add to a fast score, from what it has added so far. */
function likelyBound(gains: number[]): number {
  const mean = gains.reduce((sum, gain) => sum + gain, 0) / gains.length;
  const variance = gains.reduce((sum, gain) => sum + (gain - mean) ** 2, 0) / gains.length;
  return mean + SURPRISE * Math.sqrt(variance);
}

async function countCopies(picks: Candidate[], all: Candidate[], scorer: Scorer, options: RankOptions) {
  const { thresholds = DEFAULT_THRESHOLDS } = options;
  const folder = new CopyFolder();
  const pickOfGroup = new Map(picks.map(({ post }, index) => [folder.add(post.text), index]));
  const counts = picks.map(() => 0);
  const picked = new Set(picks);
  await mapPaced(all, (candidate) => {
    const { post, scores } = candidate;
    const index = picked.has(candidate) ? undefined : pickOfGroup.get(folder.add(post.text));
    if (index === undefined || qualityHolds(post) || thresholdHolds(scores ?? scorer.score(post), thresholds)) return;
    counts[index]!++;
  });
  return counts;
}
