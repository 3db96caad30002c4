import type { Match, Team } from '../../../shared/match.ts';
import { wordsOf } from '../../base/text/words.ts';
import { isWomens, knownTeam, knownTeams, namesOf, parentName } from '../matches/known-teams.ts';

export const joined = (name: string) => wordsOf(name).join('');

/** Teams' names, nicknames and codes that mean something else as often. */
const EVERYDAY = new Set(
  `utd citizens bees eagles tigers irons saints jacks hoops blades emirates etihad amex utc mot car cry eve lee mid nor
  sun wat reading nice lens derby hearts barrow orient posh lions royals rams owls dons pirates ravens mariners exiles
  pilgrims stags imps brewers millers spiders buddies pars jags terrors trotters argyle reddragons honestmen pup salop
  paris madrid milan inter sporting como viola valencia burton preston lincoln oxford cambridge birmingham
  yellowsubmarine jordan chad georgia danes cranes elephants leopards nati`.split(/\s+/),
);

let ambiguous: Set<string> | undefined;

/** Whether several teams share a name, or it is an everyday word. */
export function isAmbiguous(name: string): boolean {
  if (!ambiguous) {
    const all = knownTeams().flatMap((team) => team.nicknames.map(joined));
    ambiguous = new Set([...all.filter((each, index) => all.indexOf(each) !== index), ...EVERYDAY]);
  }
  return ambiguous.has(joined(name));
}

export const isWomensMatch = ({ home, away }: Match) => isWomens(home.name) || isWomens(away.name);
export const isInternational = ({ home, away }: Match) => [home, away].every(({ name }) => knownTeam(name)?.isNation);

/** The team's own code first. One that has none goes by its first three letters. */
export function codesOf({ name, shortName, code }: Team): string[] {
  const codes = new Set([...(code ? [code] : []), ...(knownTeam(name)?.codes ?? [])]);
  return codes.size > 0 ? [...codes] : [joined(shortName).slice(0, 3).toUpperCase()];
}

/** The names of the club or country that fields a team. */
export function parentNames({ name, shortName }: Team): string[] {
  const known = knownTeam(name);
  return [...new Set([parentName(name), parentName(shortName), ...(known ? namesOf(known) : [])])];
}

/** The ways of saying "Arsenal Women". */
export const asWomens = (name: string) => ['Women', 'Womens', 'Ladies', 'WFC'].map((word) => `${name} ${word}`);
