// Every message and author here is invented.
import { expect, it } from 'vitest';
import { jsonLines } from '../../support/files.ts';
import { read } from './read.ts';

const TIME = '2024-03-02T15:04:05.000Z';
const MS = Date.parse(TIME);

async function readChat(content, options) {
  const deleted = [];
  const found = await read(content, { onDelete: (id) => deleted.push(id), ...options });
  return { ...found, deleted };
}

const listing = (...children) => ({ kind: 'Listing', data: { children } });
const comment = (id, body, more) => ({
  kind: 't1',
  data: { id, body, author: 'quiet_gooner', created_utc: MS / 1000, score: 4, parent_id: 't3_a', replies: '', ...more },
});

it('reads a Reddit thread with its replies, and neither its opening post nor what was removed', async () => {
  const reply = comment('c', 'Up &amp; under ![gif](giphy|a1)', { parent_id: 't1_b', score: -3, author: '[deleted]' });
  const thread = [
    listing({ kind: 't3', data: { id: 'a', title: 'Match thread', selftext: 'Teams' } }),
    listing(comment('a', 'Wide again'), comment('b', '[removed]', { replies: listing(reply) }), {
      kind: 'more',
      data: {},
    }),
  ];
  const { posts, deleted, warnings, skips } = await readChat(JSON.stringify(thread));
  expect(posts).toMatchObject([
    {
      id: 't1_a',
      text: 'Wide again',
      createdAt: TIME,
      network: 'reddit',
      author: { handle: 'quiet_gooner' },
      likes: 4,
      dedicated: true,
      isReply: false,
    },
    { id: 't1_c', text: 'Up & under ![gif](giphy|a1)', likes: 0, isReply: true, hasEmotes: true },
  ]);
  expect(posts[1].author).toBeUndefined();
  expect([deleted, skips]).toEqual([['t1_b'], []]);
  expect(warnings.join()).toContain('left some comments out');
  expect((await read(jsonLines([comment('a', 'Wide again').data]))).posts).toEqual([posts[0]]);
});

it.each(['comment_score', 'score'])('reads a thread saved as a table, with %s as its likes', async (score) => {
  const { posts } = await read(
    `comment_id,comment_author,comment_text,${score},submission_id\nk1,ana,Off the bar,9,s\nk2,bo,Never a foul,-2.0,s\nk3,cy,[deleted],1,s\n`,
  );
  expect(posts).toMatchObject([
    { id: 'k1', network: 'reddit', author: { handle: 'ana' }, likes: 9, dedicated: true },
    { id: 'k2', likes: 0 },
  ]);
});

it('reads YouTube’s chat from yt-dlp, and deletes what a banned author wrote', async () => {
  const line = (action) => ({ replayChatItemAction: { actions: [action] } });
  const said = (id, author, ...runs) => {
    const by = { authorExternalChannelId: `UC${author}`, authorName: { simpleText: `@${author}` } };
    const liveChatTextMessageRenderer = { id, message: { runs }, timestampUsec: `${MS}000`, ...by };
    return line({ addChatItemAction: { item: { liveChatTextMessageRenderer } } });
  };
  const { posts, deleted } = await readChat(
    jsonLines([
      said('m1', 'ana', { text: 'Top corner ' }, { emoji: { emojiId: '🔥', shortcuts: [':fire:'] } }),
      said('m2', 'bo', { emoji: { emojiId: 'UCx/y', shortcuts: [':_crest:'] } }),
      line({ addLiveChatTickerItemAction: {} }),
      line({ removeChatItemByAuthorAction: { externalChannelId: 'UCbo' } }),
    ]),
  );
  expect(posts).toMatchObject([
    { text: 'Top corner 🔥', createdAt: TIME, network: 'youtube', author: { id: 'UCana', handle: 'ana' } },
    { text: ':_crest:', hasEmotes: true },
  ]);
  expect(posts[0].hasEmotes).toBeUndefined();
  expect(deleted).toEqual(['m2']);
});

it('reads chat-downloader’s logs of either service', async () => {
  const item = { action_type: 'add_chat_item', message_type: 'text_message', timestamp: MS * 1000 };
  const fire = { id: '🔥', name: ':fire:', is_custom_emoji: false };
  const { posts, deleted } = await readChat(
    JSON.stringify([
      { ...item, message_id: 'm1', message: 'Volley :fire:', emotes: [fire], author: { id: 'UCana', name: 'Ana B' } },
      { ...item, message_id: 'm2', message: 'Kappa', emotes: [{ id: '25' }], author: { id: '7', name: 'bo' } },
      { action_type: 'remove_chat_item', message_type: 'ban_user', target_message_id: 'm1' },
    ]),
  );
  expect(posts).toMatchObject([
    { text: 'Volley 🔥', createdAt: TIME, network: 'youtube', author: { name: 'Ana B' } },
    { network: 'twitch', author: { id: 'twitch:7', handle: 'bo' }, hasEmotes: true },
  ]);
  expect(deleted).toEqual(['m1']);
});

it('reads a Twitch message alike from TwitchDownloader and from raw IRC', async () => {
  const commenter = { _id: '7', name: 'bo', display_name: 'Bo' };
  const saved = { _id: 'm1', created_at: TIME, content_offset_seconds: 5, commenter, message: { body: 'Score: 1-0' } };
  const expected = {
    id: 'm1',
    text: 'Score: 1-0',
    createdAt: TIME,
    network: 'twitch',
    author: { id: 'twitch:7', handle: 'bo', name: 'Bo' },
  };
  expect((await read(JSON.stringify({ streamer: { name: 'club' }, comments: [saved] }))).posts).toMatchObject([
    expected,
  ]);
  const irc = await readChat(
    `@display-name=Bo;emotes=;id=m1;tmi-sent-ts=${MS};user-id=7 :bo!bo@bo.tmi.twitch.tv PRIVMSG #club :Score: 1-0\r\n` +
      `@target-user-id=7 :tmi.twitch.tv CLEARCHAT #club :bo\r\n`,
  );
  expect(irc).toMatchObject({ posts: [expected], deleted: ['m1'], skips: [] });
});

it.each([
  ['a logging bot', '[2024-03-2 16:04:05] #club bo: Score: 1-0\n[2024-03-2 16:04:09] #club bo has been banned\n'],
  [
    'Chatterino',
    '# Start logging at 2024-03-02 15:00:00 CET\n[16:04:05]  bo: Score: 1-0\n[16:04:09] bo has been timed out for 1m.',
  ],
  ['a log in UTC', '[2024-03-02 15:04:05 UTC] <Bo> Score: 1-0\r\n[2024-03-02 15:04:09 UTC] Bo has been banned'],
])('reads the text of %s', async (_, log) => {
  const { posts, deleted, skips } = await readChat(log, { mapping: { timeZone: 'Europe/Paris' } });
  expect(posts).toMatchObject([{ text: 'Score: 1-0', createdAt: TIME }]);
  expect([deleted, skips]).toEqual([[posts[0].id], []]);
});

it('gives no time to a log without dates, and reports a line that is no message', async () => {
  const { posts, warnings, skips } = await read('[0:00:05] bo: Here we go\nstray words\n');
  expect(posts.map(({ text, createdAt }) => [text, createdAt])).toEqual([['Here we go', undefined]]);
  expect(warnings.join()).toContain('no dates');
  expect(skips.join()).toContain('line 2');
});
