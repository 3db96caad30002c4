import type { FilterOptions } from '../../shared/contract/ranking.ts';
import type { Post } from '../../shared/post.ts';
import { actionOn } from '../../shared/risks.ts';
import { DEFAULT_THRESHOLDS, HoldReason, type Scores, type Thresholds, moodOf } from '../../shared/scores.ts';
import { drawnPost } from '../base/text/drawn.ts';
import { isFlood } from '../stages/quality/flood.ts';
import { isForeign, isRepost, isTruncated } from '../stages/quality/quality.ts';

/** A set of hold reasons, a bit each, so that a whole match is filtered in a few milliseconds. */
export type Holds = number;

/** Stored in the database: never renumber. */
export const HOLD: Record<HoldReason, Holds> = {
  truncated: 1,
  language: 2,
  repost: 4,
  spam: 8,
  irrelevant: 16,
  toxic: 32,
  swearing: 64,
  sentiment: 128,
  blocked: 256,
  sensitive: 512,
  risk: 1024,
  emote: 2048,
};

export const reasonsOf = (holds: Holds) => HoldReason.options.filter((reason) => holds & HOLD[reason]);

/** The quality holds that no model has a say in. */
export function ruleHolds(post: Post): Holds {
  const drawn = drawnPost(post);
  return (
    (isTruncated(post) ? HOLD.truncated : 0) |
    (isForeign(post) ? HOLD.language : 0) |
    (isRepost(drawn) ? HOLD.repost : 0) |
    (isFlood(drawn) ? HOLD.spam : 0) |
    (post.sensitive ? HOLD.sensitive : 0) |
    (post.hasEmotes ? HOLD.emote : 0)
  );
}

/** How sure the network must be of a cause to hold a post. Chosen on the validation split of the worth labels. */
const SURE = 0.3;

/** A post that is likelier to be a score update is not held: it only ranks low. */
export function causeHolds({ causes: { promo, foreign, update } }: Pick<Scores, 'causes'>): Holds {
  const least = Math.max(SURE, update);
  return (promo >= least ? HOLD.spam : 0) | (foreign >= least ? HOLD.language : 0);
}

export const qualityHolds = (post: Post, scores: Pick<Scores, 'causes'>): Holds => ruleHolds(post) | causeHolds(scores);

export const relevanceHolds = (score: number): Holds => (score >= 0.5 ? 0 : HOLD.irrelevant);

type Judged = Pick<Scores, 'toxicity' | 'hate' | 'tier' | 'sentiment' | 'risks' | 'watched'>;

/** The comparisons are written so that a NaN score holds the post. */
export function thresholdHolds({ toxicity, hate, tier, sentiment, risks, watched }: Judged, limits: Thresholds): Holds {
  return (
    (toxicity < limits.toxicity && hate < limits.hate ? 0 : HOLD.toxic) |
    (tier <= limits.tier ? 0 : HOLD.swearing) |
    (watched || risks.some((risk) => actionOn(risk, limits.risks) === 'hold') ? HOLD.risk : 0) |
    (limits.moods.includes(moodOf(sentiment)) ? 0 : HOLD.sentiment)
  );
}

/** A request has one threshold. Hate is never above toxicity, so at the same threshold it holds nothing more. */
export function thresholdsFrom({ toxicity, sentiment }: FilterOptions): Thresholds {
  return { ...DEFAULT_THRESHOLDS, toxicity, hate: toxicity, moods: sentiment };
}
