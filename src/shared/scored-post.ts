import { z } from 'zod';
import { Relevance } from './match.ts';
import { Adjustment } from './merit.ts';
import { Author } from './post.ts';
import { HoldReason, Scores } from './scores.ts';

/** What `score` prints and `/v1/score` returns. */
export const ScoredPost = Scores.extend({
  id: z.string(),
  text: z.string(),
  createdAt: z.string().optional(),
  author: Author.optional(),
  /** The real count, where the source has one. It never informs the prediction. */
  likes: z.number().optional(),
  held: z.array(HoldReason),
  predictedLikes: z.number(),
  relevance: Relevance.optional(),
});
export type ScoredPost = z.infer<typeof ScoredPost>;

export const RankedPost = ScoredPost.extend({
  rank: z.number().int(),
  similar: z.number().int(),
  adjustments: z.array(Adjustment),
});
export type RankedPost = z.infer<typeof RankedPost>;
