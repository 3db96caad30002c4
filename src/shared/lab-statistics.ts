import { z } from 'zod';
import { AuthorKind } from './lab.ts';
import { Attention } from './worth.ts';

export const Bin = z.object({ from: z.number(), to: z.number(), posts: z.number().int() });
export type Bin = z.infer<typeof Bin>;

const posts = z.number().int();

/** For each weight: its histogram, and its percentiles from 0 to 100. */
const Spreads = z.record(Attention.keyof(), z.object({ bins: z.array(Bin), percentiles: z.array(z.number()) }));

/** The scores of a whole match. Likes are in log10(likes + 1) throughout. */
export const Overview = z.object({
  posts,
  fullLane: posts,
  attention: Spreads,
  worthAttention: Spreads,
  worth: z.array(Bin),
  byAuthor: z.array(Attention.extend({ kind: AuthorKind, posts })),
  byPrediction: z.array(Bin.extend(Attention.shape)),
  toxicity: z.array(Bin),
  /** Absent where no post has a like count. */
  fit: z
    .object({
      posts,
      /** Absent where every post has the same count. */
      r2: z.number().optional(),
      mse: z.number(),
      /** The side of a cell, each of which is named by its lower corner. */
      step: z.number(),
      cells: z.array(z.object({ predicted: z.number(), real: z.number(), posts })),
    })
    .optional(),
});
export type Overview = z.infer<typeof Overview>;

export const Distribution = z.object({
  name: z.string(),
  /** The posts that have the field. */
  posts,
  median: z.number().optional(),
  bars: z.array(z.object({ label: z.string(), posts })),
});
export type Distribution = z.infer<typeof Distribution>;

/** `count` is of the posts that have the term. */
const Terms = z.array(z.object({ term: z.string(), count: z.number().int() }));
export type Terms = z.infer<typeof Terms>;
const Commonest = z.object({ posts, unigrams: Terms, bigrams: Terms });
const Contrast = z.object({ popular: Commonest, rest: Commonest });

export const DataStudy = z.object({
  posts,
  /** A large match is read in random order, over several calls. Until `read` reaches `posts`, this is a sample. */
  read: posts,
  distributions: z.array(Distribution),
  /** The fewest likes, above none, among the best-liked tenth of the posts. Absent where no post has a like. */
  topTenthLikes: z.number().int().optional(),
  text: Contrast,
  bio: Contrast,
  /** Pearson's r over the posts that have both fields. A field that is absent or never varies is in `lacking`. */
  correlations: z.array(z.object({ a: z.string(), b: z.string(), r: z.number() })),
  lacking: z.array(z.string()),
});
export type DataStudy = z.infer<typeof DataStudy>;
