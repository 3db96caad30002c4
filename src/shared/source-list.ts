import { z } from 'zod';

export interface SourceSpec {
  label: string;
  /** Its environment variable, and its file when the keychain has encrypted it. */
  key?: { label: string; variable: string; file: string };
  /** The settings that say where its service is. */
  addresses?: Record<string, { label: string; standard: string }>;
  /** For the chat of one stream, whose address the user pastes. */
  chat?: { about: string; example: string };
}

/** The contract, the settings, the keys and the console's fields are all made from this list. */
const SPECS = {
  x: {
    label: 'X',
    key: { label: 'X bearer token', variable: 'TOUCHLINE_X_TOKEN', file: 'x.key' },
    addresses: { xUrl: { label: 'X API', standard: 'https://api.x.com' } },
  },
  bluesky: {
    label: 'Bluesky',
    addresses: {
      // A path under `/xrpc/` speaks Jetstream v2, and any other v1.
      jetstreamUrl: { label: 'Bluesky Jetstream', standard: 'wss://jetstream2.us-east.bsky.network/subscribe' },
      appViewUrl: { label: 'Bluesky AppView', standard: 'https://public.api.bsky.app' },
    },
  },
  youtube: {
    label: 'YouTube',
    key: { label: 'YouTube API key', variable: 'TOUCHLINE_YOUTUBE_TOKEN', file: 'youtube.key' },
    addresses: { youtubeUrl: { label: 'YouTube API', standard: 'https://youtube.googleapis.com/youtube/v3' } },
    chat: {
      about: 'The live chat of a public stream. Bans are obeyed, but YouTube may not tell of a deleted message.',
      example: 'https://www.youtube.com/watch?v=…',
    },
  },
  twitch: {
    label: 'Twitch',
    addresses: { twitchUrl: { label: 'Twitch chat', standard: 'wss://irc-ws.chat.twitch.tv' } },
    chat: {
      about: 'A channel’s chat: free, with no login. Deletes, time-outs and bans are obeyed.',
      example: 'https://www.twitch.tv/…',
    },
  },
  matchData: {
    label: 'Match data',
    key: { label: 'football-data.org key', variable: 'TOUCHLINE_MATCH_DATA_TOKEN', file: 'match-data.key' },
    addresses: { matchDataUrl: { label: 'football-data.org API', standard: 'https://api.football-data.org/v4' } },
  },
  feed: { label: 'Own feed' },
} satisfies Record<string, SourceSpec>;

type Specs = typeof SPECS;

export type SourceName = keyof Specs;
export const SourceName = z.enum(Object.keys(SPECS) as SourceName[]);
export const SOURCES: Record<SourceName, SourceSpec> & Specs = SPECS;

/** The sources that can follow another match with no more input. A chat needs its stream's address. */
export const SharedSourceName = z.enum(SourceName.options.filter((name) => !SOURCES[name].chat));

export type KeyName = { [Name in SourceName]: Specs[Name] extends { key: object } ? Name : never }[SourceName];
export const hasKey = (name: SourceName): name is KeyName => SOURCES[name].key !== undefined;
export const KeyName = z.enum(SourceName.options.filter(hasKey));

type AddressesOf<Spec> = Spec extends { addresses: infer Addresses } ? keyof Addresses : never;
export type AddressName = AddressesOf<Specs[SourceName]>;

export const ADDRESSES = SourceName.options.flatMap((source) =>
  Object.entries(SOURCES[source].addresses ?? {}).map(([name, spec]) => ({
    ...spec,
    source,
    name: name as AddressName,
  })),
);
