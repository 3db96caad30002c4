import type { Author, Media, Post } from '../../../shared/post.ts';
import { finishPost } from '../finish-post.ts';
import { htmlToText } from '../html-text.ts';
import { optionalTime, postTime } from '../times.ts';
import {
  count,
  defined,
  fields,
  filled,
  flag,
  id,
  isFields,
  list,
  requiredText,
  string,
  type Fields,
} from '../values.ts';

const KINDS = new Map<unknown, Media['kind']>([
  ['image', 'photo'],
  ['video', 'video'],
  ['gifv', 'gif'],
]);

export const isMastodonPost = (record: Fields) =>
  isFields(record.account) && 'acct' in record.account && 'content' in record;

function authorOf(account: Fields): Author | undefined {
  const avatarUrl = filled(account.avatar_static ?? account.avatar);
  const note = string(account.note);
  return defined({
    id: id(account.id),
    handle: filled(account.acct),
    name: filled(account.display_name),
    bio: note && htmlToText(note),
    followers: count(account.followers_count),
    following: count(account.following_count),
    posts: count(account.statuses_count),
    defaultPicture: avatarUrl?.endsWith('/missing.png'),
    avatarUrl,
    createdAt: optionalTime(account.created_at),
  });
}

/** Marked, behind a content warning, not written for the public, or by an account that moderators have hidden. */
const isHidden = ({ sensitive, spoiler_text, visibility, account }: Fields) =>
  Boolean(sensitive || spoiler_text || fields(account).limited || fields(account).suspended) ||
  visibility === 'private' ||
  visibility === 'direct';

export function mastodonPost(status: Fields): Post {
  // A boost has no content of its own.
  const shown = isFields(status.reblog) ? status.reblog : status;
  const quoted = fields(fields(shown.quote).quoted_status);
  const postId = id(status.id);
  return finishPost({
    id: postId,
    text: htmlToText(requiredText(shown.content, 'content')),
    createdAt: postTime(status.created_at, 'created_at', postId),
    network: 'mastodon',
    lang: filled(shown.language),
    author: authorOf(fields(status.account)),
    media: list(shown.media_attachments)
      .map(fields)
      .map(({ type, preview_url, description }) =>
        defined({ kind: KINDS.get(type) ?? 'unknown', url: filled(preview_url), alt: filled(description) })!,
      ),
    likes: count(status.favourites_count),
    reposts: count(status.reblogs_count),
    replies: count(status.replies_count),
    isRepost: shown !== status,
    isReply: !!shown.in_reply_to_id,
    sensitive: isHidden(shown) || isHidden(quoted) || flag(shown.sensitive),
    quoted: defined({
      id: id(quoted.id),
      text: typeof quoted.content === 'string' ? htmlToText(quoted.content) : undefined,
      author: authorOf(fields(quoted.account)),
    }),
  });
}

const isPublic = (address: unknown) => !!string(address)?.endsWith('Public');

/** An activity of an account's own export. Boosts there are bare links, and private messages stay private. */
export function outboxPost({ object, actor }: Fields): Post | undefined {
  if (!isFields(object) || ![object.to, object.cc].flat().some(isPublic)) return undefined;
  const [, host, user] = /^https:\/\/([^/]+)\/users\/([^/]+)$/.exec(string(actor) ?? '') ?? [];
  return mastodonPost({
    id: string(object.id)?.split('/').at(-1),
    content: object.content,
    created_at: object.published,
    language: Object.keys(fields(object.contentMap))[0],
    account: { acct: user && `${user}@${host}` },
    media_attachments: list(object.attachment)
      .map(fields)
      .map(({ mediaType, name }) => ({ type: string(mediaType)?.split('/')[0], description: name })),
    favourites_count: fields(object.likes).totalItems,
    reblogs_count: fields(object.shares).totalItems,
    in_reply_to_id: object.inReplyTo,
    spoiler_text: object.summary,
    sensitive: object.sensitive,
  });
}
