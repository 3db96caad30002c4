import type { Match } from '../../../shared/match.ts';
import { withoutInitials } from '../../football/matches/players.ts';
import { matchVocabulary } from '../../football/relevance/match-vocabulary.ts';
import { Reading } from '../../football/relevance/reading.ts';
import { codesOf } from '../../football/relevance/team-names.ts';

/** `plain` could hardly be about anything else. `possible` names a team or a player, and relevance must decide. */
export type Mention = 'plain' | 'possible' | undefined;

/** Tells how a text names a match, by the names that relevance itself trusts. "City" or "White" alone does not. */
export function mentionReader(match: Match): (text: string) => Mention {
  const vocabulary = matchVocabulary(match);
  return (text) => {
    const { fixture, added, tag, name, shared, player, namesBoth } = new Reading(vocabulary.read(text));
    if (fixture || added || tag || namesBoth) return 'plain';
    return name || shared || player ? 'possible' : undefined;
  };
}

/** What to ask a network for, in groups: the teams, the people, and the editor's own terms. */
export function searchTerms(match: Match): string[][] {
  const { home, away, addedTerms } = match;
  const read = mentionReader(match);
  const fixtureTags = codesOf(home).flatMap((first) =>
    codesOf(away).flatMap((second) => [`#${first}${second}`, `#${first}v${second}`]),
  );
  const teams = [home, away].flatMap(({ name, shortName, nicknames, tags }) => [
    ...(name.includes(shortName) && read(shortName) ? [shortName] : [name, shortName]),
    ...nicknames,
    ...tags.filter((tag) => read(`#${tag}`)),
  ]);
  const people = [home, away]
    .flatMap(({ squad, manager }) => (manager ? [...squad, manager] : squad))
    .map((listed) => {
      const name = withoutInitials(listed);
      const surname = name.split(' ').at(-1)!;
      return read(surname) ? surname : name;
    });
  return [[...fixtureTags, ...teams], people, addedTerms].map((terms) => [...new Set(terms)].filter(read));
}
