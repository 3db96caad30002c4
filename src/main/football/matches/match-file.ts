import { z } from 'zod';
import { type MatchEvent, MomentKind, Side, Team } from '../../../shared/match.ts';
import { withoutInitials } from './players.ts';

const name = z.string().trim().min(1).max(100);
const names = z.array(name).max(200);

const MINUTE = /^(\d{1,3})'?(?: ?\+ ?(\d{1,2}))?'?$/;
const Minute = z
  .union([z.number(), z.string()], 'expected a match minute, such as 66 or "45+2"')
  .transform(String)
  .pipe(z.string().trim().regex(MINUTE, 'expected a match minute, such as 66 or "45+2"'))
  .transform((text) => {
    const [, minute, added] = MINUTE.exec(text)!;
    return { minute: Number(minute), ...(added && { addedMinutes: Number(added) }) };
  });

const TeamEntry = z.preprocess(
  (team) => (typeof team === 'string' ? { name: team } : team),
  z.object(
    { ...Team.shape, shortName: name.optional(), nicknames: names.optional(), tags: names.optional() },
    "expected a team's name",
  ),
);
export type TeamEntry = z.infer<typeof TeamEntry>;

const EventEntry = z.object({
  kind: MomentKind,
  minute: Minute,
  addedMinutes: z.number().int().nonnegative().optional(),
  side: Side.optional(),
  /** A side, or a team's name. */
  team: name.optional(),
  player: name.optional(),
});
export type EventEntry = z.infer<typeof EventEntry>;

/** As in schochastics/football-data. */
const Incident = z.object({
  team: Side.optional(),
  minute: Minute,
  incident_type: z.string().default(''),
  player_name: z.string().optional(),
  assist_player_name: z.string().optional(),
  player_in: z.string().optional(),
  player_out: z.string().optional(),
  home_score: z.union([z.string(), z.number()]).optional(),
});
type Incident = z.infer<typeof Incident>;

export const MatchFile = z.object(
  {
    home: TeamEntry,
    away: TeamEntry,
    kickoff: z.string('expected a date and time, such as "2021-11-27T12:30:00Z"').nullish(),
    squads: z.object({ home: names.default([]), away: names.default([]) }).optional(),
    events: z.array(EventEntry).max(500).default([]),
    incidents: z.array(Incident).max(250).default([]),
    // Other tools write a score in other ways, and none is needed.
    score: z.tuple([z.number(), z.number()]).optional().catch(undefined),
    addedTerms: names.default([]),
    struckTerms: names.default([]),
  },
  'expected "Home v Away", or an object with "home" and "away"',
);

const INCIDENT_KINDS: [RegExp, MomentKind][] = [
  [/penalty/i, 'penalty'],
  [/\bred\b/i, 'red-card'],
  [/yellow/i, 'yellow-card'],
  [/substitution/i, 'substitution'],
  [/disallowed|\bvar\b/i, 'var'],
];

const isOwnGoal = (incident: Incident) => /own goal/i.test(incident.incident_type);

/** A scored penalty is two events: the penalty and the goal. */
export function eventsOf(incident: Incident): MatchEvent[] {
  const named = INCIDENT_KINDS.find(([pattern]) => pattern.test(incident.incident_type))?.[1];
  const scored = incident.home_score !== undefined || /^(?:own )?goal$/i.test(incident.incident_type);
  const kinds: MomentKind[] = scored ? (named === 'penalty' ? [named, 'goal'] : ['goal']) : [named ?? 'other'];
  const player = incident.player_name ?? incident.player_in;
  return kinds.map((kind) => ({
    kind,
    ...incident.minute,
    ...(incident.team && { side: incident.team }),
    ...(player && { player: withoutInitials(player) }),
  }));
}

/** Those of a side whom the incidents name. An own goal is listed under the side that gained by it. */
export function playersOf(incidents: Incident[], side: Side): string[] {
  return incidents
    .filter((incident) => incident.team && (incident.team === side) !== isOwnGoal(incident))
    .flatMap((incident) => [incident.player_name, incident.assist_player_name, incident.player_in, incident.player_out])
    .flatMap((player) => (player?.trim() ? [withoutInitials(player).slice(0, 100)] : []));
}
