import type { Author, Media, Post } from '../../../shared/post.ts';
import { InputError } from '../../base/errors.ts';
import { finishPost } from '../finish-post.ts';
import { optionalTime } from '../times.ts';
import { count, defined, dig, fields, filled, list, requiredText, string, type Fields } from '../values.ts';

const POSTS = 'app.bsky.feed.post';
const WARNING_LABELS = new Set([
  '!hide',
  '!warn',
  '!no-unauthenticated',
  'porn',
  'sexual',
  'nudity',
  'graphic-media',
  'gore',
]);

/** A profile from the AppView. Only the detailed view has counts, and there a missing bio is an empty one. */
function blueskyAuthor(profile: Fields): Author | undefined {
  const status = dig(profile, 'verification', 'verifiedStatus');
  const isDetailed = profile.followersCount !== undefined;
  return defined({
    id: filled(profile.did),
    handle: filled(profile.handle),
    name: filled(profile.displayName),
    bio: string(profile.description) ?? (isDetailed ? '' : undefined),
    followers: count(profile.followersCount),
    following: count(profile.followsCount),
    posts: count(profile.postsCount),
    verified: status || isDetailed ? status === 'valid' : undefined,
    defaultPicture: profile.handle ? !profile.avatar : undefined,
    avatarUrl: filled(profile.avatar),
    createdAt: optionalTime(profile.createdAt),
  });
}

/** A record's embed has blobs and no addresses; the AppView's has both. */
function mediaOf(outer: Fields): Media[] {
  const embed = fields(outer.media ?? outer);
  const item = (kind: Media['kind'], { thumb, thumbnail, alt }: Fields) =>
    defined({ kind, url: filled(thumb ?? thumbnail), alt: filled(alt) })!;
  if (embed.video || embed.playlist) return [item('video', embed)];
  return list(embed.images ?? embed.items).map((image) => item('photo', fields(image)));
}

const hasWarning = (view: Fields) =>
  [view.labels, dig(view, 'author', 'labels'), dig(view.record ?? view.value, 'labels', 'values')]
    .flatMap(list)
    .map(fields)
    .some(({ val, neg }) => !neg && WARNING_LABELS.has(val as string));

function quotedOf(quoted: Fields) {
  if (!string(quoted.uri)?.includes(`/${POSTS}/`)) return undefined;
  return defined({
    id: string(quoted.uri),
    text: string(dig(quoted, 'value', 'text')),
    author: blueskyAuthor(fields(quoted.author)),
  });
}

export const isBlueskyPost = (view: Fields) => !!string(view.uri)?.startsWith('at://') && !!(view.record ?? view.value);

/** A post as the AppView shows it or a repository lists it. Its id is its `at://` address. */
export function blueskyPost(view: Fields): Post {
  const record = fields(view.record ?? view.value);
  const embed = fields(view.embed ?? record.embed);
  const uri = requiredText(view.uri, 'uri');
  const quoted = fields(dig(embed, 'record', 'record') ?? embed.record);
  return finishPost({
    id: uri,
    text: requiredText(record.text),
    // The record's time is its client's claim, which may be anything.
    createdAt: optionalTime(record.createdAt ?? record.created_at) ?? optionalTime(view.indexedAt),
    network: 'bluesky',
    lang: filled(list(record.langs)[0]),
    author: blueskyAuthor({ did: uri.split('/')[2], ...fields(view.author) }),
    media: mediaOf(embed),
    likes: count(view.likeCount ?? view.like_count),
    reposts: count(view.repostCount ?? view.repost_count),
    replies: count(view.replyCount ?? view.reply_count),
    isReply: !!record.reply,
    sensitive: hasWarning(view) || hasWarning(quoted) || undefined,
    quoted: quotedOf(quoted),
  });
}

export const isJetstreamEvent = (record: Fields) =>
  (typeof record.did === 'string' && 'time_us' in record) ||
  !!string(dig(record, 'payload', '$type') ?? record.$type)?.startsWith('network.bsky.jetstream.');

/** The address of the post that an event of Jetstream deletes. */
export function jetstreamDelete(message: Fields): string | undefined {
  const event = fields(message.payload ?? message);
  const { collection, operation, rkey } = fields(event.commit ?? event);
  return collection === POSTS && operation === 'delete' ? `at://${event.did}/${POSTS}/${rkey}` : undefined;
}

/** The post in an event of Jetstream v1 or v2. Likes, deletes and the rest have none. */
export function jetstreamPost(message: Fields): Post | undefined {
  const event = fields(message.payload ?? message);
  const { collection, operation, rkey, record } = fields(event.commit ?? event);
  if (collection !== POSTS || operation === 'delete') return undefined;
  if (!filled(event.did) || !filled(rkey)) throw new InputError('a post event lacks its "did" or "rkey"');
  return blueskyPost({ uri: `at://${event.did}/${POSTS}/${rkey}`, record, indexedAt: event.time ?? event.time_us });
}
