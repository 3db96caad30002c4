import { z } from 'zod';
import { Match, Moment } from '../match.ts';
import { Post } from '../post.ts';
import { CREW } from '../roles.ts';
import { SharedSourceName } from '../source-list.ts';
import { MatchId, MatchKind, StoredMatch, TimelineMinute } from './matches.ts';
import { Nothing, command, query } from './operation.ts';
import { Replay } from './sources.ts';

export const PULSE_MINUTES = 30;

/** Where a match stands. */
const Standing = z.object({
  matchId: MatchId,
  kind: MatchKind,
  match: Match,
  /** Goals that stand, home then away. */
  score: z.tuple([z.number(), z.number()]),
  clock: z.string().optional(),
});

/** Its `clock` is that of the goal. */
export const GroundGoal = Standing.extend({ moment: Moment });
export type GroundGoal = z.infer<typeof GroundGoal>;

export const Ground = Standing.extend({
  goals: z.array(z.object({ moment: Moment, clock: z.string().optional() })),
  /** Relevant posts in each of the last 30 minutes. The last is still running. */
  pulse: z.array(TimelineMinute),
  /** The first post of Best that no editor has yet decided on. */
  best: Post.optional(),
});
export type Ground = z.infer<typeof Ground>;

export const Grounds = z.object({
  /** The clock, or the replay's position. */
  nowMs: z.number(),
  /** By kick-off and then by name, so that none changes its place. */
  grounds: z.array(Ground),
  /** The latest at any of them, with the best post of its queue. */
  goal: GroundGoal.extend({ best: Post.optional() }).optional(),
});
export type Grounds = z.infer<typeof Grounds>;

const FromDesk = z.object({
  matchId: MatchId.optional().describe('The match on your desk. For one of a replay, the grounds are that replay’s.'),
});

export const groundsContract = {
  grounds: query({
    summary: 'Each live match with its score, pulse and best post, and the latest goal anywhere.',
    input: FromDesk,
    output: Grounds,
    topics: ['grounds', 'desk'],
    roles: CREW,
  }),
  'grounds/goal': query({
    summary: 'The latest goal at any live match. Give its `matchId` and its moment’s id to `queue`.',
    input: FromDesk,
    output: z.object({ matchIds: z.array(MatchId), goal: GroundGoal.optional() }),
    topics: ['grounds', 'moments'],
    roles: CREW,
  }),
  'grounds/create': command({
    summary: 'Store a day’s matches in one step, and add them to some sources. One that is stored is found.',
    input: z
      .object({
        date: z.iso.date().optional().describe('Every fixture that football-data.org lists for this day (UTC).'),
        fixtures: z
          .array(z.object({ match: z.unknown(), fixtureId: z.number().int().positive().optional() }))
          .max(50)
          .optional()
          .describe('As `sources/fixtures` gives them, or with any `match` that `matches/create` takes.'),
        follow: z.array(SharedSourceName).default([]),
      })
      .refine(({ date, fixtures }) => !date !== !fixtures, 'give either a date or fixtures'),
    output: z.object({ matches: z.array(StoredMatch.extend({ isNew: z.boolean() })) }),
  }),
  'grounds/demo': command({
    summary: 'Replay the demo’s short Saturday of invented matches, storing them first if need be.',
    input: Nothing,
    output: Replay,
  }),
};
