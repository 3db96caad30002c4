import { z } from 'zod';
import { Match, MomentKind } from '../match.ts';
import { CREW } from '../roles.ts';
import { ADDRESSES, type AddressName, KeyName, SourceName } from '../source-list.ts';
import { Dedicated, MatchId } from './matches.ts';
import { Nothing, command, query } from './operation.ts';

/** Anything else could not be sent in a header, and the error would quote it. */
export const Key = z
  .string()
  .trim()
  .regex(/^[!-~]{1,2000}$/, 'a key has no spaces or accents');

const isPlain = ({ username, password, search, hash }: URL) => !(username || password || search || hash);
const isLoopback = ({ hostname }: URL) => ['127.0.0.1', 'localhost', '[::1]'].includes(hostname);

const address = (scheme: 'http' | 'ws') =>
  z
    .string()
    .trim()
    .max(500)
    .refine((text) => {
      const url = URL.parse(text);
      return (
        url && isPlain(url) && (url.protocol === `${scheme}s:` || (url.protocol === `${scheme}:` && isLoopback(url)))
      );
    }, `expected a ${scheme}s:// address with no query or password (${scheme}:// is for this machine only)`)
    .overwrite((text) => text.replace(/\/+$/, ''));

const byAddress = <Value>(valueOf: (standard: string) => Value) =>
  Object.fromEntries(ADDRESSES.map(({ name, standard }) => [name, valueOf(standard)])) as Record<AddressName, Value>;

export const SourceSettings = z.object({
  ...byAddress((standard) => address(standard.startsWith('ws') ? 'ws' : 'http')),
  /** The most that X may cost in a calendar month (UTC). */
  xCapUsd: z.number().min(0).max(1_000_000),
  xPostUsd: z.number().min(0.0001).max(1),
  xUserUsd: z.number().min(0).max(1),
  /** The units of YouTube's quota that may be used in a day. */
  youtubeCapUnits: z.number().int().min(0).max(100_000_000),
  fetchLikes: z.boolean(),
});
export type SourceSettings = z.infer<typeof SourceSettings>;

export const DEFAULT_SOURCE_SETTINGS: SourceSettings = {
  ...byAddress((standard) => standard),
  xCapUsd: 25,
  xPostUsd: 0.005,
  xUserUsd: 0.01,
  youtubeCapUnits: 10_000,
  fetchLikes: true,
};

/** `retrying` recovers by itself, and `blocked` needs the user. A `finished` source still re-checks its posts. */
const SourceState = z.enum(['off', 'connecting', 'live', 'retrying', 'blocked', 'finished']);

export const SourceHealth = z.object({
  state: SourceState,
  /** The matches that it follows, in the order in which they were added. A chat has the address of its stream. */
  matches: z.array(z.object({ matchId: MatchId, address: z.string().optional(), state: SourceState })),
  /** These fields are the first match's. */
  matchId: MatchId.optional(),
  address: z.string().optional(),
  /** What is wrong now, and what to do about it. */
  problems: z.array(z.string()),
  /** What has happened, latest first: above all, any loss of posts. */
  notices: z.array(z.object({ atMs: z.number(), text: z.string(), times: z.number().int() })),
  /** New posts a second, over the last ten. */
  rate: z.number(),
  /** Posts that it holds, and cannot pass on yet. */
  waiting: z.number().int(),
  /** Since the last sign of life. Absent before the first. */
  silentMs: z.number().optional(),
  /** These count from the start of the core. */
  added: z.number().int(),
  duplicates: z.number().int(),
  skipped: z.number().int(),
  erased: z.number().int(),
});
export type SourceHealth = z.infer<typeof SourceHealth>;

export const CapLevel = z.enum(['fine', 'near', 'capped']);
export type CapLevel = z.infer<typeof CapLevel>;

export const Spend = z.object({
  month: z.string(),
  usd: z.number(),
  capUsd: z.number(),
  posts: z.number().int(),
  users: z.number().int(),
  level: CapLevel,
});
export type Spend = z.infer<typeof Spend>;

/** YouTube's day is that of Pacific Time. */
export const Quota = z.object({
  day: z.string(),
  units: z.number().int(),
  capUnits: z.number().int(),
  level: CapLevel,
});
export type Quota = z.infer<typeof Quota>;

export const SourcesOverview = z.object({
  health: z.record(SourceName, SourceHealth),
  /** Stored posts that wait to be scored. */
  backlog: z.number().int(),
  settings: SourceSettings,
  /** Where each key is. The keys themselves are never given out. */
  keys: z.record(KeyName, z.enum(['none', 'environment', 'keychain', 'memory'])),
  hasKeychain: z.boolean(),
  spend: Spend,
  quota: Quota,
  /** The searches of X that are running or waiting. */
  searches: z.array(z.object({ matchId: MatchId, purpose: z.enum(['gap', 'collect']), added: z.number().int() })),
});
export type SourcesOverview = z.infer<typeof SourcesOverview>;

export const Fixture = z.object({ fixtureId: z.number().int(), competition: z.string().optional(), match: Match });
export type Fixture = z.infer<typeof Fixture>;

const Speed = z.number().min(1).max(60);

