import type { Author, Post } from '../../../shared/post.ts';
import { finishPost } from '../finish-post.ts';
import { optionalTime, postTime } from '../times.ts';
import { count, defined, fields, filled, flag, id, isFields, list, requiredText, string } from '../values.ts';
import { unescaped, type Fields } from '../values.ts';
import { mayHaveMedia, xMedia } from './x-media.ts';
import { earlierVersions } from './x-v1.ts';

/** The users, media and quoted posts that a page lists beside its posts. */
export type Includes = Record<'users' | 'media' | 'posts', Map<unknown, Fields>>;

const indexed = (items: unknown, key: string) =>
  new Map<unknown, Fields>(list(items).map((item) => [id(fields(item)[key]), fields(item)]));

export function xV2Includes(value: unknown): Includes {
  const { users, media, tweets, posts } = fields(value);
  return { users: indexed(users, 'id'), media: indexed(media, 'media_key'), posts: indexed(tweets ?? posts, 'id') };
}

const V2_KEYS = new Set(
  `id text created_at lang author author_id attachments entities geo source conversation_id in_reply_to_user_id
   possibly_sensitive reply_settings context_annotations edit_controls note_tweet note_post withheld`.split(/\s+/),
);

export function isXV2Post(record: Fields) {
  if (isFields(record.public_metrics) && 'text' in record) return true;
  const history = record.edit_history_tweet_ids ?? record.edit_history_post_ids;
  if (Array.isArray(history ?? record.referenced_tweets ?? record.referenced_posts)) return true;
  // With few fields asked for, only the lack of any other tool's fields tells.
  const hasOwnAuthor = record.author === undefined || 'username' in fields(record.author);
  const hasDetail = record.created_at || record.author_id || record.note_tweet || record.note_post;
  return (
    !!hasDetail &&
    hasOwnAuthor &&
    /^\d+$/.test(id(record.id) ?? '') &&
    Object.keys(record).every((key) => V2_KEYS.has(key))
  );
}

const userOf = (post: Fields, includes?: Includes) => fields(post.author ?? includes?.users.get(id(post.author_id)));

function authorOf(post: Fields, includes?: Includes): Author | undefined {
  const user = userOf(post, includes);
  const metrics = fields(user.public_metrics);
  const avatarUrl = filled(user.profile_image_url);
  return defined({
    id: id(post.author_id) ?? id(user.id),
    handle: filled(user.username ?? post.username),
    name: filled(user.name),
    bio: string(user.description),
    followers: count(metrics.followers_count),
    following: count(metrics.following_count),
    lists: count(metrics.listed_count),
    posts: count(metrics.tweet_count ?? metrics.post_count),
    verified: flag(user.verified),
    defaultPicture: avatarUrl?.includes('/default_profile'),
    avatarUrl,
    createdAt: optionalTime(user.created_at),
  });
}

const textOf = (post: Fields) => fields(post.note_tweet ?? post.note_post).text ?? post.text;

function mediaOf(post: Fields, text: string, includes?: Includes) {
  const { media, media_keys } = fields(post.attachments);
  const inline = list(media);
  if (Array.isArray(media_keys)) {
    return media_keys.map((key, index) =>
      xMedia({ media_key: key, ...fields(inline[index] ?? includes?.media.get(key)) }),
    );
  }
  if (inline.length > 0) return inline.map(xMedia);
  // Attachments come only when asked for, but the text's links tell too.
  const links = fields(post.entities).urls;
  const linked = list(links).filter((link) =>
    /\/status\/\d+\/(?:photo|video)\/\d$/.test(string(fields(link).expanded_url) ?? ''),
  );
  if (linked.length > 0) return linked.map((link) => xMedia(fields(link).media_key));
  return links || post.attachments || includes?.media.size || !mayHaveMedia(text) ? [] : undefined;
}

/** X holds the post or its author back somewhere, or its author is protected. */
export const isWithheld = (post: Fields, includes?: Includes) =>
  Boolean(post.withheld || userOf(post, includes).withheld || userOf(post, includes).protected);

function quotedOf(quoted: Fields, includes?: Includes) {
  const text = string(textOf(quoted));
  return defined({ id: id(quoted.id), text: text && unescaped(text), author: authorOf(quoted, includes) });
}

/** A post of API v2 in either dialect, with its expansions inline or in `includes`. */
export function xV2Post(post: Fields, includes?: Includes): Post {
  const text = unescaped(requiredText(textOf(post)));
  const metrics = fields(post.public_metrics);
  const references = list(post.referenced_tweets ?? post.referenced_posts).filter(isFields);
  const refers = (...types: unknown[]) =>
    references.length > 0 ? references.some(({ type }) => types.includes(type)) : undefined;
  const quote = references.find(({ type }) => type === 'quoted');
  const quoted = quote && (includes?.posts.get(id(quote.id)) ?? quote);
  const postId = id(post.id);
  return finishPost({
    id: postId,
    text,
    createdAt: postTime(post.created_at, 'created_at', postId),
    network: 'x',
    lang: filled(post.lang),
    author: authorOf(post, includes),
    media: mediaOf(post, text, includes),
    likes: count(metrics.like_count),
    reposts: count(metrics.retweet_count ?? metrics.repost_count),
    replies: count(metrics.reply_count),
    isRepost: refers('retweeted', 'reposted'),
    isReply: post.in_reply_to_user_id ? true : refers('replied_to'),
    sensitive:
      [post, fields(quoted)].some((part) => isWithheld(part, includes) || part.possibly_sensitive === true) ||
      flag(post.possibly_sensitive),
    quoted: quoted && quotedOf(quoted, includes),
    replaces: earlierVersions(post.edit_history_tweet_ids ?? post.edit_history_post_ids, postId),
  });
}
