import { z } from 'zod';
import { RankedPost, ScoredPost } from '../scored-post.ts';
import { Mood } from '../scores.ts';
import { Dedicated } from './matches.ts';
import { command } from './operation.ts';

export const POSTS_A_REQUEST = 10_000;

const Records = z
  .array(z.unknown())
  .max(POSTS_A_REQUEST)
  .describe('Posts in any JSON format that Touchline reads. A post needs only `text`.');

const MatchSpec = z
  .union([z.string(), z.record(z.string(), z.unknown())])
  .describe('The contents of a match file, or "Arsenal v Newcastle".');

const splitList = (value: unknown) =>
  typeof value === 'string' ? value.split(',').map((part) => part.trim().toLowerCase()) : value;

/** The options that the command line and HTTP share. */
export const FilterOptions = z.object({
  toxicity: z.number().min(0).max(1).default(0.5),
  sentiment: z.preprocess(splitList, z.array(Mood).min(1)).default([...Mood.options]),
});
export type FilterOptions = z.infer<typeof FilterOptions>;

export const OrderName = z.enum(['best', 'likes']);
export type OrderName = z.infer<typeof OrderName>;

export const RankChoices = FilterOptions.extend({
  by: OrderName.default('best').describe('`best` is led by worth, and varied. `likes` is by predicted likes alone.'),
  top: z.number().int().min(1).default(10),
  moment: z.string().optional(),
  from: z.string().optional().describe('An ISO 8601 time, or kick-off, half-time, second-half or full-time.'),
  to: z.string().optional(),
  exhaustive: z.boolean().default(false),
});

export const rankingContract = {
  score: command({
    summary: 'Score each post on the full lane, in input order, with none dropped. Nothing is stored.',
    input: FilterOptions.extend({
      posts: Records,
      match: MatchSpec.optional(),
      dedicated: Dedicated,
      history: Records.default([]),
    }),
    output: z.object({ posts: z.array(ScoredPost) }),
  }),
  rank: command({
    summary: 'The best posts that are not held, for a match, a moment or a span. Nothing is stored.',
    input: RankChoices.extend({ posts: Records, match: MatchSpec, dedicated: Dedicated, history: Records.default([]) }),
    output: z.object({ posts: z.array(RankedPost) }),
  }),
};
