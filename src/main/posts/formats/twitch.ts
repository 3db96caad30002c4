import { postTime } from '../times.ts';
import { defined, dig, fields, filled, id, isFields, list, requiredText, string } from '../values.ts';
import { type ChatEvent, type ChatFormat, ban, deletion, message } from './chat-event.ts';

/** Twitch numbers its users as X does, so a bare id could name someone there. */
export const twitchAuthorId = (userId: string | undefined) => (userId ? `twitch:${userId}` : undefined);

export interface IrcLine {
  tags: Record<string, string | undefined>;
  nick: string | undefined;
  command: string;
  params: string[];
  text: string | undefined;
}

const IRC_LINE = /^(?:@(\S*) )?(?::([^\s!]*)(?:!\S*)? )?([A-Z]+|\d{3})((?: [^\s:]\S*)*)(?: :(.*))?$/s;
const TAG_ESCAPES: Record<string, string> = { s: ' ', ':': ';', r: '\r', n: '\n' };

function tagOf(pair: string) {
  const [name, ...value] = pair.split('=');
  return [name, value.join('=').replace(/\\(.)/g, (_, code: string) => TAG_ESCAPES[code] ?? code) || undefined];
}

export function parseIrc(line: string): IrcLine | undefined {
  const [, tags, nick, command, middle = '', trailing] = IRC_LINE.exec(line) ?? [];
  if (!command) return undefined;
  const params = middle.split(' ').slice(1);
  // A text of one word needs no colon.
  return {
    tags: Object.fromEntries(tags?.split(';').map(tagOf) ?? []),
    nick,
    command,
    params,
    text: trailing ?? params[1],
  };
}

/** `/me` wraps its words in control characters, and chat clients add an invisible one to get a repeat through. */
const spoken = (text: string) =>
  text
    .replace(/^\p{Cc}ACTION (.*)\p{Cc}$/su, '$1')
    .replaceAll('\u{e0000}', '')
    .trim();

export function twitchIrcEvent({ tags, nick, command, text }: IrcLine): ChatEvent | undefined {
  if (command === 'CLEARMSG') return deletion(tags['target-msg-id']);
  if (command === 'CLEARCHAT') return text ? ban(twitchAuthorId(tags['target-user-id'])) : { kind: 'clear' };
  if (command !== 'PRIVMSG') return undefined;
  return message({
    id: tags.id,
    text: spoken(requiredText(text)),
    createdAt: postTime(tags['tmi-sent-ts'], 'tmi-sent-ts'),
    network: 'twitch',
    author: defined({ id: twitchAuthorId(tags['user-id']), handle: nick, name: tags['display-name']?.trim() }),
    // Cheers are drawn as pictures too.
    hasEmotes: Boolean(tags.emotes ?? tags.bits),
    isReply: tags['reply-parent-msg-id'] !== undefined,
  });
}

/** A past broadcast's chat, as TwitchDownloader saves it. */
export const twitchDownloader: ChatFormat = {
  contentsOf: ({ comments, streamer }) => (isFields(streamer) && Array.isArray(comments) ? comments : undefined),
  isEvent: (record) => 'commenter' in record && 'content_offset_seconds' in record,
  eventOf(comment, rules) {
    const { _id: userId, name, display_name, bio, logo } = fields(comment.commenter);
    const { body, fragments, bits_spent } = fields(comment.message);
    return message(
      {
        id: id(comment['_id']),
        text: spoken(requiredText(body, 'message.body')),
        createdAt: postTime(comment.created_at, 'created_at', undefined, rules),
        network: 'twitch',
        author: defined({
          id: twitchAuthorId(id(userId)),
          handle: filled(name),
          name: filled(display_name),
          bio: string(bio),
          avatarUrl: filled(logo),
        }),
        hasEmotes: Boolean(bits_spent) || list(fragments).some((fragment) => dig(fragment, 'emoticon')),
      },
      rules,
    );
  },
};
