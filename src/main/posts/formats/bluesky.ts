import type { Author, Media, Post } from '../../../shared/post.ts';
import { InputError } from '../../base/errors.ts';
import { finishPost } from '../finish-post.ts';
import { isPossibleTime, optionalTime } from '../times.ts';
import { count, defined, dig, fields, filled, list, realHandle, requiredText, string, type Fields } from '../values.ts';

const POSTS = 'app.bsky.feed.post';
/** The global labels, and those of Bluesky's own moderation service. Other labellers mostly give badges. */
const WARNING_LABELS = new Set(
  `porn sexual sexual-figurative nudity graphic-media gore self-harm sensitive extremist intolerant threat rude illicit
   security unsafe-link impersonation misinformation misleading rumor scam spam engagement-farming inauthentic`.split(
    /\s+/,
  ),
);

/** A label that starts with "!", such as !hide or !takedown, is an order to every client. */
export const isWarningLabel = (label: string) => label.startsWith('!') || WARNING_LABELS.has(label);

/** A profile from the AppView. Only the detailed view has counts, and there a missing bio is an empty one. */
function blueskyAuthor(profile: Fields): Author | undefined {
  const status = dig(profile, 'verification', 'verifiedStatus');
  const isDetailed = profile.followersCount !== undefined;
  return defined({
    id: filled(profile.did),
    handle: realHandle(filled(profile.handle)),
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

const recordIn = (view: Fields) => fields(view.record ?? view.value);
const embedIn = (view: Fields) => fields(view.embed ?? recordIn(view).embed);
const quoteIn = (view: Fields) => fields(dig(embedIn(view), 'record', 'record') ?? embedIn(view).record);

const hasWarning = (view: Fields) =>
  [view.labels, dig(view, 'author', 'labels'), dig(recordIn(view), 'labels', 'values')]
    .flatMap(list)
    .map(fields)
    .some(({ val, neg }) => !neg && isWarningLabel(string(val) ?? ''));

/** Whether a post, its author or the post that it quotes has a warning. */
export const isLabelled = (view: Fields) => hasWarning(view) || hasWarning(quoteIn(view));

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
  const record = recordIn(view);
  const uri = requiredText(view.uri, 'uri');
  return finishPost({
    id: uri,
    text: requiredText(record.text),
    // The record's time is its client's claim, which may be anything.
    createdAt: [record.createdAt ?? record.created_at, view.indexedAt]
      .map((time) => optionalTime(time))
      .find(isPossibleTime),
    network: 'bluesky',
    lang: filled(list(record.langs)[0]),
    author: blueskyAuthor({ did: uri.split('/')[2], ...fields(view.author) }),
    media: mediaOf(embedIn(view)),
    likes: count(view.likeCount ?? view.like_count),
    reposts: count(view.repostCount ?? view.repost_count),
    replies: count(view.replyCount ?? view.reply_count),
    isReply: !!record.reply,
    sensitive: isLabelled(view) || undefined,
    quoted: quotedOf(quoteIn(view)),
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
