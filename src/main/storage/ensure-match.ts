import { isDeepStrictEqual } from 'node:util';
import type { StoredMatch } from '../../shared/contract/matches.ts';
import { HOUR_MS } from '../../shared/durations.ts';
import type { Match, Team } from '../../shared/match.ts';
import { type Post, timeOf } from '../../shared/post.ts';
import type { Stores } from './stores.ts';

/** Two teams do not meet twice at one ground within this. */
const SAME_MATCH_MS = 72 * HOUR_MS;

/**
 * Stores a match, unless the same one is stored. Where no kick-off tells two meetings apart, `opening` does: one of
 * the posts that come with it. `isChanged` says that a stored match has gained something, and must be judged again.
 */
export function ensureMatch(stores: Stores, match: Match, opening?: Post) {
  const { matches } = stores;
  const found = findMatch(stores, match, opening);
  if (!found) return { id: matches.create(match).id, isChanged: false };
  // What the editor has typed stays. A file adds only what the stored match lacks, or had guessed.
  const { id, match: old } = found;
  const isKickoffNew = match.kickoff !== undefined && !matches.hasStatedKickoff(id);
  const merged = {
    ...old,
    home: fillTeam(old.home, match.home),
    away: fillTeam(old.away, match.away),
    events: old.events.length > 0 ? old.events : match.events,
    ...(match.score && { score: match.score }),
    ...(isKickoffNew && { kickoff: match.kickoff }),
  };
  const isChanged = isKickoffNew || !isDeepStrictEqual(merged, old);
  if (isChanged) matches.update(id, merged);
  return { id, isChanged };
}

function fillTeam(old: Team, given: Team): Team {
  const manager = old.manager ?? given.manager;
  return { ...old, squad: old.squad.length > 0 ? old.squad : given.squad, ...(manager && { manager }) };
}

function findMatch({ matches, posts }: Stores, { home, away, kickoff }: Match, opening?: Post) {
  const meetings = matches
    .list()
    .filter(({ kind, match }) => kind === 'real' && match.home.name === home.name && match.away.name === away.name);
  const known = opening && !kickoff ? posts.byId(opening.id) : undefined;
  const holders = known && known.post.text === opening?.text ? matches.idsWith(known.key) : [];
  const timeMs = kickoff ? Date.parse(kickoff) : ((opening && timeOf(opening)) ?? Date.now());
  const isNear = ({ match }: StoredMatch) =>
    !match.kickoff || Math.abs(Date.parse(match.kickoff) - timeMs) < SAME_MATCH_MS;
  return meetings.find(({ id }) => holders.includes(id)) ?? meetings.find(isNear);
}
