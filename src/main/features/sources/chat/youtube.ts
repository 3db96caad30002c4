import { MINUTE_MS } from '../../../../shared/durations.ts';
import { youtubeEvent } from '../../../posts/formats/youtube.ts';
import { type Fields, count, dig, fields, filled, list } from '../../../posts/values.ts';
import { batchesOf } from '../batches.ts';
import { ByMatch } from '../by-match.ts';
import { Fault } from '../fault.ts';
import { BATCH } from '../inlet.ts';
import { quote, request } from '../request.ts';
import type { SourceContext } from '../source.ts';
import { TIMING } from '../timing.ts';
import type { ChatService, Visit } from './chat-source.ts';
import type { Call, QuotaMeter } from './youtube-quota.ts';

const PAGE = 2000;
/** The quota must last until this long after kick-off, which allows for extra time and penalties. */
const MATCH_MS = 180 * MINUTE_MS;
const LEAST_LEFT_MS = 30 * MINUTE_MS;

/** Where the reading has got to. It is stored, so that a restart misses no message and no ban. */
const NOWHERE = { videoId: '', chatId: '', pageToken: '' };

class ChatEnded extends Error {}

/** YouTube's live chat, polled through its Data API inside the day's quota. */
export class YouTubeChat implements ChatService {
  readonly network = 'youtube';
  readonly addressHelp =
    'Paste the address of the YouTube stream itself, such as https://www.youtube.com/watch?v=… or the one under Share.';
  readonly #context: SourceContext;
  readonly #quota: QuotaMeter;
  readonly #places: ByMatch<typeof NOWHERE>;

  constructor(context: SourceContext, quota: QuotaMeter) {
    this.#context = context;
    this.#quota = quota;
    this.#places = new ByMatch(context.services.db, 'youtube-place', NOWHERE);
  }

  streamIn({ hostname, pathname, searchParams }: URL) {
    if (!/(?:^|\.)youtube\.com$|^youtu\.be$/.test(hostname)) return undefined;
    const path = hostname === 'youtu.be' ? /^\/([^/]+)/ : /^\/(?:live|embed|video|shorts)\/([^/]+)/;
    return /^[\w-]{11}$/.exec(searchParams.get('v') ?? path.exec(pathname)?.[1] ?? '')?.[0];
  }

  async hear(visit: Visit) {
    try {
      if (this.#places.get(visit.matchId).videoId !== visit.stream) await this.#findChat(visit);
      return await this.#poll(visit);
    } catch (error) {
      if (error instanceof ChatEnded) return 'finished';
      throw error;
    }
  }

  leave(matchId: number) {
    this.#places.forget(matchId);
  }

  async #findChat(visit: Visit) {
    const { stream: videoId, matchId } = visit;
    const [video] = list((await this.#get('videos', { part: 'liveStreamingDetails', id: videoId }, visit)).items);
    if (!video) throw new Fault('blocked', 'YouTube has no public video at that address.');
    const details = fields(video).liveStreamingDetails;
    if (!details) throw new Fault('blocked', 'That video is not a live stream, so it has no live chat.');
    if (dig(details, 'actualEndTime')) throw new Fault('blocked', 'That stream is over. Import its chat as a file.');
    const chatId = filled(dig(details, 'activeLiveChatId'));
    if (!chatId) throw new Fault('blocked', 'That stream’s chat is not open. Waiting for it.', TIMING.chatOpensMs);
    this.#places.update(matchId, { videoId, chatId, pageToken: '' });
  }

  async #poll(visit: Visit) {
    const { room, matchId, onLive, signal } = visit;
    const { chatId, pageToken } = this.#places.get(matchId);
    const query = { liveChatId: chatId, part: 'snippet,authorDetails', maxResults: `${PAGE}`, profileImageSize: '240' };
    const page = await this.#get('liveChat/messages', { ...query, ...(pageToken && { pageToken }) }, visit);
    // With no token only the latest messages come, and an earlier ban would be missed.
    if (!pageToken) await room.doubt();
    onLive();
    const items = list(page.items).map(fields);
    for await (const batch of batchesOf(items, BATCH)) room.obey(batch, youtubeEvent);
    signal.throwIfAborted();
    this.#places.update(matchId, { pageToken: filled(page.nextPageToken) ?? pageToken });
    if (page.offlineAt) return 'finished';
    const askedMs = count(page.pollingIntervalMillis) ?? TIMING.pollMs;
    return items.length >= PAGE ? askedMs : Math.max(askedMs, this.#affordableMs(visit));
  }

  /** Polled as often as YouTube allows, a day's quota can be gone by half-time. */
  #affordableMs({ match: { kickoff }, chats }: Visit) {
    const leftMs = kickoff ? Date.parse(kickoff) + MATCH_MS - Date.now() : MATCH_MS;
    return Math.min((chats * Math.max(leftMs, LEAST_LEFT_MS)) / this.#quota.pollsLeft, TIMING.slowestChatPollMs);
  }

  async #get(call: Call, query: Record<string, string>, { matchId, signal }: Visit): Promise<Fields> {
    const { secrets, settings } = this.#context;
    const key = secrets.get('youtube');
    this.#quota.charge(call);
    const url = `${settings.value.youtubeUrl}/${call}?${new URLSearchParams(query)}`;
    const { ok, status, body } = await request('YouTube', url, { headers: { 'X-Goog-Api-Key': key }, signal });
    if (ok && body) return body;
    const { errors, message } = fields(body?.error);
    const { reason } = fields(list(errors)[0]);
    const answer = `YouTube answered ${status}${quote(message, key)}.`;
    if (reason === 'liveChatEnded') throw new ChatEnded();
    if (reason === 'quotaExceeded')
      throw new Fault(
        'blocked',
        'Google says that the key’s quota is used up, so bans go unheard. It is renewed at midnight, Pacific Time.',
      );
    if (reason === 'pageTokenInvalid' || reason === 'liveChatNotFound' || reason === 'liveChatDisabled') {
      this.leave(matchId);
      throw new Fault('http', `${answer} Some messages may be missed. Trying again.`);
    }
    if (ok || status === 429 || status >= 500 || reason === 'rateLimitExceeded')
      throw new Fault('http', `${answer} Trying again.`);
    throw new Fault(
      'blocked',
      `${answer} Check that the key may use the YouTube Data API, and that the chat is public.`,
    );
  }
}
