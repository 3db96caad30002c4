import { z } from 'zod';
import { Side } from './match.ts';

// The crowd as a graphic. Every word in one is the station's own or its match data's: none comes from a post.

/** With fewer voices than this, a figure is refused. */
export const LEAST_VOICES = 30;

const count = z.number().int().nonnegative();
/** A place along the time axis, from 0 to 1. */
const along = z.number();

const Counted = z.object({
  teams: z.record(Side, z.string()),
  /** The match minute up to which it was counted. */
  minute: z.string(),
  /** How many authors it rests on. */
  voices: count,
});

export const MoodChart = Counted.extend({
  kind: z.literal('mood'),
  /** At even steps along the axis, from -1 to 1, and null where too few fans spoke. A side with too few has none. */
  moods: z.record(Side, z.array(z.number().nullable())),
  goals: z.array(z.object({ along, side: Side, minute: z.string() })),
  ticks: z.array(z.object({ along, label: z.string() })),
});
export type MoodChart = z.infer<typeof MoodChart>;

/** How many authors have named someone, and how many of those spoke well or badly. */
export const Talk = z.object({ name: z.string(), voices: count, positive: count, negative: count });
export type Talk = z.infer<typeof Talk>;

export const PlayerTable = Counted.extend({
  kind: z.literal('players'),
  players: z.array(Talk.extend({ side: Side })),
});
export type PlayerTable = z.infer<typeof PlayerTable>;

export const PollResult = Counted.extend({
  kind: z.literal('poll'),
  question: z.string(),
  isOpen: z.boolean(),
  /** `term` is what a viewer posts to vote for it. */
  options: z.array(z.object({ label: z.string(), term: z.string(), votes: count })),
});
export type PollResult = z.infer<typeof PollResult>;

export const Crowd = z.discriminatedUnion('kind', [MoodChart, PlayerTable, PollResult]);
export type Crowd = z.infer<typeof Crowd>;

export const percentOf = (part: number, whole: number) => `${Math.round((100 * part) / whole)}%`;

export function crowdTitle(crowd: Crowd): string {
  if (crowd.kind === 'poll') return crowd.question;
  return crowd.kind === 'mood' ? 'The mood of the fans' : 'Most talked about';
}

/** "Fulham v Arsenal", or with the goals that a mood chart shows, "Fulham 1–5 Arsenal". */
export function crowdMatch(crowd: Crowd): string {
  const score =
    crowd.kind === 'mood' && Side.options.map((side) => crowd.goals.filter((goal) => goal.side === side).length);
  return `${crowd.teams.home} ${score ? score.join('–') : 'v'} ${crowd.teams.away}`;
}
