import type { Post } from '../../../../shared/post.ts';
import { blueskyPost, isLabelled } from '../../../posts/formats/bluesky.ts';
import { type Fields, attempt, dig, fields, string } from '../../../posts/values.ts';
import type { PostStore } from '../../../storage/post-store.ts';
import type { Lookup } from '../follow-ups.ts';
import type { Inlet } from '../inlet.ts';
import { APP_VIEW_BATCH, type AppView, POST_URI } from './app-view.ts';

function lostQuote(view: Fields): string | [] {
  const { notFound, uri } = fields(dig(view, 'embed', 'record', 'record') ?? dig(view, 'embed', 'record'));
  return (notFound === true && string(uri)) || [];
}

/** Labels and takedowns never come down Jetstream, so posts that may air are looked up as well. */
export const blueskyLookup = (appView: AppView, inlet: Inlet, posts: PostStore): Lookup => ({
  batch: APP_VIEW_BATCH,
  knows: (id) => POST_URI.test(id),

  async fetch(asked, _detail, signal) {
    const views = await appView.posts(
      asked.map(({ id }) => id),
      signal,
    );
    const present = asked.flatMap(({ id }): Post | [] => {
      const [view, stored] = [views.get(id), posts.byId(id)?.post];
      if (!view || !stored) return [];
      const post = attempt(
        () => blueskyPost(view),
        () => {},
      );
      if (!post || post.sensitive) return [];
      // A post's view has no bio or followers, and may not show an edit that Jetstream has reported.
      const { handle, name, avatarUrl } = post.author ?? {};
      return { ...post, text: stored.text, author: { ...stored.author, ...post.author, handle, name, avatarUrl } };
    });
    // Erasing is for good, so a view that merely cannot be read is no delete.
    const gone = asked.map(({ id }) => id).filter((id) => !views.has(id) || isLabelled(views.get(id)!));
    inlet.erase([...gone, ...[...views.values()].flatMap(lostQuote)]);
    return present;
  },
});
