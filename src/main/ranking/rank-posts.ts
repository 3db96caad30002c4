import type { OrderName } from '../../shared/contract/ranking.ts';
import type { Match, Moment } from '../../shared/match.ts';
import type { Post } from '../../shared/post.ts';
import type { RankedPost } from '../../shared/scored-post.ts';
import { InputError } from '../base/errors.ts';
import { type ScoreOptions, scorerFor, toScoredPost } from './score-posts.ts';
import { Shortlist } from './shortlist.ts';
import { type Span, resolveSpan } from './span.ts';

export interface RankOptions extends ScoreOptions, Span {
  match: Match;
  by: OrderName;
  top: number;
  moment?: string;
  exhaustive?: boolean;
}

/** The best posts that are not held, for a match, a moment or a span. */
export async function rankPosts(posts: readonly Post[], options: RankOptions): Promise<RankedPost[]> {
  const shortlist = await Shortlist.of(posts, scorerFor(options), options);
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

function findMoment(id: string, moments: Moment[]): Moment {
  const found = moments.find((moment) => moment.id === id);
  if (found) return found;
  throw new InputError(`moment: there is no "${id}". This match has ${moments.map((m) => m.id).join(', ') || 'none'}.`);
}
