import type { Handlers } from '../../../shared/contract/operation.ts';
import type { FilterOptions, rankingContract } from '../../../shared/contract/ranking.ts';
import { asDedicated, type Post } from '../../../shared/post.ts';
import { parseMatch } from '../../football/matches/resolve-match.ts';
import type { Services } from '../../live/services.ts';
import { postsIn } from '../../posts/request-posts.ts';
import { thresholdsFrom } from '../../ranking/holds.ts';
import { withKnownLikes } from '../../ranking/known-likes.ts';
import { rankPosts } from '../../ranking/rank-posts.ts';
import { scorePosts } from '../../ranking/score-posts.ts';

/** These work on the request alone, as the command line does on its files. */
export function rankingHandlers({ engine }: Services): Handlers<typeof rankingContract> {
  async function optionsOf(request: FilterOptions & { history: unknown[] }, posts: Post[]) {
    const history = withKnownLikes(await postsIn('history', request.history), posts);
    const encoder = await engine.encoder();
    return { history, encoder, models: engine.scorer.models, thresholds: thresholdsFrom(request) };
  }

  return {
    async score(request) {
      const match = request.match === undefined ? undefined : parseMatch(request.match);
      const posts = asDedicated(await postsIn('posts', request.posts), request.dedicated);
      return { posts: await scorePosts(posts, { ...(await optionsOf(request, posts)), match }) };
    },

    async rank(request) {
      const match = parseMatch(request.match);
      const posts = asDedicated(await postsIn('posts', request.posts), request.dedicated);
      return { posts: await rankPosts(posts, { ...request, ...(await optionsOf(request, posts)), match }) };
    },
  };
}
