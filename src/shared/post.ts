import { z } from 'zod';
import { HOUR_MS } from './durations.ts';
import { Network } from './networks.ts';

const count = z.number().nonnegative().optional();

export const Author = z.object({
  id: z.string().optional(),
  /** Without the leading @. */
  handle: z.string().optional(),
  name: z.string().optional(),
  /** Empty when the author has none; absent when the source does not say. */
  bio: z.string().optional(),
  followers: count,
  following: count,
  lists: count,
  posts: count,
  verified: z.boolean().optional(),
  defaultProfile: z.boolean().optional(),
  defaultPicture: z.boolean().optional(),
  avatarUrl: z.string().optional(),
  createdAt: z.string().optional(),
});
export type Author = z.infer<typeof Author>;

export const Media = z.object({
  kind: z.enum(['photo', 'video', 'gif', 'unknown']),
  /** A still picture: the photo itself, or a video's preview. */
  url: z.string().optional(),
  alt: z.string().optional(),
});
export type Media = z.infer<typeof Media>;

/** A post from any file or network. A field that the source lacks is absent, never zero. */
export const Post = z.object({
  id: z.string().min(1),
  text: z.string(),
  /** ISO 8601 in UTC with milliseconds, so that times sort as text. */
  createdAt: z.string().optional(),
  network: Network.optional(),
  lang: z.string().optional(),
  author: Author.optional(),
  media: z.array(Media).optional(),
  likes: count,
  reposts: count,
  replies: count,
  /** The source says that `text` is cut short. */
  truncated: z.boolean().optional(),
  /** Some of `text` stands for pictures that only its own network can draw. */
  hasEmotes: z.boolean().optional(),
  isRepost: z.boolean().optional(),
  isReply: z.boolean().optional(),
  /** Marked by its author or network as unfit to show without a warning. */
  sensitive: z.boolean().optional(),
  /** Written where only one match is talked of, as in a thread or a chat. A reader or a source of those sets it. */
  dedicated: z.boolean().optional(),
  quoted: z.object({ id: z.string().optional(), text: z.string().optional(), author: Author.optional() }).optional(),
  /** The ids of earlier versions, on networks where an edit gets a new id. */
  replaces: z.array(z.string()).optional(),
});
export type Post = z.infer<typeof Post>;

/** What identifies an author across posts: the id, else the handle, else the name. */
export function authorKey({ author }: Pick<Post, 'author'>): string | undefined {
  if (author?.id) return author.id;
  if (author?.handle) return `@${author.handle.toLowerCase()}`;
  return author?.name ? `name:${author.name}` : undefined;
}

export const asDedicated = (posts: Post[], isDedicated: boolean | undefined): Post[] =>
  isDedicated ? posts.map((post) => ({ ...post, dedicated: true })) : posts;

/** The ids of the versions that these posts' edits have replaced. */
export const supersededIds = (posts: readonly Post[]) =>
  posts.flatMap((post) => post.replaces?.filter((id) => id !== post.id) ?? []);

/** Milliseconds since 1970, if the post has a time. */
export const timeOf = (post: Pick<Post, 'createdAt'>) => (post.createdAt ? Date.parse(post.createdAt) : undefined);

/** Stands for the time of a post that has none, so that it sorts last. */
export const UNDATED = Number.MAX_SAFE_INTEGER;

/** A post is this old before its likes are taken as its result. No prediction made sooner could have known them. */
export const LIKES_SETTLE_MS = 6 * HOUR_MS;

/** Row numbers and the like name a post only within its own file, so two posts may well share one. */
export const hasLocalId = ({ id }: Post) => id.length < 10;
