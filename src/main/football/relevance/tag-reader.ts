import { type Match, Side, type Team } from '../../../shared/match.ts';
import type { KnownTeam } from '../matches/known-teams.ts';
import { CUE } from './lexicon.ts';
import { codesOf, joined, parentNames } from './team-names.ts';
import type { Term } from './term.ts';

/** #Qatar2022 is a tournament, and no team's tag. */
const TOURNAMENT = /worldcup|20[1-9]\d$/;

/** Every way in which a team may be one half of a match's tag: the "ars", "afc" or "arsenal" of #ARSvNEW. */
function halvesOf(team: Team): Set<string> {
  const names = [team.name, team.shortName, ...parentNames(team), ...team.nicknames, ...team.tags, ...codesOf(team)];
  return new Set([...names.map(joined), joined(team.shortName).slice(0, 3)].filter(Boolean));
}

function isFixtureTag(key: string, first: Set<string>, second: Set<string>): boolean {
  for (let cut = 3; cut <= Math.min(key.length - 3, 30); cut++) {
    if (!first.has(key.slice(0, cut))) continue;
    const rest = key.slice(cut);
    if (second.has(rest) || second.has(rest.replace(/^v/, '')) || second.has(rest.replace(/^vs/, ''))) return true;
  }
  return false;
}

/** Works out a tag that is on no list: #ARSNEW, #MCFCvNUFC, #ComeOnChelsea, #CFCFamily. */
export function tagReader(match: Match, rivals: KnownTeam[], kind: 'name' | 'shared'): (term: Term) => void {
  const [home, away] = [halvesOf(match.home), halvesOf(match.away)];
  const anyTeam = new Set(rivals.flatMap((team) => [...team.codes, team.shortName, ...team.tags].map(joined)));
  const stems = Side.options.map((side) => ({
    side,
    names: [joined(match[side].shortName)].filter((name) => name.length >= 5),
    tags: match[side].tags.map(joined).filter((tag) => tag.endsWith('fc') && tag !== 'afc'),
  }));
  return (term) => {
    const { key } = term;
    if (term.struck) return;
    if (isFixtureTag(key, home, away) || isFixtureTag(key, away, home)) term.naming = { kind: 'fixture' };
    else if (term.uses === 0 && isFixtureTag(key, anyTeam, anyTeam)) term.naming = { kind: 'other' };
    if (kind === 'shared' && TOURNAMENT.test(key)) {
      term.cues |= CUE.tournament;
      return;
    }
    for (const { side, names, tags } of stems) {
      if (tags.some((tag) => key.startsWith(tag))) term.naming ??= { kind: 'tag', side };
      if (names.some((name) => key.includes(name))) term.naming ??= { kind, side };
    }
  };
}
