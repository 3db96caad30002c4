import type { Fixture } from '../../../../shared/contract/sources.ts';
import { type Match, type MatchEvent, type MomentKind, Side, type Team } from '../../../../shared/match.ts';
import { isSamePlayer } from '../../../football/matches/players.ts';
import { matchFromNames } from '../../../football/matches/resolve-match.ts';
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

/** A match with the report's kick-off, line-ups and managers. Names that the editor typed stay. */
export function withLineUps(match: Match, report: Report): Match {
  const merged = (side: Side): Team => {
    const [team, reported] = [match[side], teamOf(report, side)];
    const names = playersOf(reported).flatMap(({ name }) => name ?? []);
    const others = team.squad.filter((typed) => !names.some((name) => isSamePlayer(name, typed)));
    const squad = names.length > 0 ? [...names, ...others].slice(0, 200) : team.squad;
    return defined({ ...team, squad, manager: team.manager ?? reported.coach?.name })!;
  };
  const kickoff =
    report.utcDate && Date.parse(report.utcDate) !== Date.parse(match.kickoff ?? '') ? report.utcDate : match.kickoff;
  return { ...match, kickoff, home: merged('home'), away: merged('away') };
}

/** Undefined for a tie whose teams are not known yet. */
export function fixtureOf(report: Report): Fixture | undefined {
  const match = attempt(
    () => matchFromNames(report.homeTeam.name ?? '', report.awayTeam.name ?? '', report.utcDate),
    () => {},
  );
  return match && { fixtureId: report.id, competition: report.competition?.name, match: withLineUps(match, report) };
}
