import { readFileSync } from 'node:fs';
import type { Team } from '../../../shared/match.ts';
import { resourcePath } from '../../base/paths.ts';
import { wordsOf } from '../../base/text/words.ts';

/** A club or a national side in `resources/teams`. */
export interface KnownTeam {
  name: string;
  shortName: string;
  isNation: boolean;
  /** As in a match's tag: the ARS of #ARSNEW. */
  codes: string[];
  /** Names that mean this team alone, such as "Man U". */
  otherNames: string[];
  nicknames: string[];
  tags: string[];
  grounds: string[];
  flags: string[];
  /** What only its women's side is called. */
  women: Pick<Team, 'nicknames' | 'tags'>;
}

function readTable(file: string): string[][][] {
  const rows = readFileSync(resourcePath('teams', file), 'utf8').trim().split(/\r?\n/).slice(1);
  return rows.map((row) => row.split('\t').map((cell) => (cell ? cell.split(', ') : [])));
}

function clubOf([
  name,
  short,
  codes = [],
  otherNames = [],
  nicknames = [],
  tags = [],
  grounds = [],
  womens = [],
]: string[][]): KnownTeam {
  const names = { name: name![0]!, shortName: short![0]!, codes, otherNames, nicknames, tags };
  return { ...names, isNation: false, grounds, flags: [], women: { nicknames: [], tags: womens } };
}

function nationOf([name, codes = [], flags = [], otherNames = [], nicknames = [], womens = []]: string[][]): KnownTeam {
  const names = { name: name![0]!, shortName: name![0]!, codes, otherNames, nicknames, tags: [] };
  return { ...names, isNation: true, grounds: [], flags, women: { nicknames: womens, tags: [] } };
}

export const namesOf = (team: KnownTeam) => [team.name, team.shortName, ...team.otherNames];

function load() {
  const teams = [...readTable('clubs.tsv').map(clubOf), ...readTable('nations.tsv').map(nationOf)];
  const byKey = new Map(teams.flatMap((team) => namesOf(team).map((name) => [nameKey(name), team])));
  const derbies = readTable('derbies.tsv').map(([club = [], rival = [], names = []]) => ({
    clubs: [...club, ...rival],
    names,
  }));
  return { teams, byKey, derbies };
}

let loaded: ReturnType<typeof load> | undefined;
const tables = () => (loaded ??= load());

export const knownTeams = () => tables().teams;
export const knownTeamNames = () => knownTeams().map(({ name }) => name);
export const derbies = () => tables().derbies;

/** What a club's registered name has, and its everyday name has not. */
const FILLERS =
  /^(?:\d+|and|the|de|club|calcio|a?fc|cfc?|acf?|aj|as|bc|ca|fsv|ogc|osc|rcd?|sco|ssc?|sv|tsg|ud|us|vf[bl])$/;
const WOMEN =
  /\s+\(?(?:women(?:['’]?s)?|ladies|w\.?f\.?c\.?|w|wnt|f[eé]minine?s?|femen[ií]n?[oa]?|femminile|frauen|vrouwen)\)?(?: FC)?$/i;

/** "Brighton & Hove Albion FC" and "brighton-hove-albion" have one key. */
export function nameKey(name: string): string {
  const words = wordsOf(name.replace(/\b(a\.)?f\.c\b\.?/gi, '').replace(/['’]/g, '')).map((word) =>
    word === 'utd' ? 'united' : word,
  );
  const telling = words.filter((word) => !FILLERS.test(word));
  return (telling.length > 0 ? telling : words).join(' ');
}

export const isWomens = (name: string) => WOMEN.test(name);

/** The club or country that fields a side: the Arsenal of "Arsenal Women". */
export const parentName = (name: string) => name.replace(WOMEN, '');

/** The built-in club or country with exactly this name, or whose women's side has it. */
export const knownTeam = (name: string) => tables().byKey.get(nameKey(parentName(name)));