export const Replay = z.object({
  /** Each stored match, and the rehearsal match that its posts go into. Seeking back makes new ones. */
  matches: z.array(z.object({ matchId: MatchId, originalId: MatchId })),
  /** These fields are the first match's. */
  matchId: MatchId,
  originalId: MatchId,
  playing: z.boolean(),
  /** Posts from before the position are still going in. */
  seeking: z.boolean(),
  speed: Speed,
  positionMs: z.number(),
  /** The first match's clock at the position, such as "66'". */
  clock: z.string().optional(),
  fromMs: z.number(),
  toMs: z.number(),
  /** Where it can jump to. They name no team or player, which would give the match away. */
  cues: z.array(
    z.object({ originalId: MatchId, momentId: z.string(), kind: MomentKind, clock: z.string().optional() }),
  ),
});
export type Replay = z.infer<typeof Replay>;

const ids = z.array(z.string().min(1).max(500)).max(10_000).default([]);

export const sourcesContract = {
  sources: query({
    summary: 'The health and settings of each source, what X has cost, and YouTube’s quota.',
    input: Nothing,
    output: SourcesOverview,
    topics: ['sources'],
    roles: CREW,
  }),
  'sources/update': command({
    summary: 'Change some settings of the sources. Addresses can be changed only on the machine that runs Touchline.',
    input: SourceSettings.partial(),
    output: SourceSettings,
  }),
  'sources/key': command({
    summary: 'Keep a key in the system keychain or, with none, in memory. Null forgets it.',
    input: z.object({ source: KeyName, key: Key.nullable() }),
    output: Nothing,
  }),
  'sources/start': command({
    summary: 'Turn a source on for a match, in place of any others or beside them. It stays on across restarts.',
    input: z.object({
      source: SourceName,
      matchId: MatchId,
      add: z.boolean().default(false).describe('Go on following the other matches, on the same connection.'),
      address: z.string().trim().max(500).optional().describe('YouTube and Twitch: the address of the stream.'),
      catchUp: z.boolean().default(false).describe('Bluesky: begin an hour before kick-off, up to 36 hours ago.'),
      fixtureId: z.number().int().positive().optional().describe('Match data: found by teams and date if absent.'),
    }),
    output: Nothing,
  }),
  'sources/stop': command({
    summary: 'Turn a source off, or drop one of its matches and leave the rest connected.',
    input: z.object({ source: SourceName, matchId: MatchId.optional() }),
    output: Nothing,
  }),
  'sources/terms': query({
    summary: 'The rules that X would be given for a match.',
    input: z.object({ matchId: MatchId }),
    output: z.object({ rules: z.array(z.string()) }),
    topics: ['matches'],
  }),
  'sources/collect': command({
    summary: 'Search X for the posts of a past match, inside the spend cap: by default from -30 to +150 minutes.',
    input: z.object({ matchId: MatchId, from: z.iso.datetime().optional(), to: z.iso.datetime().optional() }),
    output: Nothing,
  }),
  'sources/collect/cancel': command({
    summary: 'Stop collecting. What is stored stays.',
    input: Nothing,
    output: Nothing,
  }),
  'sources/fixtures': command({
    summary: "Ask football-data.org for a day's fixtures (UTC).",
    input: z.object({ date: z.iso.date() }),
    output: z.object({ fixtures: z.array(Fixture) }),
  }),
  posts: command({
    summary: 'Your own feed. Posts are stored before it answers, and one sent again with other content is an edit.',
    input: z.object({
      posts: z.array(z.unknown()).max(10_000).default([]),
      deletes: ids.describe('The ids of posts to erase for good.'),
      deleteAuthors: ids.describe('Authors whose stored posts to erase, by id, or else @handle, or else name:NAME.'),
      matchId: MatchId.optional().describe("If absent: the feed's matches, or else the matches of the posts' hours."),
      dedicated: Dedicated,
    }),
    output: z.object({
      read: z.number().int(),
      added: z.number().int(),
      edited: z.number().int(),
      duplicates: z.number().int(),
      deleted: z.number().int(),
      /** Stored, but in no match until one is created for their hours. */
      unmatched: z.number().int(),
    }),
  }),
  replay: query({
    summary: 'The replay, if there is one.',
    input: Nothing,
    output: z.object({ replay: Replay.optional() }),
    topics: ['sources'],
    roles: CREW,
  }),
  'replay/start': command({
    summary: 'Play a stored match again as a rehearsal, in place of any other replay, and open it.',
    input: z.object({
      matchId: MatchId,
      alongside: z.array(MatchId).max(19).default([]).describe('Other matches of its day, to play on the same clock.'),
      speed: Speed.default(10),
      playing: z.boolean().default(true),
    }),
    output: Replay,
  }),
  'replay/control': command({
    summary: 'Play, pause, change speed, seek to a time, or jump to just before a moment.',
    input: z.object({
      playing: z.boolean().optional(),
      speed: Speed.optional(),
      positionMs: z.number().optional(),
      momentId: z.string().optional(),
      originalId: MatchId.optional().describe('The match of that moment, if not the first.'),
    }),
    output: Replay,
  }),
  'replay/stop': command({
    summary: 'End the replay, and remove its rehearsal matches.',
    input: Nothing,
    output: Nothing,
  }),
};
