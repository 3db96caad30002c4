import { isDeepStrictEqual as isEqual } from 'node:util';
import { type Match, type Side, type Team, otherSide } from '../../../shared/match.ts';
import { RefusedError } from '../../base/errors.ts';
import { knownTeam, nameKey } from './known-teams.ts';
import { resolveTeam } from './resolve-team.ts';
import { checkOpponents, hasSameTeams, isSameTeam, splitTags, swapSides } from './teams.ts';

/**
 * Applies to the `current` match what an editor changed from `base` to `edited`, and keeps what others have changed
 * meanwhile. `isSwapped` says that home and away have changed places.
 */
export function applyEdit(current: Match, base: Match, edited: Match): { match: Match; isSwapped: boolean } {
  checkOpponents(edited);
  const isSwapped = isSameTeam(edited.home, base.away) || isSameTeam(edited.away, base.home);
  const mine = isSwapped ? unswapped(base, edited) : edited;
  const touchesSides = isSwapped || SIDED.some((field) => !isEqual(mine[field], base[field]));
  if (touchesSides && !hasSameTeams(base, current)) throw conflict('teams');
  const team = (side: Side) => mergeTeam(base[side], withOwnNames(base[side], mine[side]), current[side]);
  const match: Match = {
    home: team('home'),
    away: team('away'),
    kickoff: mergeValue('kick-off', base.kickoff, mine.kickoff, current.kickoff),
    events: mergeValue('events', base.events, mine.events, current.events),
    score: mergeValue('score', base.score, mine.score, current.score),
    addedTerms: mergeList(base.addedTerms, mine.addedTerms, current.addedTerms),
    struckTerms: mergeList(base.struckTerms, mine.struckTerms, current.struckTerms),
    isSwapped: current.isSwapped,
    isInvented: current.isInvented,
  };
  checkOpponents(match);
  return { match: isSwapped ? swapSides(match) : match, isSwapped };
}

const SIDED = ['home', 'away', 'events', 'score'] as const;

/** The edit with its teams back on the sides that they had. What the editor did not move goes with its team. */
function unswapped(base: Match, edited: Match): Match {
  const back = swapSides(edited);
  const team = (side: Side): Team => {
    const unmoved = base[otherSide(side)];
    const own = <Field extends keyof Team>(field: Field) =>
      (isEqual(back[side][field], unmoved[field]) ? base : back)[side][field];
    const people = { squad: own('squad'), manager: own('manager') };
    return {
      name: back[side].name,
      shortName: own('shortName'),
      code: own('code'),
      nicknames: own('nicknames'),
      tags: own('tags'),
      ...people,
    };
  };
  return {
    ...back,
    home: team('home'),
    away: team('away'),
    events: isEqual(edited.events, base.events) ? base.events : back.events,
    score: isEqual(edited.score, base.score) ? base.score : back.score,
  };
}

/** A team that becomes another loses the old one's names and people, and keeps what the editor has just typed. */
function withOwnNames(old: Team, typed: Team): Team {
  const edited = { ...typed, tags: splitTags(typed.tags) };
  if (isSameTeam(old, edited)) return edited;
  const fresh = resolveTeam(edited.name);
  // The spelling of a team that is not built in may be corrected without losing its squad.
  const isRespelt = !knownTeam(old.name) && nameKey(old.name).slice(0, 3) === nameKey(fresh.name).slice(0, 3);
  const list = (field: 'nicknames' | 'tags' | 'squad') =>
    mergeList(isRespelt ? [] : old[field], edited[field], fresh[field]);
  return {
    name: fresh.name,
    shortName: edited.shortName === old.shortName ? fresh.shortName : edited.shortName,
    nicknames: list('nicknames'),
    tags: list('tags'),
    squad: list('squad'),
    manager: isRespelt || edited.manager !== old.manager ? edited.manager : undefined,
  };
}

function mergeTeam(base: Team, mine: Team, current: Team): Team {
  if (!isSameTeam(base, mine)) return mine;
  return {
    name: mergeValue(`name of ${base.name}`, base.name, mine.name, current.name),
    shortName: mergeValue(`short name of ${base.name}`, base.shortName, mine.shortName, current.shortName),
    code: current.code,
    nicknames: mergeList(base.nicknames, mine.nicknames, current.nicknames),
    tags: mergeList(base.tags, mine.tags, current.tags),
    squad: mergeList(base.squad, mine.squad, current.squad),
    manager: mergeValue(`manager of ${base.name}`, base.manager, mine.manager, current.manager),
  };
}

const conflict = (what: string) =>
  new RefusedError(
    `Someone else has changed the ${what} since you opened this match. Open it again to see their change.`,
  );

function mergeValue<Value>(what: string, base: Value, mine: Value, current: Value): Value {
  if (isEqual(mine, base)) return current;
  if (isEqual(current, base) || isEqual(current, mine)) return mine;
  throw conflict(what);
}

function mergeList(base: string[], mine: string[], current: string[]): string[] {
  if (isEqual(current, base)) return mine;
  const kept = current.filter((item) => mine.includes(item) || !base.includes(item));
  return [...new Set([...kept, ...mine.filter((item) => !base.includes(item))])].slice(0, 200);
}
