import { z } from 'zod';
import { Curve } from '../models.ts';
import { CREW } from '../roles.ts';
import { MatchId } from './matches.ts';
import { Nothing, command, query } from './operation.ts';
import { Card, QueueRequest } from './queues.ts';

export const SLATE_SIZE = 5;
export const LARGEST_SLATE = 20;
export const LONGEST_SUGGESTION_SECONDS = 240;

/** How the log names one of a match's own topics. A file may use any other label for topics of its own. */
export const topicLabel = (topic: number) => `#${topic}`;
export const isTopicLabel = (label: string) => /^#\d+$/.test(label);

export const MatchTopic = z.object({
  id: z.number().int(),
  words: z.array(z.string()),
  /** Of those in the queue. */
  posts: z.number().int(),
  typical: z.string().optional(),
  /** Posts in each step of the match. */
  volume: z.array(z.number().int()),
});
export type MatchTopic = z.infer<typeof MatchTopic>;

export const MatchTopics = z.object({
  topics: z.array(MatchTopic),
  /** Topics with no post in the queue, which a viewers' log may still name. */
  unqueued: z.array(MatchTopic.pick({ id: true, words: true })),
  fromMs: z.number(),
  stepMs: z.number(),
});
export type MatchTopics = z.infer<typeof MatchTopics>;

export const EngagementKind = z.enum(['like', 'reply', 'repost', 'quote']);
export type EngagementKind = z.infer<typeof EngagementKind>;

/** `engaged` is an engagement of no stated kind. */
export const EventKind = z.enum(['shown', 'engaged', ...EngagementKind.options]);
export type EventKind = z.infer<typeof EventKind>;

export const ViewerId = z.string().min(1).max(200);
export const Target = z.enum(['all', ...EngagementKind.options]);
export type Target = z.infer<typeof Target>;

export const Variant = z.enum(['best', 'published', 'logistic']);
export type Variant = z.infer<typeof Variant>;

export const AudienceSettings = z.object({
  periodMinutes: z.number().min(0.1).max(525_600),
  target: Target,
  /** Training leaves out viewers with fewer impressions or, in a log that has none, fewer engagements. */
  leastActivity: z.number().int().min(0),
});
export type AudienceSettings = z.infer<typeof AudienceSettings>;

/** Over the shown topics of the log's last periods, which the model had not seen. */
export const ChoiceFigures = z.object({ auc: z.number().nullable(), crossEntropy: z.number() });
export type ChoiceFigures = z.infer<typeof ChoiceFigures>;

export const ChoiceReport = ChoiceFigures.extend({
  variant: Variant,
  trainedAt: z.string(),
  baseline: ChoiceFigures,
  viewers: z.number().int(),
  viewersLeftOut: z.number().int(),
  periods: z.number().int(),
  testPeriods: z.number().int(),
  topics: z.array(z.string()),
  curve: Curve,
  trials: z.array(z.object({ settings: z.record(z.string(), z.unknown()), validationLoss: z.number().optional() })),
  /** Each filter's weights, from the last period backwards. */
  timeFilters: z.array(z.array(z.number())),
  /** [j][k]: how the chance of engaging with j changes when k is beside it, in place of the median topic. */
  effects: z.array(z.array(z.number())),
});
export type ChoiceReport = z.infer<typeof ChoiceReport>;

export const LogSummary = z.object({
  added: z.number().int(),
  duplicates: z.number().int(),
  skipped: z.number().int(),
  warnings: z.array(z.string()),
  importId: z.number().int().optional(),
  /** Whether it took the place of an earlier import of the same log. */
  replaced: z.boolean().optional(),
});
export type LogSummary = z.infer<typeof LogSummary>;

export const LogImport = z.object({
  id: z.number().int(),
  name: z.string(),
  importedMs: z.number(),
  /** In the file, with the times of the first and the last. */
  events: z.number().int(),
  fromMs: z.number(),
  toMs: z.number(),
});
export type LogImport = z.infer<typeof LogImport>;

/** A match's audience, or the simulated one. */
export const AudienceId = z.union([MatchId, z.literal('simulation')]);
export type AudienceId = z.infer<typeof AudienceId>;

export const Audience = z.object({
  topics: z.array(z.object({ topic: z.string(), shown: z.number(), engaged: z.number(), value: z.number() })),
  report: ChoiceReport.optional(),
  training: z.object({ message: z.string(), share: z.number().optional() }).optional(),
});
export type Audience = z.infer<typeof Audience>;

export const ViewerView = z.object({
  /** Their latest periods, earliest first. */
  history: z.array(z.object({ atMs: z.number(), shown: z.array(z.string()), engaged: z.array(z.string()) })),
  slate: z.array(z.object({ topic: z.string(), chance: z.number() })),
});
export type ViewerView = z.infer<typeof ViewerView>;

