import { z } from 'zod';
import { Graphic } from '../air.ts';
import { Talk } from '../crowd.ts';
import { Side } from '../match.ts';
import { CREW, RELEASES_RISKS, type Roles } from '../roles.ts';
import { DeskView, LONGEST_REASON } from './desk.ts';
import { MatchId } from './matches.ts';
import { type Topic, command, query } from './operation.ts';

export const POLL_LIMITS = { question: 80, label: 28, term: 28, options: 5 };

const words = (what: string, most: number) =>
  z.string().trim().min(1, `Give ${what}.`).max(most, `The limit is ${most} characters.`);

export const PollQuestion = z.object({
  question: words('a question', POLL_LIMITS.question),
  options: z
    .array(
      z.object({
        label: words('each answer a name', POLL_LIMITS.label),
        terms: z
          .array(words('a tag or a word', POLL_LIMITS.term))
          .min(1, 'Give each answer a tag or a word.')
          .max(10)
          .describe('A #tag counts only as a tag. A word or a phrase counts as a tag too.'),
      }),
    )
    .min(2, 'Give two answers or more.')
    .max(POLL_LIMITS.options),
});
export type PollQuestion = z.infer<typeof PollQuestion>;

const pollId = z.number().int();

/** It counts the posts written from `openedMs` to `closedMs`. */
export const Poll = PollQuestion.extend({
  id: pollId,
  matchId: MatchId,
  openedMs: z.number(),
  closedMs: z.number().optional(),
  /** The holds that its words were released from. */
  waived: z.array(z.string()).optional(),
});
export type Poll = z.infer<typeof Poll>;

export const CrowdSubject = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('mood'), matchId: MatchId }),
  z.object({ kind: z.literal('players'), matchId: MatchId }),
  z.object({ kind: z.literal('poll'), pollId }),
]);
export type CrowdSubject = z.infer<typeof CrowdSubject>;

/** A count has either a graphic or a refusal. */
export const CrowdCount = z.object({
  graphic: Graphic.optional(),
  refusal: z.string().optional(),
  warnings: z.array(z.string()),
});
export type CrowdCount = z.infer<typeof CrowdCount>;

export const Named = Talk.extend({
  side: Side.optional(),
  /** Only a name in a squad is `listed`, and only a listed name airs. The term list holds a `held` one. */
  status: z.enum(['listed', 'unlisted', 'struck', 'held']),
});
export type Named = z.infer<typeof Named>;

const OfMatch = z.object({ matchId: MatchId });
const OfPoll = z.object({ pollId });
const EDITORS: Roles = ['editor'];
const topics: Topic[] = ['desk', 'matches', 'moments', 'settings'];

export const crowdContract = {
  'crowd/mood': query({
    summary: "The mood of each side's fans through the match, with its goals.",
    input: OfMatch,
    output: CrowdCount,
    topics,
    roles: CREW,
  }),
  'crowd/players': query({
    summary: 'The most talked-about players, and every name that was counted.',
    input: OfMatch,
    output: CrowdCount.extend({ names: z.array(Named) }),
    topics,
    roles: CREW,
  }),
  'crowd/strike': command({
    summary: 'Keep a name off the graphic of players, or put it back.',
    input: OfMatch.extend({ name: z.string().min(1).max(100), struck: z.boolean().default(true) }),
    output: z.object({}),
    roles: EDITORS,
  }),
  'crowd/polls': query({
    summary: "A match's polls, latest first.",
    input: OfMatch,
    output: z.object({ polls: z.array(Poll) }),
    topics,
    roles: CREW,
  }),
  'crowd/poll': query({
    summary:
      'The count of a poll. `uncounted` is how many posts would have voted, but are held, referred or rejected. `held` is what holds its own words.',
    input: OfPoll,
    output: CrowdCount.extend({
      votes: z.array(z.number().int()),
      uncounted: z.number().int(),
      held: z.array(z.string()),
    }),
    topics,
    roles: CREW,
  }),
  'crowd/open-poll': command({
    summary: 'Open a poll. An author’s latest post that gives just one answer is their vote.',
    input: PollQuestion.extend({ matchId: MatchId, from: z.enum(['now', 'kick-off']).default('now') }),
    output: Poll,
    roles: EDITORS,
  }),
  'crowd/release-poll': command({
    summary:
      'Let a poll air although its words are held. `held` is as `crowd/poll` gave it. The as-run log keeps the reason.',
    input: OfPoll.extend({ held: z.array(z.string()), reason: words('a reason', LONGEST_REASON) }),
    output: Poll,
    roles: RELEASES_RISKS,
  }),
  'crowd/close-poll': command({
    summary: 'Close a poll, or open it again.',
    input: OfPoll.extend({ closed: z.boolean().default(true) }),
    output: Poll,
    roles: EDITORS,
  }),
  'crowd/delete-poll': command({
    summary: 'Delete a closed poll.',
    input: OfPoll,
    output: z.object({}),
    roles: EDITORS,
  }),
  'crowd/preview': command({
    summary: 'Count the crowd, and put its graphic in preview. It is then taken and cleared as a post is.',
    input: z.object({ subject: CrowdSubject }),
    output: DeskView,
    roles: EDITORS,
  }),
};
