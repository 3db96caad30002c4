import { z } from 'zod';
import { EncoderStatus, ProviderChoice } from '../encoder-status.ts';
import { MOST_WATCH_TOPICS, WatchTopic } from '../risks.ts';
import { CREW } from '../roles.ts';
import { DEFAULT_THRESHOLDS, OperatingPoint, TermChanges, Thresholds } from '../scores.ts';
import { MatchId } from './matches.ts';
import { Nothing, command, query } from './operation.ts';

export const Settings = z.object({
  thresholds: Thresholds,
  terms: TermChanges,
  watchTopics: z.array(WatchTopic).max(MOST_WATCH_TOPICS),
  /** A folder that holds the encoder's files, for a machine with no network. Empty: download it once. */
  encoderFolder: z.string().max(4096),
  /** `auto` goes by a short trial, remembered for the machine. */
  provider: ProviderChoice,
  theme: z.enum(['dark', 'light']),
  /** The match that the console opens on. */
  openMatchId: MatchId.nullable(),
  /** Whether other machines may reach the console and its outputs. */
  openToNetwork: z.boolean(),
  /** Whether they may do so over plain HTTP, as well as HTTPS. */
  allowHttp: z.boolean(),
  /** A match is removed this many days after it was played and last gained a post. Null keeps every match. */
  keepDays: z.number().int().min(1).max(36_500).nullable(),
});
export type Settings = z.infer<typeof Settings>;

export const DEFAULT_SETTINGS: Settings = {
  thresholds: DEFAULT_THRESHOLDS,
  terms: { added: [], allowed: [] },
  watchTopics: [],
  encoderFolder: '',
  provider: 'auto',
  theme: 'dark',
  openMatchId: null,
  openToNetwork: false,
  allowHttp: true,
  keepDays: null,
};

export const isOpenToHttp = ({ openToNetwork, allowHttp }: Settings) => openToNetwork && allowHttp;

export const Status = z.object({
  encoder: EncoderStatus,
  /** Stored posts that wait for the fast lane. */
  backlog: z.number().int(),
  /** The import that is running, if one is. */
  importing: z.object({ file: z.string(), share: z.number(), read: z.number().int() }).optional(),
  /** The user's active engagement model, if it cannot judge worth and the shipped one stands in. */
  outdatedModel: z.string().optional(),
  /** What went wrong in the background, while it stays wrong. */
  fault: z.string().optional(),
});
export type Status = z.infer<typeof Status>;

export const settingsContract = {
  status: query({
    summary: 'What the core is doing.',
    input: Nothing,
    output: Status,
    topics: ['status', 'settings'],
    roles: CREW,
  }),
  settings: query({
    summary: 'The stored settings.',
    input: Nothing,
    output: Settings,
    topics: ['settings'],
    roles: CREW,
  }),
  'settings/update': command({ summary: 'Change some settings.', input: Settings.partial(), output: Settings }),
  'operating-points': query({
    summary: 'The measured precision and recall of the active moderator, by threshold.',
    input: Nothing,
    output: z.object({ toxicity: z.array(OperatingPoint), hate: z.array(OperatingPoint) }),
    topics: ['settings'],
    roles: CREW,
  }),
  'encoder/retry': command({ summary: 'Try again to load the encoder.', input: Nothing, output: Nothing }),
  addresses: query({
    summary: 'Where a browser or a second desk opens this console, and the tokens of the desk and of your own feed.',
    input: Nothing,
    output: z.object({
      urls: z.array(z.string()),
      token: z.string(),
      postsToken: z.string(),
      /** The SHA-256 fingerprint of the certificate, while HTTPS is served. */
      fingerprint: z.string().optional(),
    }),
    topics: ['settings'],
  }),
};
