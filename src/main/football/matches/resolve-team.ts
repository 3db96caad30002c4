import { anyOf } from '../../../shared/any-of.ts';
import type { Team } from '../../../shared/match.ts';
import { InputError } from '../../base/errors.ts';
import { isWomens, type KnownTeam, knownTeam, knownTeams, nameKey, namesOf, parentName } from './known-teams.ts';

const MOST_CANDIDATES = 12;
/** Clubs in their own right, whose names are also nicknames of a built-in one. */
const OTHER_CLUBS = new Set(['wanderers']);

const knownAs = (key: string, namesFor: (team: KnownTeam) => string[]) =>
  knownTeams().filter((team) => namesFor(team).some((known) => nameKey(known) === key));

/** The teams that someone who types this may mean. */
function candidatesFor(name: string): KnownTeam[] {
  const exact = knownTeam(name);
  if (exact) return [exact];
  const key = nameKey(name);
  if (OTHER_CLUBS.has(key)) return [];
  const byNickname = knownAs(key, (team) => [...team.nicknames, ...team.codes, ...team.tags]);
  // A shared first word ("Manchester") is ambiguous, but a lone one ("Crystal") may be another club.
  const byOpening = knownTeams().filter((team) => namesOf(team).some((known) => nameKey(known).startsWith(`${key} `)));
  return byOpening.length > 1 ? [...new Set([...byNickname, ...byOpening])] : byNickname;
}

/** Clubs play clubs, so the "Red Devils" who meet Arsenal are not Belgium. Every national side is built in. */
function narrowedBy(opponent: string, candidates: KnownTeam[]): KnownTeam[] {
  const opponents = candidatesFor(parentName(opponent));
  const likely = candidates.filter(({ isNation }) =>
    opponents.length === 0 ? !isNation : opponents.some((other) => other.isNation === isNation),
  );
  return likely.length === 1 ? likely : candidates;
}

function onlyOne(name: string, candidates: KnownTeam[]): KnownTeam | undefined {
  if (candidates.length <= 1) return candidates[0];
  const names = candidates.slice(0, MOST_CANDIDATES).map((team) => team.name);
  throw new InputError(`"${name}" could be ${anyOf(names)}: give the full name.`);
}

export function resolveTeam(typed: string, opponent?: string): Team {
  const name = typed.trim().replace(/\s+/g, ' ');
  if (nameKey(name) === '') throw new InputError('A team needs a name.');
  const candidates = candidatesFor(parentName(name));
  const known = onlyOne(name, opponent ? narrowedBy(opponent, candidates) : candidates);
  if (known && isWomens(name)) return womensSide(known);
  if (known) {
    const nicknames = [...known.otherNames, ...known.nicknames, ...known.grounds];
    return { name: known.name, shortName: known.shortName, nicknames, tags: [...known.tags], squad: [] };
  }
  const parent = onlyOne(
    name,
    knownAs(nameKey(name), ({ women }) => [...women.nicknames, ...women.tags]),
  );
  return parent ? womensSide(parent) : { name, shortName: shortNameOf(name), nicknames: [], tags: [], squad: [] };
}

const womensSide = ({ name, shortName, women }: KnownTeam): Team => ({
  name: `${name} Women`,
  shortName: `${shortName} Women`,
  ...structuredClone(women),
  squad: [],
});

function shortNameOf(name: string): string {
  const bare = name.replace(/^(?:A?FC|AC|AS|SC|CF) | (?:A?FC|SC|CF)$/g, '');
  const place = bare.replace(/ (?:City|Town|United|Utd|Rovers|Wanderers|Athletic|Albion|County|Argyle)$/i, '');
  // "Yeovil Town" is Yeovil, but no other club is Manchester or Newcastle.
  return candidatesFor(place).length > 0 ? bare : place;
}
