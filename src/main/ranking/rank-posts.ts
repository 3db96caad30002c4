import type { OrderName } from '../../shared/contract/ranking.ts';
import type { Match, Moment } from '../../shared/match.ts';
import { type Merits, meritOf } from '../../shared/merit.ts';
import type { Post } from '../../shared/post.ts';
import type { RankedPost } from '../../shared/scored-post.ts';
import { InputError } from '../base/errors.ts';
import { mapPaced } from '../base/pacing.ts';
import { isRepost } from '../stages/quality/quality.ts';
import { type ScoreOptions, startEmbedding, scorerFor, toScoredPost } from './score-posts.ts';
import type { Scorer } from './scorer.ts';
import { Shortlist, fastMerits } from './shortlist.ts';
import { type Span, resolveSpan } from './span.ts';

/** Enough for the search's first round, with some to spare for the posts that turn out to be held. */
const EMBEDDED_AHEAD = 400;

export interface RankOptions extends ScoreOptions, Span {
  match: Match;
  by: OrderName;
  top: number;
  moment?: string;
  exhaustive?: boolean;
}

/** The best posts that are not held, for a match, a moment or a span. */
export async function rankPosts(posts: readonly Post[], options: RankOptions): Promise<RankedPost[]> {
  const scorer = scorerFor(options);
  const estimates = new Map<Post, Merits>();
  const estimate = (post: Post) => estimates.get(post) ?? fastMerits(scorer, post);
  if ((options.moment ?? options.from ?? options.to) === undefined) {
    await mapPaced(posts, (post) => isRepost(post) || estimates.set(post, estimate(post)));
    embedLikelyHead(estimates, scorer, options);
  }
  const shortlist = await Shortlist.of(posts, scorer, options, estimate);
  const { match, moments } = shortlist;
  const top = await shortlist.top({
    by: options.by,
    limit: options.top,
    covers: resolveSpan(options, match, moments),
    moment: options.moment === undefined ? undefined : findMoment(options.moment, moments),
    exhaustive: options.exhaustive,
  });
  return top.map(({ post, scores, relevance, similar, adjustments }, index) => ({
    rank: index + 1,
    ...toScoredPost(post, scores, 0, relevance),
    similar,
    adjustments,
  }));
}

/** Sets the encoder to work on the best estimates, so that it is not idle while relevance is judged. */
function embedLikelyHead(estimates: Map<Post, Merits>, scorer: Scorer, options: RankOptions) {
  const valueOf = (merits: Merits) => (options.by === 'likes' ? merits.engagement : meritOf(merits));
  const least = Float64Array.from(estimates.values(), valueOf).sort().at(-EMBEDDED_AHEAD) ?? -Infinity;
  const head = estimates.entries().filter(([, merits]) => valueOf(merits) > least);
  // Whatever fails here fails again, and is reported, when it is needed.
  void startEmbedding(head.map(([post]) => post).toArray(), scorer, options);
}

function findMoment(id: string, moments: Moment[]): Moment {
  const found = moments.find((moment) => moment.id === id);
  if (found) return found;
  throw new InputError(`moment: there is no "${id}". This match has ${moments.map((m) => m.id).join(', ') || 'none'}.`);
}
