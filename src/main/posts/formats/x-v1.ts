import type { Author, Post } from '../../../shared/post.ts';
import { finishPost } from '../finish-post.ts';
import { postTime, optionalTime } from '../times.ts';
import { count, defined, dig, fields, filled, flag, id, isFields, list, requiredText, string } from '../values.ts';
import { unescaped, type Fields } from '../values.ts';
import { mayHaveMedia, xMedia } from './x-media.ts';

function xV1Author(user: Fields): Author | undefined {
  return defined({
    id: id(user.id_str ?? user.id),
    handle: filled(user.screen_name),
    name: filled(user.name),
    bio: user.description === null ? '' : string(user.description),
    followers: count(user.followers_count),
    following: count(user.friends_count),
    lists: count(user.listed_count),
    posts: count(user.statuses_count),
    verified: flag(user.verified),
    defaultProfile: flag(user.default_profile),
    defaultPicture: flag(user.default_profile_image),
    avatarUrl: filled(user.profile_image_url_https ?? user.profile_image_url),
    createdAt: optionalTime(user.created_at),
  });
}

const wholeText = (tweet: Fields) => fields(tweet.extended_tweet).full_text ?? tweet.full_text;

function mediaOf(tweet: Fields, text: string, truncated: boolean | undefined) {
  const { entities, extended_entities } = isFields(tweet.extended_tweet) ? tweet.extended_tweet : tweet;
  const media = list(fields(extended_entities).media ?? fields(entities).media);
  return media.length > 0 || (!truncated && (entities || !mayHaveMedia(text))) ? media.map(xMedia) : undefined;
}

const isWithheld = ({ withheld_copyright, withheld_in_countries }: Fields) =>
  withheld_copyright === true || list(withheld_in_countries).length > 0;

const isMarked = (tweet: Fields) =>
  [tweet, fields(tweet.user)].some(isWithheld) ||
  fields(tweet.user).protected === true ||
  tweet.possibly_sensitive === true;

function quotedOf(tweet: Fields) {
  const quoted = fields(tweet.quoted_status);
  const text = string(wholeText(quoted) ?? quoted.text);
  return defined({
    id: id(tweet.quoted_status_id_str ?? quoted.id_str ?? tweet.quoted_status_id),
    text: text && unescaped(text),
    author: xV1Author(fields(quoted.user)),
  });
}

/** A tweet of API v1.1, which is also what X's archives and its website hold. */
export function xV1Post(tweet: Fields, author = xV1Author(fields(tweet.user))): Post {
  const whole = wholeText(tweet);
  const text = unescaped(requiredText(whole ?? tweet.text));
  const truncated = isFields(tweet.extended_tweet) ? false : flag(tweet.truncated);
  const postId = id(tweet.id_str ?? tweet.id);
  const parent = tweet.in_reply_to_status_id_str ?? tweet.in_reply_to_status_id;
  const versions =
    dig(tweet, 'edit_history', 'edit_tweet_ids') ??
    dig(tweet, 'edit_info', 'edit', 'editControlInitial', 'editTweetIds');
  return finishPost({
    id: postId,
    text,
    createdAt: postTime(tweet.created_at, 'created_at', postId),
    network: 'x',
    lang: filled(tweet.lang),
    author,
    media: mediaOf(tweet, text, truncated),
    likes: count(tweet.favorite_count),
    reposts: count(tweet.retweet_count),
    replies: count(tweet.reply_count),
    truncated,
    isRepost: tweet.retweeted_status || tweet.retweeted_status_id_str ? true : undefined,
    isReply: parent ? true : tweet.in_reply_to_status_id_str === null ? false : undefined,
    sensitive:
      [tweet, tweet.quoted_status, tweet.retweeted_status].map(fields).some(isMarked) || flag(tweet.possibly_sensitive),
    quoted: quotedOf(tweet),
    replaces: earlierVersions(versions, postId),
  });
}

/** An edit history runs from oldest to newest, and an old version lists its successors too. */
export function earlierVersions(history: unknown, postId: string | undefined) {
  const ids = list(history).map(id);
  const position = ids.indexOf(postId);
  return position > 0 ? ids.slice(0, position).filter((version) => version !== undefined) : undefined;
}
