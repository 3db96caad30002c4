import { isDeepStrictEqual } from 'node:util';
import type { StoredMatch } from '../../shared/contract/matches.ts';
import { HOUR_MS } from '../../shared/durations.ts';
import { type Match, type Team, matchTitle } from '../../shared/match.ts';
import { type Post, timeOf } from '../../shared/post.ts';
import { InputError } from '../base/errors.ts';
import { hasSameTeams, swapSides } from '../football/matches/teams.ts';
import type { Stores } from './stores.ts';

/** How far apart two kick-offs of one meeting may be. Stated ones differ by a time zone at most; a guess by more. */
const SAME_MATCH_MS = { stated: 15 * HOUR_MS, guessed: 72 * HOUR_MS };

/**
 * Stores a match, unless the same one is stored. Where no kick-off tells two meetings apart, `opening` does: one of
 * the posts that come with it. `isChanged` says that a stored match has gained something, and must be judged again.
 */
export function ensureMatch(stores: Stores, match: Match, opening?: Post) {
  const found = findMatch(stores, match, opening);
  if (!found) return { id: stores.matches.create(match).id, isNew: true, isChanged: false };
  return { id: found.id, isNew: false, isChanged: fillMatch(stores, found, match) };
}

/** Adds from a match file what a stored match lacks, or had guessed. Returns whether that was anything. */
export function fillMatch({ matches }: Stores, stored: StoredMatch, file: Match): boolean {
  const { id, match: old } = stored;
  const match = [file, swapSides(file)].find((given) => hasSameTeams(given, old));
  if (!match) throw new InputError(`The match file is for ${matchTitle(file)}, not ${matchTitle(old)}.`);
  const isStated = matches.hasStatedKickoff(id);
  if (isStated && match.kickoff && !isSameMeeting(stored, match))
    throw new InputError(`The match file is for ${matchTitle(file)} on another day, ${match.kickoff.slice(0, 10)}.`);
  const isKickoffNew = match.kickoff !== undefined && !isStated;
  const merged = {
    ...old,
    home: fillTeam(old.home, match.home),
    away: fillTeam(old.away, match.away),
    events: old.events.length > 0 ? old.events : match.events,
    ...(match.score && { score: match.score }),
    ...(isKickoffNew && { kickoff: match.kickoff }),
  };
  const isChanged = isKickoffNew || !isDeepStrictEqual(merged, old);
  if (isKickoffNew) matches.confirmKickoff(id);
  if (isChanged) matches.update(id, merged);
  return isChanged;
}

function fillTeam(old: Team, given: Team): Team {
  const manager = old.manager ?? given.manager;
  return { ...old, squad: old.squad.length > 0 ? old.squad : given.squad, ...(manager && { manager }) };
}

function isSameMeeting({ match, isKickoffGuessed }: StoredMatch, { kickoff }: Match, opening?: Post) {
  const timeMs = kickoff ? Date.parse(kickoff) : ((opening && timeOf(opening)) ?? Date.now());
  const withinMs = SAME_MATCH_MS[kickoff && !isKickoffGuessed ? 'stated' : 'guessed'];
  return !match.kickoff || Math.abs(Date.parse(match.kickoff) - timeMs) < withinMs;
}

function findMatch({ matches, posts }: Stores, given: Match, opening?: Post) {
  const meetings = matches
    .list()
    .filter(({ id, kind, match }) => kind === 'real' && !matches.doomed.has(id) && hasSameTeams(match, given));
  const known = opening && !given.kickoff ? posts.byId(opening.id) : undefined;
  const holders = known && known.post.text === opening?.text ? matches.idsWith(known.key) : [];
  return (
    meetings.find(({ id }) => holders.includes(id)) ?? meetings.find((stored) => isSameMeeting(stored, given, opening))
  );
}
