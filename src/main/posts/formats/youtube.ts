import { type TimeRules, postTime } from '../times.ts';
import { type Fields, defined, dig, fields, filled, id, isFields, list, string } from '../values.ts';
import { type ChatEvent, type ChatFormat, ban, deletion, message, microsToMs } from './chat-event.ts';

/** YouTube's own and its channels' emoji come as their names: `:face-blue-smiling:`, `:_ourCrest:`. */
const EMOJI_NAME = /:[a-z_][\w-]+:/i;

interface Said {
  id: unknown;
  text: string | undefined;
  time: unknown;
  channelId: unknown;
  name: unknown;
  avatarUrl: unknown;
}

export function youtubeMessage(said: Said, rules?: TimeRules) {
  const { text } = said;
  if (!text) return undefined;
  const shown = filled(said.name);
  const byline = shown?.startsWith('@') ? { handle: shown.slice(1) } : { name: shown };
  return message(
    {
      id: id(said.id),
      text,
      createdAt: postTime(said.time, 'time', undefined, rules),
      network: 'youtube',
      author: defined({ id: id(said.channelId), ...byline, avatarUrl: filled(said.avatarUrl) }),
      hasEmotes: EMOJI_NAME.test(text),
    },
    rules,
  );
}

/** An item of the Data API. Its `displayMessage` is not read, since for a gift or a Super Chat that is YouTube's wording. */
export function youtubeEvent(item: Fields, rules?: TimeRules): ChatEvent | undefined {
  const snippet = fields(item.snippet);
  const { channelId, displayName, profileImageUrl } = fields(item.authorDetails);
  switch (snippet.type) {
    case 'userBannedEvent':
      return ban(id(dig(snippet, 'userBannedDetails', 'bannedUserDetails', 'channelId')));
    case 'messageDeletedEvent':
      return deletion(id(dig(snippet, 'messageDeletedDetails', 'deletedMessageId')));
    case 'messageRetractedEvent':
      return deletion(id(dig(snippet, 'messageRetractedDetails', 'retractedMessageId')));
    case 'tombstone':
      return deletion(id(item.id));
  }
  const comment = dig(snippet.superChatDetails ?? snippet.memberMilestoneChatDetails, 'userComment');
  return youtubeMessage(
    {
      id: item.id,
      text: string(dig(snippet, 'textMessageDetails', 'messageText') ?? comment),
      time: snippet.publishedAt,
      channelId: channelId ?? snippet.authorChannelId,
      name: displayName,
      avatarUrl: profileImageUrl,
    },
    rules,
  );
}

export const youtubeApi: ChatFormat = {
  isEvent: ({ kind }) => kind === 'youtube#liveChatMessage',
  eventOf: youtubeEvent,
};

function runText(run: unknown) {
  const { text, emoji } = fields(run);
  const { emojiId, shortcuts } = fields(emoji);
  // A Unicode emoji is its own id.
  const isUnicode = /\P{ASCII}/u.test(string(emojiId) ?? '');
  return string(text ?? (isUnicode ? emojiId : list(shortcuts)[0])) ?? ':emoji:';
}

/** The actions of YouTube's own page, as yt-dlp saves them in `live_chat.json`. */
export const youtubeReplay: ChatFormat = {
  contentsOf: ({ replayChatItemAction: replay }) =>
    isFields(replay) ? list(replay.actions).map((action) => ({ youtubeAction: action })) : undefined,
  isEvent: (record) => 'youtubeAction' in record,
  eventOf({ youtubeAction }, rules) {
    const action = fields(youtubeAction);
    const removed = action.removeChatItemAction ?? action.markChatItemAsDeletedAction;
    if (removed) return deletion(id(dig(removed, 'targetItemId')));
    const banned = action.removeChatItemByAuthorAction ?? action.markChatItemsByAuthorAsDeletedAction;
    if (banned) return ban(id(dig(banned, 'externalChannelId')));
    const item = fields(
      dig(action, 'addChatItemAction', 'item') ?? dig(action, 'replaceChatItemAction', 'replacementItem'),
    );
    const said = fields(item.liveChatTextMessageRenderer ?? item.liveChatPaidMessageRenderer);
    return youtubeMessage(
      {
        id: said.id,
        text: list(dig(said, 'message', 'runs'))
          .map(runText)
          .join(''),
        time: microsToMs(said.timestampUsec),
        channelId: said.authorExternalChannelId,
        name: dig(said, 'authorName', 'simpleText'),
        avatarUrl: dig(list(dig(said, 'authorPhoto', 'thumbnails')).at(-1), 'url'),
      },
      rules,
    );
  },
};
