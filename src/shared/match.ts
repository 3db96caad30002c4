import { z } from 'zod';

export const Side = z.enum(['home', 'away']);
export type Side = z.infer<typeof Side>;

export const otherSide = (side: Side): Side => (side === 'home' ? 'away' : 'home');

const names = z.array(z.string().trim().min(1).max(100)).max(200).default([]);

export const Team = z.object({
  name: z.string().trim().min(1).max(100),
  /** What the console shows where space is tight. */
  shortName: z.string().trim().min(1).max(100),
  /** Its three letters in a match's tag, where they are not built in. */
  code: z.string().trim().min(2).max(5).optional(),
  nicknames: names,
  /** Hashtags and handles, without their # or @. */
  tags: names,
  squad: names,
  manager: z.string().max(100).optional(),
});
export type Team = z.infer<typeof Team>;

export const MomentKind = z.enum([
  'goal',
  'penalty',
  'red-card',
  'yellow-card',
  'substitution',
  'var',
  'half-time',
  'full-time',
  /** The whistles that send a level match on. */
  'extra-time',
  'shoot-out',
  'other',
]);
export type MomentKind = z.infer<typeof MomentKind>;

/** A match has at most one of each. */
export const WHISTLES: readonly MomentKind[] = ['half-time', 'full-time', 'extra-time', 'shoot-out'];

/** What a match file or a data feed says happened, known to the match minute. */
export const MatchEvent = z.object({
  kind: MomentKind,
  minute: z.number().int().nonnegative(),
  addedMinutes: z.number().int().nonnegative().optional(),
  side: Side.optional(),
  player: z.string().optional(),
});
export type MatchEvent = z.infer<typeof MatchEvent>;

export const Match = z.object({
  home: Team,
  away: Team,
  /** ISO 8601 in UTC. Absent only while there is no dated post to find it from. */
  kickoff: z.iso.datetime().optional(),
  events: z.array(MatchEvent).max(500).default([]),
  /** The final score, home then away, where a match file gives it. */
  score: z.tuple([z.number(), z.number()]).optional(),
  /** Terms that the editor added to, or struck from, those learnt from the posts. */
  addedTerms: names,
  struckTerms: names,
  /** Home and away have changed places since the match was stored. Its moments keep the ids that they had. */
  isSwapped: z.boolean().optional(),
  /** Made up for the demo: its clubs, its players and its goals. */
  isInvented: z.boolean().optional(),
});
export type Match = z.infer<typeof Match>;

export const matchTitle = ({ home, away }: Match) => `${home.name} v ${away.name}`;
export const shortTitle = ({ home, away }: Match) => `${home.shortName} v ${away.shortName}`;

export const Moment = z.object({
  /** The same on each run over the same posts. */
  id: z.string(),
  kind: MomentKind,
  at: z.iso.datetime(),
  detectedAt: z.iso.datetime(),
  source: z.enum(['posts', 'feed', 'editor']),
  /** The team's name. */
  team: z.string().optional(),
  side: Side.optional(),
  player: z.string().optional(),
  /** Absent while the moment stands. */
  status: z.enum(['dismissed', 'overturned']).optional(),
  /** Which of the match's events it is, if any. */
  eventId: z.string().optional(),
  /** An editor has set its time, so its event's minute no longer applies. */
  retimed: z.boolean().optional(),
});
export type Moment = z.infer<typeof Moment>;

export const isStandingGoal = ({ kind, status }: Pick<Moment, 'kind' | 'status'>) => kind === 'goal' && !status;
export const standingGoals = (moments: readonly Moment[]) => moments.filter(isStandingGoal);

/** Home, then away. */
export function scoreFrom(moments: readonly Moment[]): [number, number] {
  const goalsOf = (side: Side) => standingGoals(moments).filter((goal) => goal.side === side).length;
  return [goalsOf('home'), goalsOf('away')];
}

export const Relevance = z.object({
  /** From 0 to 1. Below one half, the post is held as irrelevant. */
  score: z.number(),
  /** In the editor's words, strongest first. */
  evidence: z.array(z.string()),
  /** The team that the author supports, where that shows. */
  side: Side.optional(),
});
export type Relevance = z.infer<typeof Relevance>;
