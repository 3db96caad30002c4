import { z } from 'zod';

/** Why a post is not worth airing. The first four are graded 0, and the rest 1. */
export const Cause = z.enum(['unfit', 'foreign', 'promo', 'elsewhere', 'update', 'context', 'bare']);
export type Cause = z.infer<typeof Cause>;

/** The probability of each cause. What is left of 1 is the probability that the post is airable. */
export const Causes = z.record(Cause, z.number());
export type Causes = z.infer<typeof Causes>;

export const likeliestCause = (causes: Causes) =>
  Cause.options.reduce((likeliest, cause) => (causes[cause] > causes[likeliest] ? cause : likeliest));

/** The three groups of the network's inputs. */
export const Group = z.enum(['text', 'categorical', 'numerical']);
export type Group = z.infer<typeof Group>;

/** The weight that the network gave each group. They add up to 1. */
export const Attention = z.object({ text: z.number(), categorical: z.number(), numerical: z.number() });
export type Attention = z.infer<typeof Attention>;

/** A score is the sum of these four. */
export const Contributions = z.object({ base: z.number(), ...Attention.shape });
export type Contributions = z.infer<typeof Contributions>;

export const totalOf = ({ base, text, categorical, numerical }: Contributions) => base + text + categorical + numerical;

/** What the attention network says of a post. */
export const Appraisal = z.object({
  /** The expected grade: from 0 for never, through 2 for airable, to 3 for a post to lead with. */
  worth: z.number(),
  /** Predicted log10(likes + 1). */
  engagement: z.number(),
  why: z.object({ worth: Contributions, engagement: Contributions }),
  /** The weights behind `engagement`. */
  attention: Attention,
  worthAttention: Attention,
  causes: Causes,
});
export type Appraisal = z.infer<typeof Appraisal>;
