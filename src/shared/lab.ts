import { z } from 'zod';
import { type Author, Post } from './post.ts';
import { HoldReason, Lane, Mood, Scores } from './scores.ts';
import { Appraisal, Attention } from './worth.ts';

/** What a post is, for the moderator. All but `clean` are unfit to air. */
export const Fitness = z.enum(['clean', 'swearing', 'abuse', 'hate']);
export type Fitness = z.infer<typeof Fitness>;

export const Label = z.object({ fitness: Fitness.optional(), mood: Mood.optional() });
export type Label = z.infer<typeof Label>;

export const Outcome = Scores.pick({ worth: true, engagement: true, toxicity: true, sentiment: true });
export type Outcome = z.infer<typeof Outcome>;
export type Measure = keyof Outcome;

const Count = z.number().int().min(0).max(1e10).optional();

/** Changes to a post, which are scored and never stored. */
export const Edits = z.object({
  text: z.string().max(5000).optional(),
  followers: Count,
  following: Count,
  lists: Count,
  posts: Count.describe('The author’s past posts.'),
  accountDays: z.number().int().min(0).max(36_500).optional(),
  verified: z.boolean().optional(),
  defaultProfile: z.boolean().optional(),
  defaultPicture: z.boolean().optional(),
  bio: z.string().max(1000).optional(),
  media: z.number().int().min(0).max(4).optional(),
  hour: z.number().int().min(0).max(23).optional().describe('UTC.'),
});
export type Edits = z.infer<typeof Edits>;

/** Each group's weight in the two scores, and its contribution to them. */
export const Weighing = Appraisal.pick({ why: true, attention: true, worthAttention: true });
export type Weighing = z.infer<typeof Weighing>;

export const Explanation = Weighing.extend({
  post: Post,
  outcome: Outcome,
  causes: Appraisal.shape.causes,
  /** Over a sample of the match's posts. Absent while none is scored. */
  matchMean: Weighing.optional(),
  lane: Lane,
  /** Each word by its place in the text, with the post's scores once it is taken out. */
  words: z.array(z.object({ from: z.number().int(), to: z.number().int(), without: Outcome })),
  /** Words past the limit, which were not measured. */
  unmeasured: z.number().int(),
  /** Each field that is not typical of the match, with the post's scores once it is. */
  features: z.array(z.object({ name: z.string(), value: z.string(), typical: z.string(), without: Outcome })),
  /** On its predicted likes. */
  sentence: z.string(),
  worthSentence: z.string(),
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

/** As on the desk: under its thresholds, blocks and decisions. */
export const Standing = z.enum(['passing', 'held', 'rejected']);
export type Standing = z.infer<typeof Standing>;

export const PostFilter = z.object({
  search: z.string().max(200).optional(),
  terms: z.array(z.string().max(200)).max(10).optional().describe('Words or pairs, exactly as `lab/data` counts them.'),
  standing: Standing.optional(),
  mood: Mood.optional(),
  author: AuthorKind.optional(),
  worth: z.tuple([z.number(), z.number()]).optional().describe('From and to.'),
  predicted: LogRange,
  real: LogRange,
});
export type PostFilter = z.infer<typeof PostFilter>;

export const SortKey = z.enum([
  ...(['time', 'worth', 'engagement', 'likes', 'miss', 'toxicity', 'hate', 'tier', 'sentiment', 'relevance'] as const),
  ...Attention.keyof().options,
]);
export type SortKey = z.infer<typeof SortKey>;

export const PostRow = z.object({
  key: z.number().int(),
  post: Post,
  scores: Scores,
  relevance: z.number().optional(),
  held: z.array(HoldReason),
  standing: Standing,
  label: Label,
});
export type PostRow = z.infer<typeof PostRow>;
