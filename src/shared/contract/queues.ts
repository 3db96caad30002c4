import { z } from 'zod';
import { Relevance, Side } from '../match.ts';
import { Adjustment } from '../merit.ts';
import { Post } from '../post.ts';
import { Risk, RiskFlag } from '../risks.ts';
import { CREW } from '../roles.ts';
import { FeatureValue, HoldReason, Mood, Scores } from '../scores.ts';
import { MatchId } from './matches.ts';
import { query } from './operation.ts';

/** What an editor has decided about a post. `released` lifts its holds; `rejected` takes it and its near-duplicates out of the queues. */
export const Decision = z.enum(['approved', 'rejected', 'released']);
export type Decision = z.infer<typeof Decision>;

export const Card = z.object({
  post: Post,
  /** Rises whenever anything that would air changes. */
  version: z.number().int(),
  scores: Scores,
  predictedLikes: z.number(),
  /** Whether that has been set against real counts from the post's network. Until then it is a relative estimate. */
  refitted: z.boolean(),
  held: z.array(HoldReason),
  /** Its risks that are set to hold or to warn, and its watch topic. */
  flags: z.array(RiskFlag),
  relevance: Relevance,
  /** How many near-duplicates are folded under it. */
  similar: z.number().int(),
  /** What has moved it from the place that its merit alone gives it. Only Best has any. */
  adjustments: z.array(Adjustment),
  decision: Decision.optional(),
});
export type Card = z.infer<typeof Card>;

/** The filters, in the order in which the funnel applies them. */
export const Stage = z.enum(['quality', 'relevance', 'moderation', 'sentiment']);
export type Stage = z.infer<typeof Stage>;

export const STAGE_OF_REASON: Record<HoldReason, Stage> = {
  truncated: 'quality',
  language: 'quality',
  repost: 'quality',
  spam: 'quality',
  irrelevant: 'relevance',
  toxic: 'moderation',
  swearing: 'moderation',
  risk: 'moderation',
  sensitive: 'quality',
  emote: 'quality',
  blocked: 'moderation',
  sentiment: 'sentiment',
};

export const reasonsAt = (stage: Stage) => HoldReason.options.filter((reason) => STAGE_OF_REASON[reason] === stage);

export const MOST_CARDS = 1000;

export const QueueRequest = z.object({
  matchId: MatchId,
  momentId: z.string().optional(),
  fromMs: z.number().optional(),
  toMs: z.number().optional(),
  /** `reactions` is Best, `voices` is Most liked, and `held` and `rejected` show the rest. */
  view: z.enum(['voices', 'reactions', 'held', 'rejected']).default('voices'),
  /** In the `held` view, only the posts held for this. */
  reason: HoldReason.optional(),
  /** In the `held` view, only the posts that have this risk, or a watch topic. */
  risk: z.enum([...Risk.options, 'watched']).optional(),
  /** In the `held` view, only the posts that this step of the funnel was the first to stop. */
  stage: Stage.optional(),
  side: Side.optional(),
  mood: Mood.optional(),
  media: z.boolean().optional(),
  topic: z.number().int().optional(),
  /** Words, tags or handles that a post must all have. A search folds nothing and caps no author. */
  search: z.string().max(200).optional(),
  /** Only the posts folded under this one's card. */
  similarTo: z.string().optional(),
  limit: z.number().int().min(1).max(MOST_CARDS).default(50),
});
export type QueueRequest = z.infer<typeof QueueRequest>;

/** For `GET /v1/export`. The view `all` is every scored post of the match. */
export const ExportRequest = QueueRequest.omit({ limit: true }).extend({
  view: z.enum([...QueueRequest.shape.view.unwrap().options, 'all']).default('all'),
  format: z.enum(['csv', 'jsonl']).default('csv'),
});
export type ExportRequest = z.infer<typeof ExportRequest>;

export const Queue = z.object({
  cards: z.array(Card),
  /** The posts in this view, before folding and the limit. */
  total: z.number().int(),
  hasMore: z.boolean(),
});
export type Queue = z.infer<typeof Queue>;

export const HISTOGRAM_BINS = 50;

export const Funnel = z.object({
  read: z.number().int(),
  /** How many posts are left after each stage, in order, and after the editors' rejections: those in the queue. */
  left: z.record(z.enum([...Stage.options, 'review']), z.number()),
  /** How many posts carry each reason. A post may carry several. */
  held: z.record(HoldReason, z.number()),
  /** The posts that reach moderation, in equal bins from 0 to 1, and by tier. */
  toxicity: z.array(z.number()),
  hate: z.array(z.number()),
  tiers: z.array(z.number()),
  /** How many of those each slider holds where it stands. */
  heldBy: z.object({ toxicity: z.number(), hate: z.number(), tier: z.number() }),
  /** The posts that pass moderation. */
  moods: z.record(Mood, z.number()),
  fullLane: z.number().int(),
});
export type Funnel = z.infer<typeof Funnel>;

export const Inspection = Card.extend({
  features: z.array(FeatureValue),
  /** The listed terms that it contains. */
  terms: z.array(z.string()),
  model: z.string(),
});
export type Inspection = z.infer<typeof Inspection>;

export const queuesContract = {
  queue: query({
    summary: 'A ranked queue for a match, a moment or a span, under the stored thresholds.',
    input: QueueRequest,
    output: Queue,
    topics: ['posts', 'settings', 'moments', 'desk'],
    roles: CREW,
  }),
  funnel: query({
    summary: 'How many posts of a match pass each filter, and how their scores are spread.',
    input: z.object({ matchId: MatchId }),
    output: Funnel,
    topics: ['posts', 'settings', 'desk'],
    roles: CREW,
  }),
  inspect: query({
    summary: 'Why a post ranks as it does.',
    input: z.object({ matchId: MatchId, postId: z.string() }),
    output: Inspection,
    topics: ['posts', 'settings', 'desk'],
    roles: CREW,
  }),
};
