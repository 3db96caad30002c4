import { existsSync, readFileSync, statSync } from 'node:fs';
import { z } from 'zod';
import { type Match, type MatchEvent, otherSide, Side, type Team } from '../../../shared/match.ts';
import { InputError, messageOf } from '../../base/errors.ts';
import { parseInput } from '../../base/parse-input.ts';
import { userPath } from '../../base/paths.ts';
import { resolveTeam } from './resolve-team.ts';
import { parseKickoff } from './kickoff.ts';
import { type EventEntry, eventsOf, MatchFile, playersOf, type TeamEntry } from './match-file.ts';
import { checkOpponents, splitTags } from './teams.ts';

const VERSUS = /\s(?:vs?\.?|versus|[-–])\s/i;
const MAX_FILE_BYTES = 10_000_000;
/** So that a fault's place starts with "match". */
const NamedMatch = z.object({ match: MatchFile });

export function matchFromNames(home: string, away: string, kickoff?: string): Match {
  return parseMatch({ home, away, kickoff });
}

/** A match from "Arsenal v Newcastle", from what a match file holds, or from a `Match`, which is unchanged. */
export function parseMatch(value: unknown): Match {
  const { match: file } = parseInput(NamedMatch, { match: typeof value === 'string' ? splitNames(value) : value });
  const team = (side: Side) =>
    teamOf(file[side], file[otherSide(side)].name, [
      ...(file.squads?.[side] ?? []),
      ...playersOf(file.incidents, side),
    ]);
  const teams = { home: team('home'), away: team('away') };
  checkOpponents(teams);
  const kickoff = file.kickoff?.trim();
  return {
    ...teams,
    ...(kickoff && { kickoff: z.iso.datetime().safeParse(kickoff).data ?? parseKickoff(kickoff) }),
    events: [...file.events.map((event) => eventOf(event, teams)), ...file.incidents.flatMap(eventsOf)],
    ...(file.score && { score: file.score }),
    addedTerms: file.addedTerms,
    struckTerms: file.struckTerms,
  };
}

/** `spec` is a match file's path, or two names. */
export function readMatch(spec: string): Match {
  if (VERSUS.test(spec) && !/\.json$/i.test(spec) && !existsSync(userPath(spec))) return parseMatch(spec);
  const [match, ...others] = readFixtures(spec);
  if (others.length > 0) throw new InputError(`${spec}: holds ${others.length + 1} matches; give a file of one.`);
  return match!;
}

const Season = z.object({
  matches: z
    .array(z.object({ team1: z.string(), team2: z.string(), date: z.string(), time: z.string().nullish() }))
    .min(1, 'the list is empty'),
});

/** The matches of an openfootball season, or the one of a match file. */
export function readFixtures(path: string): Match[] {
  try {
    const value = readJson(path);
    if (!(value instanceof Object && 'matches' in value)) return [parseMatch(value)];
    return parseInput(Season, value, 'fixtures.').matches.map(({ team1, team2, date, time }) =>
      // A fixture with no time yet is listed at the traditional three o'clock.
      matchFromNames(team1, team2, parseKickoff(`${date} ${time ?? '15:00'}`, 'Europe/London')),
    );
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error).replace(/\s+/g, ' ')}`);
  }
}

function readJson(path: string): unknown {
  const file = statSync(userPath(path), { throwIfNoEntry: false });
  if (!file) throw new InputError('no such match file. Give a file, or two names as in "Arsenal v Newcastle".');
  if (file.isDirectory()) throw new InputError('is a folder, not a match file.');
  if (file.size > MAX_FILE_BYTES) throw new InputError('is over 10 MB, too large for a match file.');
  const text = new TextDecoder().decode(readFileSync(userPath(path)));
  try {
    return JSON.parse(text);
  } catch (error) {
    const place = /line \d+ column \d+/.exec(messageOf(error));
    throw new InputError(`is not a JSON match file (${place ? `see ${place[0]}` : 'it may be cut short'}).`);
  }
}

function splitNames(spec: string) {
  const [home, away, ...rest] = spec.split(VERSUS);
  if (home && away && rest.length === 0) return { home, away };
  throw new InputError(`"${spec.slice(0, 60)}" is not a match: write two names, as in "Arsenal v Newcastle".`);
}

function teamOf(entry: TeamEntry, opponent: string, players: string[]): Team {
  const { name, shortName, nicknames, manager, code } = entry;
  const tags = entry.tags && splitTags(entry.tags);
  const squad = [...new Set([...entry.squad, ...players])].slice(0, 200);
  const given = { squad, ...(manager !== undefined && { manager }), ...(code && { code }) };
  // A team written out in full is the editor's own: what they removed stays removed.
  if (shortName && nicknames && tags) return { name, shortName, nicknames, tags, ...given };
  const known = resolveTeam(name, opponent);
  const both = (builtIn: string[], own: string[] = []) => [...new Set([...own, ...builtIn])].slice(0, 200);
  return {
    name: known.name,
    shortName: shortName ?? known.shortName,
    nicknames: both(known.nicknames, nicknames),
    tags: both(known.tags, tags),
    ...given,
  };
}

function eventOf({ minute, team, ...event }: EventEntry, teams: Record<Side, Team>): MatchEvent {
  if (event.side || !team) return { ...minute, ...event };
  const side = Side.options.find(
    (side) => team === side || resolveTeam(team, teams[otherSide(side)].name).name === teams[side].name,
  );
  if (!side) throw new InputError(`match.events: "${team}" is neither ${teams.home.name} nor ${teams.away.name}.`);
  return { ...minute, ...event, side };
}
