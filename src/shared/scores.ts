import { z } from 'zod';
import { RiskFindings, RiskPolicy } from './risks.ts';
import { Appraisal, Group } from './worth.ts';

/** In the order of the stages that give them. */
export const HoldReason = z.enum([
  'truncated',
  'language',
  'repost',
  'spam',
  'sensitive',
  'emote',
  'irrelevant',
  'toxic',
  'swearing',
  'risk',
  'sentiment',
  'blocked',
]);
export type HoldReason = z.infer<typeof HoldReason>;

export const Lane = z.enum(['fast', 'full']);
export type Lane = z.infer<typeof Lane>;

export const Mood = z.enum(['positive', 'neutral', 'negative']);
export type Mood = z.infer<typeof Mood>;

const MOOD_THRESHOLD = 0.2;

export function moodOf(sentiment: number): Mood {
  if (sentiment > MOOD_THRESHOLD) return 'positive';
  return sentiment < -MOOD_THRESHOLD ? 'negative' : 'neutral';
}

/** Broadcast tiers of language, by index. No setting releases the last, which a station's own terms share. */
export const TIER_NAMES = ['none', 'mild', 'medium', 'strong', 'strongest', 'slur'] as const;
const Tier = z.number().int().min(0).max(5);
export const SLUR_TIER = 5;

/** What the models say of a post. Thresholds are applied later, when a queue is read. */
export const Scores = Appraisal.extend({
  /** A calibrated probability that the post is unfit to air. */
  toxicity: z.number(),
  /** The probability of hate against a group: never above `toxicity`. */
  hate: z.number(),
  /** The strongest listed term in anything that would air with the post. */
  tier: Tier,
  sentiment: z.number(),
  ...RiskFindings.shape,
  lane: Lane,
});
export type Scores = z.infer<typeof Scores>;

export const predictedLikes = (engagement: number) => Math.max(0, Math.round(10 ** engagement - 1));

const probability = z.number().min(0).max(1);

export const Thresholds = z.object({
  toxicity: probability,
  hate: probability,
  /** The strongest tier that may air. */
  tier: Tier.max(SLUR_TIER - 1),
  moods: z.array(Mood),
  risks: RiskPolicy.optional(),
});
export type Thresholds = z.infer<typeof Thresholds>;

export const PRESETS = {
  daytime: { toxicity: 0.5, hate: 0.5, tier: 0 },
  watershed: { toxicity: 0.8, hate: 0.5, tier: 3 },
} as const;

export const DEFAULT_THRESHOLDS: Thresholds = { ...PRESETS.daytime, moods: [...Mood.options] };

/** Precision and recall of holding at or above a threshold, measured on held-out labelled posts. */
export const OperatingPoint = z.object({ threshold: z.number(), precision: z.number(), recall: z.number() });
export type OperatingPoint = z.infer<typeof OperatingPoint>;

/** One input of the engagement model, as the inspector lists it. */
export const FeatureValue = z.object({
  group: Group,
  name: z.string(),
  /** Absent where the source lacks the field. */
  value: z.string().optional(),
});
export type FeatureValue = z.infer<typeof FeatureValue>;

const TypedTerm = z.string().trim().min(1).max(100, 'A term can have up to 100 characters.');

/** The user's changes to the term list. An added term holds at all hours, unless it is given a lower tier. */
export const TermChanges = z.object({
  added: z.array(z.object({ term: TypedTerm, tier: Tier.min(1).default(SLUR_TIER) })).max(2000),
  allowed: z.array(TypedTerm).max(2000),
});
export type TermChanges = z.infer<typeof TermChanges>;
