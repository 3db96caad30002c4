import { readFileSync } from 'node:fs';
import type { Team } from '../../../shared/match.ts';
import { InputError } from '../../base/errors.ts';
import { resourcePath } from '../../base/paths.ts';
import { wordsOf } from '../../base/text/words.ts';

export interface Club {
  name: string;
  shortName: string;
  /** As in a match's tag: the ARS of #ARSNEW. */
  codes: string[];
  /** Names that mean this club alone, such as "Man U". */
  otherNames: string[];
  nicknames: string[];
  tags: string[];
  grounds: string[];
}

let builtIn: Club[] | undefined;

export function clubs(): Club[] {
  builtIn ??= readFileSync(resourcePath('clubs.tsv'), 'utf8').trim().split(/\r?\n/).slice(1).map(parseClub);
  return builtIn;
}

function parseClub(row: string): Club {
  const cells = row.split('\t');
  const list = (column: number) => (cells[column] ? cells[column].split(', ') : []);
  return {
    name: cells[0]!,
    shortName: cells[1]!,
    codes: list(2),
    otherNames: list(3),
    nicknames: list(4),
    tags: list(5),
    grounds: list(6),
  };
}

export const clubNames = (): string[] => clubs().map(({ name }) => name);

const FILLERS = new Set(['fc', 'afc', 'and', 'the']);

/** "Brighton & Hove Albion FC" and "brighton-hove-albion" have one key. */
export function nameKey(name: string): string {
  const words = wordsOf(name.replace(/\b(a\.)?f\.c\b\.?/gi, '').replace(/['’]/g, '')).map((word) =>
    word === 'utd' ? 'united' : word,
  );
  const telling = words.filter((word) => !FILLERS.has(word));
  return (telling.length > 0 ? telling : words).join(' ');
}

const namesOf = (club: Club) => [club.name, club.shortName, ...club.otherNames];

/** The built-in club with exactly this name, if there is one. */
export function clubNamed(name: string): Club | undefined {
  const key = nameKey(name);
  return clubs().find((club) => namesOf(club).some((known) => nameKey(known) === key));
}

/** The clubs that someone who types this may mean. */
function candidatesFor(name: string): Club[] {
  const exact = clubNamed(name);
  if (exact) return [exact];
  const key = nameKey(name);
  const opensName = (known: string) => nameKey(known).startsWith(`${key} `);
  // A shared first word ("Manchester") is ambiguous, but a lone one ("Crystal", "Queens Park") may be another club.
  const byOpening = clubs().filter((club) => namesOf(club).some(opensName));
  if (byOpening.length > 1) return byOpening;
  return clubs().filter((club) =>
    [...club.nicknames, ...club.codes, ...club.tags].some((known) => nameKey(known) === key),
  );
}

/** Clubs in their own right, whose names are also nicknames of a built-in one. */
const OTHER_CLUBS = new Set(['rangers', 'wanderers']);

export function resolveTeam(typed: string): Team {
  const name = typed.trim().replace(/\s+/g, ' ');
  if (nameKey(name) === '') throw new InputError('A team needs a name.');
  const [club, ...others] = OTHER_CLUBS.has(nameKey(name)) ? [] : candidatesFor(name);
  if (!club) return { name, shortName: shortNameOf(name), nicknames: [], tags: [], squad: [] };
  if (others.length > 0) {
    const names = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format([club, ...others].map((c) => c.name));
    throw new InputError(`"${name}" could be ${names}: give the full name.`);
  }
  const nicknames = [...club.otherNames, ...club.nicknames, ...club.grounds];
  return { name: club.name, shortName: club.shortName, nicknames, tags: [...club.tags], squad: [] };
}

function shortNameOf(name: string): string {
  const bare = name.replace(/^(?:A?FC|AC|AS|SC|CF) | (?:A?FC|SC|CF)$/g, '');
  const place = bare.replace(/ (?:City|Town|United|Utd|Rovers|Wanderers|Athletic|Albion|County|Argyle)$/i, '');
  // "Oxford United" is Oxford, but no other club is Manchester or Newcastle.
  return candidatesFor(place).length > 0 ? bare : place;
}
