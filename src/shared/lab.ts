import { z } from 'zod';
import { type Author, Post } from './post.ts';
import { HoldReason, Lane, Mood, Scores } from './scores.ts';
import { Attention } from './worth.ts';

/** What a post is, for the moderator. All but `clean` are unfit to air. */
export const Fitness = z.enum(['clean', 'swearing', 'abuse', 'hate']);
export type Fitness = z.infer<typeof Fitness>;

export const Label = z.object({ fitness: Fitness.optional(), mood: Mood.optional() });
export type Label = z.infer<typeof Label>;

export const Outcome = Scores.pick({ engagement: true, toxicity: true, sentiment: true });
export type Outcome = z.infer<typeof Outcome>;
export type Measure = keyof Outcome;

/** Changes to a post, which are scored and never stored. */
export const Edits = z.object({
  text: z.string().max(5000).optional(),
  followers: z.number().int().min(0).max(1e10).optional(),
  media: z.number().int().min(0).max(4).optional(),
  hour: z.number().int().min(0).max(23).optional().describe('UTC.'),
});
export type Edits = z.infer<typeof Edits>;

export const Explanation = z.object({
  post: Post,
  outcome: Outcome,
  attention: Attention,
  meanAttention: Attention,
  lane: Lane,
  /** Each word by its place in the text, with the post's scores once it is taken out. */
  words: z.array(z.object({ from: z.number().int(), to: z.number().int(), without: Outcome })),
  /** Words past the limit, which were not measured. */
  unmeasured: z.number().int(),
  /** Each field that is not typical of the match, with the post's scores once it is. */
  features: z.array(z.object({ name: z.string(), value: z.string(), typical: z.string(), without: Outcome })),
  sentence: z.string(),
});
export type Explanation = z.infer<typeof Explanation>;

export const AUTHOR_KINDS = [
  'Verified',
  '10,000+ followers',
  '1,000+ followers',
  '100+ followers',
  'Under 100 followers',
  'No profile',
] as const;
export const AuthorKind = z.enum(AUTHOR_KINDS);
export type AuthorKind = z.infer<typeof AuthorKind>;

export function authorKindOf({ verified, followers }: Pick<Author, 'verified' | 'followers'>): AuthorKind {
  if (verified) return 'Verified';
  if (followers === undefined) return 'No profile';
  if (followers >= 10_000) return '10,000+ followers';
  if (followers >= 1000) return '1,000+ followers';
  return followers >= 100 ? '100+ followers' : 'Under 100 followers';
}

const LogRange = z.tuple([z.number(), z.number()]).optional().describe('From and to, in log10(likes + 1).');

export const PostFilter = z.object({
  search: z.string().max(200).optional(),
  standing: z.enum(['passing', 'held']).optional(),
  mood: Mood.optional(),
  author: AuthorKind.optional(),
  predicted: LogRange,
  real: LogRange,
});
export type PostFilter = z.infer<typeof PostFilter>;

export const SortKey = z.enum([
  ...(['time', 'engagement', 'likes', 'miss', 'toxicity', 'hate', 'tier', 'sentiment', 'relevance'] as const),
  ...Attention.keyof().options,
]);
export type SortKey = z.infer<typeof SortKey>;

export const PostRow = z.object({
  key: z.number().int(),
  post: Post,
  scores: Scores,
  relevance: z.number().optional(),
  held: z.array(HoldReason),
  label: Label,
});
export type PostRow = z.infer<typeof PostRow>;
