import type { Author, Media, Post } from '../../../shared/post.ts';
import { finishPost } from '../finish-post.ts';
import { optionalTime, postTime, type TimeRules } from '../times.ts';
import { count, defined, dig, fields, filled, flag, id, isFields, list, requiredText, string } from '../values.ts';
import { unescaped, type Fields } from '../values.ts';
import { mediaAt, xMedia } from './x-media.ts';

const userOf = (tweet: Fields) => fields(tweet.user ?? tweet.author);
const textOf = (tweet: Fields) => {
  // Apify cuts whichever of its two texts comes from the shorter field.
  const texts = [tweet.rawContent ?? tweet.content, tweet.fullText, tweet.text].filter((text) => text != null);
  return texts.sort((a, b) => (string(b)?.length ?? 0) - (string(a)?.length ?? 0))[0];
};

export function isScrapedXPost(record: Fields) {
  const user = userOf(record);
  return 'retweetCount' in record && ('userName' in user || 'displayname' in user);
}

function authorOf(user: Fields): Author | undefined {
  const avatarUrl = filled(user.profileImageUrl ?? user.profilePicture);
  return defined({
    id: id(user.id_str ?? user.id),
    handle: filled(user.username ?? user.userName),
    name: filled(user.displayname ?? user.name),
    bio: string(user.rawDescription ?? dig(user, 'profile_bio', 'description') ?? user.description),
    followers: count(user.followersCount ?? user.followers),
    following: count(user.friendsCount ?? user.following),
    lists: count(user.listedCount),
    posts: count(user.statusesCount),
    verified: flag(user.verified ?? user.isVerified),
    defaultPicture: avatarUrl?.includes('/default_profile'),
    avatarUrl,
    createdAt: optionalTime(user.created ?? user.createdAt),
  });
}

function scrapedMedia(item: unknown, kind?: Media['kind']): Media {
  if (typeof item === 'string') return mediaAt(item);
  const { _type, fullUrl, url, thumbnailUrl, altText } = fields(item);
  const motion = string(_type)?.endsWith('Gif') ? 'gif' : 'video';
  return defined({
    kind: kind ?? (thumbnailUrl ? motion : 'photo'),
    url: filled(thumbnailUrl ?? fullUrl ?? url),
    alt: filled(altText),
  })!;
}

function mediaOf({ extendedEntities, media }: Fields) {
  const native = list(fields(extendedEntities).media);
  if (native.length > 0) return native.map(xMedia);
  if (media === undefined && extendedEntities === undefined) return undefined;
  if (!isFields(media)) return list(media).map((item) => scrapedMedia(item));
  const kinds = { photos: 'photo', videos: 'video', animated: 'gif' } as const;
  return Object.entries(kinds).flatMap(([key, kind]) => list(media[key]).map((item) => scrapedMedia(item, kind)));
}

const markOf = (tweet: Fields) => flag(tweet.possiblySensitive ?? tweet.possibly_sensitive);

/** A post from snscrape, twscrape or Apify's scrapers, which share most of their names. */
export function scrapedXPost(tweet: Fields, rules?: TimeRules): Post {
  const postId = id(tweet.id_str ?? tweet.id);
  const quoted = fields(tweet.quotedTweet ?? tweet.quote ?? tweet.quoted_tweet);
  const quotedText = string(textOf(quoted));
  const present = (value: unknown) => (value === undefined ? undefined : !!value);
  return finishPost(
    {
      id: postId,
      text: unescaped(requiredText(textOf(tweet))),
      createdAt: postTime(tweet.date ?? tweet.createdAt, tweet.date ? 'date' : 'createdAt', postId, rules),
      network: 'x',
      lang: filled(tweet.lang),
      author: authorOf(userOf(tweet)),
      media: mediaOf(tweet),
      likes: count(tweet.likeCount),
      reposts: count(tweet.retweetCount),
      replies: count(tweet.replyCount),
      isRepost: flag(tweet.isRetweet) ?? present(tweet.retweeted_tweet ?? tweet.retweetedTweet),
      isReply: flag(tweet.isReply) ?? present(tweet.inReplyToTweetId),
      sensitive: [tweet, quoted].some((part) => userOf(part).protected === true || markOf(part)) || markOf(tweet),
      quoted: defined({
        id: id(quoted.id),
        text: quotedText && unescaped(quotedText),
        author: authorOf(userOf(quoted)),
      }),
    },
    rules,
  );
}
