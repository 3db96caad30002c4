import { startSourceServer } from './source-server.ts';

export const YOUTUBE_KEY = 'invented-youtube-key';
export const VIDEO = 'invented_01';
export const YOUTUBE_ADDRESS = `https://www.youtube.com/watch?v=${VIDEO}&t=5s`;
export const MESSAGES = '/liveChat/messages';

const CHAT = 'chat-of-the-video';
/** What comes to a caller with no token. */
const LATEST = 75;

export const refusal = (status, reason) => ({
  status,
  body: { error: { code: status, message: reason, errors: [{ reason }] } },
});

/** YouTube's Data API, with one live stream. It keeps its own count of the quota. */
export async function startYouTubeServer() {
  const log = [];
  const server = await startSourceServer(({ path, query, headers }) => {
    if (headers['x-goog-api-key'] !== YOUTUBE_KEY) return refusal(400, 'badRequest');
    if (path === '/videos')
      return {
        body: { items: query.get('id') === VIDEO ? [{ id: VIDEO, liveStreamingDetails: youtube.details }] : [] },
      };
    if (path !== MESSAGES || query.get('liveChatId') !== CHAT) return refusal(404, 'liveChatNotFound');
    const from = Number(query.get('pageToken')?.slice('after-'.length) ?? Math.max(0, log.length - LATEST));
    const items = log.slice(from, from + Number(query.get('maxResults') ?? 500));
    return { body: { items, nextPageToken: `after-${from + items.length}`, pollingIntervalMillis: 10 } };
  });

  function emit(name, snippet) {
    const id = `LCC.invented-${log.length}`;
    log.push({
      kind: 'youtube#liveChatMessage',
      id,
      snippet: { publishedAt: new Date().toISOString(), ...snippet },
      authorDetails: { channelId: `UC-${name}`, displayName: `@${name}` },
    });
    return id;
  }

  const youtube = {
    ...server,
    details: { activeLiveChatId: CHAT },
    emit,
    unitsUsed: () => server.requestsTo('/videos').length + 5 * server.requestsTo(MESSAGES).length,
    /** An invented message. Returns its id. */
    publish: (name, messageText) => emit(name, { type: 'textMessageEvent', textMessageDetails: { messageText } }),
    ban: (name) =>
      emit('moderator', {
        type: 'userBannedEvent',
        userBannedDetails: { bannedUserDetails: { channelId: `UC-${name}` } },
      }),
  };
  return youtube;
}
