import type { Fixture } from '../../../../shared/contract/sources.ts';
import { type Match, type MatchEvent, type MomentKind, Side, type Team } from '../../../../shared/match.ts';
import { knownTeam } from '../../../football/matches/known-teams.ts';
import { isSamePlayer } from '../../../football/matches/players.ts';
import { parseMatch } from '../../../football/matches/resolve-match.ts';
import { isSameTeam } from '../../../football/matches/teams.ts';
import { attempt, defined } from '../../../posts/values.ts';
import type { Report } from './api.ts';

type Entry = Pick<NonNullable<Report['goals']>[number], 'minute' | 'injuryTime' | 'team'>;

const teamOf = (report: Report, side: Side) => report[`${side}Team`];
const playersOf = ({ lineup = [], bench = [] }: Report['homeTeam']) =>
  [...lineup, ...bench].filter((player) => player !== undefined);
const sideOf = (report: Report, { team }: Entry) =>
  Side.options.find((side) => team?.id !== undefined && teamOf(report, side).id === team.id);

/** An entry with no minute cannot be placed, and is taken once a later report has one. */
function eventOf(kind: MomentKind, { minute, injuryTime }: Entry, side?: Side, player?: string): MatchEvent[] {
  return minute === undefined ? [] : [defined({ kind, minute, addedMinutes: injuryTime || undefined, side, player })!];
}

export interface Goal {
  event: MatchEvent;
  isPenalty: boolean;
}

/** Undefined where the report has no list, which is not the same as no goals. */
export function goalsOf(report: Report): Goal[] | undefined {
  return report.goals?.flatMap((goal, index, goals) => {
    // Which team an own goal is listed under is not documented, so the running score decides where it can.
    const before = index === 0 ? { home: 0, away: 0 } : goals[index - 1]!.score;
    const gained = Side.options.filter((side) => (goal.score?.[side] ?? NaN) > (before?.[side] ?? NaN));
    const playsFor = (side: Side) => playersOf(teamOf(report, side)).some(({ id }) => id && id === goal.scorer?.id);
    const against =
      goal.type === 'OWN' && Side.options.some(playsFor) ? Side.options.find((side) => !playsFor(side)) : undefined;
    const side = gained.length === 1 ? gained[0] : (against ?? sideOf(report, goal));
    return eventOf('goal', goal, side, goal.scorer?.name).map((event) => ({
      event,
      isPenalty: goal.type === 'PENALTY',
    }));
  });
}

const CARDS: Record<string, MomentKind> = { YELLOW: 'yellow-card', YELLOW_RED: 'red-card', RED: 'red-card' };

export const cardsOf = (report: Report) =>
  (report.bookings ?? []).flatMap((booking) =>
    Object.hasOwn(CARDS, booking.card ?? '')
      ? eventOf(CARDS[booking.card!]!, booking, sideOf(report, booking), booking.player?.name)
      : [],
  );

export const substitutionsOf = (report: Report) =>
  (report.substitutions ?? []).flatMap((entry) =>
    eventOf('substitution', entry, sideOf(report, entry), entry.playerIn?.name),
  );

/** Not every tie has extra time before its shoot-out, so that must have been seen, or have had events. */
export function whistlesOf(
  { status, score, goals = [], substitutions = [] }: Report,
  known: MatchEvent[],
): MatchEvent[] {
  const states = [status, score?.duration];
  const hasExtraTime =
    states.includes('EXTRA_TIME') ||
    known.some(({ kind }) => kind === 'extra-time') ||
    [...goals, ...substitutions].some(({ minute = 0 }) => minute > 90 && states.includes('PENALTY_SHOOTOUT'));
  const whistles: MatchEvent[] = hasExtraTime ? [{ kind: 'extra-time', minute: 90 }] : [];
  if (states.includes('PENALTY_SHOOTOUT')) whistles.push({ kind: 'shoot-out', minute: hasExtraTime ? 120 : 90 });
  return whistles;
}

/** The service adds a shoot-out's kicks to the score. */
export function scoreOf({ score }: Report): Record<Side, number> {
  const goals = (side: Side) => (score?.fullTime?.[side] ?? 0) - (score?.penalties?.[side] ?? 0);
  return { home: goals('home'), away: goals('away') };
}

/** A match with the report's kick-off, line-ups and managers. Names that the editor typed stay. */
export function withLineUps(match: Match, report: Report): Match {
  const merged = (side: Side): Team => {
    const [team, reported] = [match[side], teamOf(report, side)];
    const names = playersOf(reported).flatMap(({ name }) => name ?? []);
    const others = team.squad.filter((typed) => !names.some((name) => isSamePlayer(name, typed)));
    const squad = names.length > 0 ? [...names, ...others].slice(0, 200) : team.squad;
    const code = team.code ?? (knownTeam(team.name) ? undefined : reported.tla);
    return defined({ ...team, code, squad, manager: team.manager ?? reported.coach?.name })!;
  };
  const kickoff =
    report.utcDate && Date.parse(report.utcDate) !== Date.parse(match.kickoff ?? '') ? report.utcDate : match.kickoff;
  return { ...match, kickoff, home: merged('home'), away: merged('away') };
}

/** A team as a match file would give it. One that is not built in goes by the service's short name and code. */
function entryOf({ name = '', shortName, tla }: Report['homeTeam']) {
  const known = knownTeam(name) ? name : shortName && knownTeam(shortName)?.codes.includes(tla ?? '') && shortName;
  return known ? { name: known } : { name, shortName, code: tla };
}

/** Whether a team that the editor named is a fixture's team, by any of its names. */
const isReportedTeam = (typed: Team, reported: Team) =>
  [reported.name, reported.shortName, reported.code].some((name) => name && isSameTeam(typed, { ...reported, name }));

/** How many of a match's teams are on the sides that a fixture gives them. */
export const sidesInPlace = (match: Match, fixture: Fixture | undefined) =>
  Side.options.filter((side) => fixture && isReportedTeam(match[side], fixture.match[side])).length;

/** Undefined for a tie whose teams are not known yet. */
export function fixtureOf(report: Report): Fixture | undefined {
  const match = attempt(
    () => parseMatch({ home: entryOf(report.homeTeam), away: entryOf(report.awayTeam), kickoff: report.utcDate }),
    () => {},
  );
  return match && { fixtureId: report.id, competition: report.competition?.name, match: withLineUps(match, report) };
}
