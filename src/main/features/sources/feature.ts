import { DEFAULT_SOURCE_SETTINGS, type sourcesContract } from '../../../shared/contract/sources.ts';
import { SourceName } from '../../../shared/source-list.ts';
import type { Services } from '../../live/services.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import type { Feature } from '../feature.ts';
import { BlueskySource } from './bluesky/bluesky-source.ts';
import { ChatSource } from './chat/chat-source.ts';
import { TwitchChat } from './chat/twitch.ts';
import { QuotaMeter } from './chat/youtube-quota.ts';
import { YouTubeChat } from './chat/youtube.ts';
import { sourceHandlers } from './handlers.ts';
import { MatchDataSource } from './match-data/match-data-source.ts';
import { OwnFeed } from './own-feed.ts';
import { Player } from './replay/player.ts';
import { Secrets } from './secrets.ts';
import { Switchboard } from './switchboard.ts';
import { followKickoff } from './x/stream-end.ts';
import { XSource } from './x/x-source.ts';

export function createSources(services: Services): Feature<typeof sourcesContract> & { player: Player } {
  const settings = new StoredValue(services.db, 'sources', DEFAULT_SOURCE_SETTINGS);
  const context = { services, settings, secrets: new Secrets(services) };
  const quota = new QuotaMeter(context);
  const sources = {
    x: new XSource(context),
    bluesky: new BlueskySource(context),
    youtube: new ChatSource(services, new YouTubeChat(context, quota)),
    twitch: new ChatSource(services, new TwitchChat(context)),
    matchData: new MatchDataSource(context),
    feed: new OwnFeed(services),
  };
  const switchboard = new Switchboard(services, sources);
  followKickoff(services, switchboard);
  const player = new Player(services);
  const closing = new AbortController();
  let sweeping: Promise<void> | undefined;
  let ticker: NodeJS.Timeout | undefined;

  return {
    player,
    handlers: {
      ...sourceHandlers(context, sources, switchboard, quota),
      replay: () => ({ replay: player.state }),
      'replay/start': ({ matchId, alongside, speed, playing }) => player.start([matchId, ...alongside], speed, playing),
      'replay/control': (control) => player.control(control),
      'replay/stop': () => player.stop().then(() => ({})),
    },

    start() {
      switchboard.start();
      sweeping = sources.x.compliance.run(closing.signal);
      player.stop().catch(() => {});
      // Silence grows, and a rate falls, without any event.
      ticker = setInterval(() => {
        if (SourceName.options.some((name) => sources[name].health.state !== 'off')) services.events.notify('sources');
      }, 1000).unref();
    },

    async close() {
      clearInterval(ticker);
      player.close();
      closing.abort();
      await Promise.all([switchboard.close(), sweeping]);
    },
  };
}
