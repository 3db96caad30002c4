import type { Post } from '../../../shared/post.ts';
import { splitJson } from '../json/split-json.ts';
import type { ReadContext } from '../read-context.ts';
import { parseExactJson } from '../records.ts';
import { optionalTime } from '../times.ts';
import { attempt, defined, dig, fields, filled, id, string } from '../values.ts';
import type { SizedMember } from './members.ts';
import { openText } from './open-text.ts';

const POSTS = /(?:^|\/)(?:(?:community-)?tweets?(?:-part\d+)?|js\/tweets\/\d{4}_\d\d)\.js$/;

/** The objects under `key` in one of the archive's small scripts. */
async function entriesOf(members: SizedMember[], fileName: string, key: string, reading: ReadContext) {
  const member = members.find(({ inside }) => inside.split('/').at(-1) === fileName);
  const opened = member?.size ? await openText(member, reading) : undefined;
  if (typeof opened !== 'object') return [];
  const pieces = (await Array.fromAsync(splitJson(opened.text()))).flat();
  const onFault = () => reading.warn(`${fileName} is damaged, so the posts may lack their author or their full text`);
  return pieces.flatMap(({ json }) =>
    json
      ? [
          fields(
            dig(
              attempt(() => parseExactJson(json), onFault),
              key,
            ),
          ),
        ]
      : [],
  );
}

/**
 * The files of posts in an X archive, and what adds the account and the long texts, which it keeps apart.
 * Nothing else in it is read: it also holds private messages, deleted posts and other people's.
 */
export async function xArchive(members: SizedMember[], reading: ReadContext) {
  const parts = members.filter(({ inside }) => POSTS.test(inside));
  const isArchive = members.some(({ inside }) => /(?:^|\/)(?:account|manifest|tweet_index)\.js$/.test(inside));
  if (parts.length === 0 || !isArchive) return undefined;
  const [account = {}] = await entriesOf(members, 'account.js', 'account', reading);
  const [profile] = await entriesOf(members, 'profile.js', 'profile', reading);
  const notes = await entriesOf(members, 'note-tweet.js', 'noteTweet', reading);
  const author = defined({
    id: id(account.accountId),
    handle: filled(account.username),
    name: filled(account.accountDisplayName),
    bio: string(dig(profile, 'description', 'bio')),
    avatarUrl: filled(profile?.avatarMediaUrl),
    createdAt: optionalTime(account.createdAt),
  });
  // A long text does not name its post, but has its time to the second and its opening words.
  const secondOf = (time: unknown) => Math.floor(Date.parse(optionalTime(time) ?? '') / 1000);
  const longTexts = new Map(notes.map((note) => [secondOf(note.createdAt), string(dig(note, 'core', 'text'))]));

  function complete(post: Post): Post {
    const second = secondOf(post.createdAt);
    const near = [second, second - 1, second + 1].map((key) => longTexts.get(key));
    const text = near.find((long) => long && post.text.includes(long.slice(0, 20))) ?? post.text;
    return { ...post, text, ...(author && !post.author && { author }) };
  }
  return { parts, complete };
}
