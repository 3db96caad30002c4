import { LIKES_SETTLE_MS, type Post, timeOf } from '../../shared/post.ts';

/**
 * What the authors' track records are made of: the history that the user has given, and the posts' own likes, each
 * dated from when it could have been known. The store applies the same rule.
 */
export function withKnownLikes(history: readonly Post[], posts: readonly Post[]): Post[] {
  const newestMs = posts.reduce((most, post) => Math.max(most, timeOf(post) ?? Infinity), -Infinity);
  const known = posts.flatMap((post) => {
    const knownMs = (timeOf(post) ?? Infinity) + LIKES_SETTLE_MS;
    return post.likes !== undefined && knownMs < newestMs
      ? { ...post, createdAt: new Date(knownMs).toISOString() }
      : [];
  });
  return history.concat(known);
}