const OfMatch = z.object({ matchId: MatchId });
const OfAudience = z.object({ audience: AudienceId });
const size = z.number().int().min(1).max(LARGEST_SLATE).default(SLATE_SIZE);

export const audienceContract = {
  topics: query({
    summary: 'What the crowd is talking about, largest topic first. A topic keeps its id through the match.',
    input: OfMatch,
    output: MatchTopics,
    topics: ['audience'],
    roles: CREW,
  }),
  'rundown/suggest': query({
    summary: 'A varied set of posts for the editor to review. It approves nothing.',
    input: QueueRequest.pick({ matchId: true, momentId: true, fromMs: true, toMs: true }).extend({
      size,
      seconds: z
        .number()
        .int()
        .min(1)
        .max(LONGEST_SUGGESTION_SECONDS)
        .optional()
        .describe('Fill this much air time, from both sides, in place of `size` posts.'),
    }),
    output: z.object({
      /** What chose the topics: the trained model, the log's rates, or with no log the posts' own ranks. */
      basis: z.enum(['model', 'rates', 'ranks']),
      picks: z.array(
        z.object({
          card: Card,
          topic: z.number().int(),
          chance: z.number().optional(),
          seconds: z.number().describe('How long it needs on air.'),
        }),
      ),
    }),
    roles: ['editor'],
  }),
  audience: query({
    summary: 'The totals of a log by topic, and the report of its model.',
    input: OfAudience,
    output: Audience,
    topics: ['audience'],
  }),
  'audience/import': command({
    summary: "Add a file of impressions and engagements to a match's log. The same log again replaces it.",
    input: OfMatch.extend({ path: z.string() }),
    output: LogSummary,
    local: true,
  }),
  'audience/import/check': command({
    summary: 'Whether a log is mostly about another match or day. It stores nothing.',
    input: OfMatch.extend({ path: z.string() }),
    output: z.object({ doubts: z.array(z.string()) }),
    local: true,
  }),
  'audience/imports': query({
    summary: "The files in a match's log, latest first.",
    input: OfMatch,
    output: z.object({ imports: z.array(LogImport) }),
    topics: ['audience'],
  }),
  'audience/imports/remove': command({
    summary: 'Remove the events that only this file gave, and a model that was trained on them.',
    input: OfMatch.extend({ importId: z.number().int() }),
    output: Nothing,
  }),
  'audience/feed': query({
    summary:
      "How many posts the viewer feed has, how many are this match's, and how many of those its log knows by topic.",
    input: OfMatch,
    output: z.object({ posts: z.number().int(), inMatch: z.number().int(), onLoggedTopics: z.number().int() }),
    topics: ['audience', 'desk', 'settings'],
  }),
  'audience/log': command({
    summary: "Add rows to a match's log. Each has the fields of a log file's row.",
    input: OfMatch.extend({ rows: z.array(z.unknown()).max(10_000) }),
    output: LogSummary,
  }),
  'audience/train': command({
    summary: "Train a match's choice model on its log. The feed uses it at once.",
    input: OfMatch.extend({ variant: Variant.default('best') }),
    output: ChoiceReport,
  }),
  'audience/simulate': command({
    summary: 'Invent an audience and train on it, to show what a log gives. Nothing is stored.',
    input: Nothing,
    output: ChoiceReport,
  }),
  'audience/value': command({
    summary: 'Set what an engagement with a topic is worth in a slate. The default is 1, and 0 keeps it out.',
    input: OfMatch.extend({ topic: z.string().min(1).max(200), value: z.number().min(0).max(1000) }),
    output: Nothing,
  }),
  'audience/viewers': query({
    summary: 'The first few viewers whose ids start with some text.',
    input: OfAudience.extend({ prefix: z.string().max(200).default('') }),
    output: z.object({ viewers: z.array(z.string()) }),
    topics: ['audience'],
  }),
  'audience/viewer': query({
    summary: "A viewer's history, and the topics that they would be shown next.",
    input: OfAudience.extend({ viewer: ViewerId, size }),
    output: ViewerView,
    topics: ['audience'],
  }),
  'audience/erase': command({
    summary: 'Erase all that is logged of a viewer, in every match.',
    input: z.object({ viewer: ViewerId }),
    output: z.object({ erased: z.number().int() }),
  }),
  'audience/settings': query({
    summary: "The settings of the log and of training, and the viewer feed's addresses and token.",
    input: Nothing,
    output: AudienceSettings.extend({ feedToken: z.string(), feedPages: z.array(z.string()) }),
    topics: ['settings'],
  }),
  'audience/settings/update': command({
    summary: 'Change some of those settings. A trained model keeps its own period and target until it is retrained.',
    input: AudienceSettings.partial(),
    output: Nothing,
  }),
  'audience/rotate-token': command({
    summary: 'Give the viewer feed a new token, and cut off the pages that have the old one.',
    input: Nothing,
    output: z.object({ feedToken: z.string() }),
  }),
};
