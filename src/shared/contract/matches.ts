import { z } from 'zod';
import { Match, Moment, MomentKind, Side } from '../match.ts';
import { EVERYONE } from '../roles.ts';
import { Nothing, command, query } from './operation.ts';

export const Dedicated = z
  .boolean()
  .optional()
  .describe('Every post was written about the match, as in a thread or a chat.');

export const MatchId = z.number().int().positive();
const OfMatch = z.object({ matchId: MatchId });

/** A `sample` is the demo match; a `replay` is a stored match being played again. Neither can go on air. */
export const MatchKind = z.enum(['real', 'sample', 'replay']);
export type MatchKind = z.infer<typeof MatchKind>;

export const StoredMatch = z.object({
  id: MatchId,
  kind: MatchKind,
  match: Match,
  /** The kick-off was found from the posts, and gives way to any that is stated. */
  isKickoffGuessed: z.boolean(),
  posts: z.number().int(),
});
export type StoredMatch = z.infer<typeof StoredMatch>;

export const MatchOverview = StoredMatch.extend({
  /** The clock while posts are arriving, else the time of the last post. Ages count back from it. */
  nowMs: z.number(),
  /** Goals that stand, home then away. */
  score: z.tuple([z.number(), z.number()]),
  learntTerms: z.array(z.object({ term: z.string(), side: Side.optional(), posts: z.number() })),
  /** Posts that are stored but not yet scored, and so in no queue. */
  pending: z.number().int(),
});
export type MatchOverview = z.infer<typeof MatchOverview>;

export const TimelineMinute = z.object({ atMs: z.number(), posts: z.number().int(), mood: z.number() });
export type TimelineMinute = z.infer<typeof TimelineMinute>;

export const matchesContract = {
  matches: query({
    summary: 'The stored matches, latest kick-off first.',
    input: Nothing,
    output: z.object({ matches: z.array(StoredMatch) }),
    topics: ['matches', 'posts'],
    roles: EVERYONE,
  }),
  match: query({
    summary: 'One match, with its score and the terms learnt from its posts.',
    input: OfMatch,
    output: MatchOverview,
    topics: ['matches', 'posts', 'moments'],
    roles: EVERYONE,
  }),
  clubs: query({
    summary: 'The names of the built-in clubs.',
    input: Nothing,
    output: z.object({ names: z.array(z.string()) }),
  }),
  fixtures: query({
    summary: 'The matches in an openfootball file or a match file.',
    input: z.object({ path: z.string() }),
    output: z.object({ matches: z.array(Match) }),
    local: true,
  }),
  'matches/create': command({
    summary: 'Store a match, or find it if it is stored. It takes in the stored posts of its hours that have no match.',
    input: z.object({ match: z.unknown().describe('The contents of a match file, or "Arsenal v Newcastle".') }),
    output: StoredMatch.extend({ isNew: z.boolean() }),
  }),
  'matches/update': command({
    summary: 'Change the teams, squads, kick-off or terms of a match. Its posts are judged again.',
    input: OfMatch.extend({
      match: Match,
      base: Match.optional().describe('The match as you read it, so that what others have changed since is kept.'),
    }),
    output: StoredMatch,
  }),
  'matches/delete': command({
    summary: 'Remove a match, and those of its posts that no other match has.',
    input: OfMatch,
    output: Nothing,
  }),
  timeline: query({
    summary: 'The volume and mean mood of the relevant posts, by minute.',
    input: OfMatch,
    output: z.object({ minutes: z.array(TimelineMinute) }),
    topics: ['posts'],
    roles: EVERYONE,
  }),
  moments: query({
    summary: 'The moments of a match, in time order, dismissed ones included.',
    input: OfMatch,
    output: z.object({ moments: z.array(Moment) }),
    topics: ['moments'],
    roles: EVERYONE,
  }),
  'moments/mark': command({
    summary: 'Mark a moment, now or at a given time. It merges with other reports of the same moment.',
    input: OfMatch.extend({
      kind: MomentKind.default('goal'),
      at: z.iso.datetime().optional(),
      side: Side.optional(),
      player: z.string().max(100).optional(),
    }),
    output: Moment,
    roles: ['editor'],
  }),
  'moments/correct': command({
    summary: 'Correct, dismiss, overturn or restore a moment. Null clears a field.',
    input: OfMatch.extend({
      momentId: z.string(),
      kind: MomentKind.optional(),
      at: z.iso.datetime().optional(),
      side: Side.nullable().optional(),
      player: z.string().max(100).nullable().optional(),
      status: Moment.shape.status.nullable(),
    }),
    output: Moment,
    roles: ['editor'],
  }),
};
