import type { Post } from '../../shared/post.ts';
import { age } from '../text/format.ts';

/** A glimpse, to choose a match by. The desk shows a post whole before it can be approved. */
export function BestPost({ post, nowMs }: { post: Post | undefined; nowMs: number }) {
  if (!post) return <p className="best-post note">No post to offer yet.</p>;
  const { text, author = {}, createdAt } = post;
  return (
    <figure className="best-post">
      <blockquote dir="auto">{text}</blockquote>
      <figcaption className="row note">
        <bdi className="clip">{author.name || (author.handle ? `@${author.handle}` : 'Unknown author')}</bdi>
        {createdAt && <time className="figure push">{age(nowMs - Date.parse(createdAt))} ago</time>}
      </figcaption>
    </figure>
  );
}
