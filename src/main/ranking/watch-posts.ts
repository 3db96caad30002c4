import type { Match } from '../../shared/match.ts';
import { type Post, UNDATED, hasLocalId, timeOf } from '../../shared/post.ts';
import { mapPaced } from '../base/pacing.ts';
import { MatchWatcher } from '../football/match-watcher.ts';
import { guessKickoff } from '../football/matches/guess-kickoff.ts';
import { mergeMoments } from '../football/moments/merge-moments.ts';
import { compareIds } from './order.ts';

/** Plays a collection of posts through the match in time order, as if live. A repeated post is seen once. */
export async function watchPosts(posts: readonly Post[], given: Match) {
  const timed = distinct(posts)
    .map((post) => ({ post, timeMs: timeOf(post) ?? UNDATED }))
    .toSorted((a, b) => a.timeMs - b.timeMs || compareIds(a.post.id, b.post.id));
  const match = { ...given, kickoff: given.kickoff ?? (await guessKickoff(timed.map(({ post }) => post))) };
  const watcher = new MatchWatcher(match);
  const watched = await mapPaced(timed, ({ post }) => ({ post, relevance: watcher.observe(post) }));
  return { match, watched, moments: mergeMoments(match, watcher.moments) };
}

export const identityOf = (post: Post) => (hasLocalId(post) ? `${post.id} ${post.text}` : post.id);

function distinct(posts: readonly Post[]): Post[] {
  const seen = new Set<string>();
  return posts.filter((post) => seen.size < seen.add(identityOf(post)).size);
}
