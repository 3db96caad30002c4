import { postTime } from '../times.ts';
import { defined, dig, fields, filled, id, list, requiredText, string } from '../values.ts';
import { type ChatFormat, ban, deletion, message, microsToMs } from './chat-event.ts';
import { twitchAuthorId } from './twitch.ts';
import { youtubeMessage } from './youtube.ts';

const SAID = new Set<unknown>(['text_message', 'paid_message', 'highlighted_message']);

/** The tool writes even a Unicode emoji as its name, and lists the emoji itself as the id. */
function withEmoji(text: string, emotes: unknown[]) {
  for (const { name, id: emoji, is_custom_emoji } of emotes.map(fields))
    if (is_custom_emoji === false && filled(name) && filled(emoji)) text = text.split(String(name)).join(String(emoji));
  return text;
}

/** A chat of YouTube's or Twitch's, as the chat-downloader tool saves it. */
export const chatDownloader: ChatFormat = {
  isEvent: (record) =>
    typeof record.message_type === 'string' && ('action_type' in record || 'time_in_seconds' in record),
  eventOf(item, rules) {
    const author = fields(item.author);
    if (item.target_message_id) return deletion(id(item.target_message_id));
    if (item.message_type === 'ban_user' || string(item.action_type)?.includes('by_author'))
      return ban(twitchAuthorId(id(item.target_author_id)) ?? id(author.id));
    if (!SAID.has(item.message_type) || item.message == null) return undefined;
    const [text, time, emotes] = [requiredText(item.message, 'message'), microsToMs(item.timestamp), list(item.emotes)];
    const avatarUrl = filled(dig(list(author.images)[0], 'url'));
    if (string(author.id)?.startsWith('UC')) {
      const said = { id: item.message_id, time, channelId: author.id, name: author.name, avatarUrl };
      return youtubeMessage({ ...said, text: withEmoji(text, emotes) }, rules);
    }
    return message(
      {
        id: id(item.message_id),
        text,
        createdAt: postTime(time, 'timestamp', undefined, rules),
        network: 'twitch',
        author: defined({
          id: twitchAuthorId(id(author.id)),
          handle: filled(author.name),
          name: filled(author.display_name),
          avatarUrl,
        }),
        hasEmotes: emotes.length > 0,
      },
      rules,
    );
  },
};
