import { type Match, Side, type Team } from '../../../shared/match.ts';
import { wordsOf } from '../../base/text/words.ts';
import { clubNamed, clubs } from '../matches/clubs.ts';
import { playerWords, withoutInitials } from '../matches/players.ts';
import { CUE } from './lexicon.ts';
import type { Naming, Term } from './term.ts';
import { Vocabulary } from './vocabulary.ts';

const joined = (name: string) => wordsOf(name).join('');

const EVERYDAY = new Set(
  'utd citizens bees eagles tigers irons saints jacks hoops rangers blades emirates etihad amex utc mot car cry eve lee mid nor sun wat'.split(
    ' ',
  ),
);

/** Nicknames and tags that several clubs share, or that mean something else as often. */
function ambiguousNames(): Set<string> {
  const all = clubs().flatMap((club) => club.nicknames.map(joined));

  return new Set([...all.filter((name, index) => all.indexOf(name) !== index), ...EVERYDAY]);
}

/** Every way in which a team may be one half of a match's tag: the "ars", "afc" or "arsenal" of #ARSvNEW. */
function halvesOf(team: Pick<Team, 'name' | 'shortName' | 'nicknames' | 'tags'>): string[] {
  const codes = clubNamed(team.name)?.codes ?? [];
  const names = [team.name, team.shortName, ...team.nicknames, ...team.tags, ...codes].map(joined);
  return [...names, joined(team.shortName).slice(0, 3)].filter(Boolean);
}

function isFixtureTag(key: string, first: Set<string>, second: Set<string>): boolean {
  for (let cut = 3; cut <= Math.min(key.length - 3, 30); cut++) {
    if (!first.has(key.slice(0, cut))) continue;
    const rest = key.slice(cut);
    if (second.has(rest) || second.has(rest.replace(/^v/, '')) || second.has(rest.replace(/^vs/, ''))) return true;
  }
  return false;
}

/** A vocabulary that knows this match's teams and players, and the other clubs. */
export function matchVocabulary(match: Match): Vocabulary {
  const vocabulary = new Vocabulary(tagReader(match));
  const ambiguous = ambiguousNames();
  const name = (phrase: string, naming: Naming) => {
    for (const spelling of [phrase, joined(phrase), phrase.replace('&', 'and')]) {
      const term = vocabulary.define(spelling);
      if (term) Object.assign(term, { naming, label: phrase });
    }
  };

  for (const term of vocabulary.terms.values()) if (term.cues & CUE.otherClub) term.naming = { kind: 'other' };
  for (const club of clubs()) {
    for (const known of [club.name, club.shortName, ...club.otherNames, ...club.nicknames, ...club.tags]) {
      if (!ambiguous.has(joined(known))) name(known, { kind: 'other' });
    }
  }
  for (const side of Side.options) {
    const { squad, manager } = match[side];
    const involved = match.events.flatMap((event) => (event.side === side && event.player ? [event.player] : []));
    for (const player of [...involved, ...squad, ...(manager ? [manager] : [])]) namePlayer(vocabulary, player, side);
  }
  for (const side of Side.options) {
    const team = match[side];
    const [town, ...rest] = team.name.split(' ');
    if (rest.length > 0 && town!.length > 6 && !vocabulary.define(town!)?.naming) name(town!, { kind: 'town' });
    for (const code of clubNamed(team.name)?.codes ?? []) {
      const term = vocabulary.define(code)!;
      if (!term.cues && !EVERYDAY.has(term.key)) name(code, { kind: 'hint', side });
    }
    for (const known of team.nicknames) name(known, { kind: ambiguous.has(joined(known)) ? 'hint' : 'name', side });
    for (const known of team.tags) name(known, { kind: ambiguous.has(joined(known)) ? 'hint' : 'tag', side });
  }
  for (const side of Side.options) {
    const team = match[side];
    for (const known of [`${team.shortName}s`, team.shortName]) name(known, { kind: 'name', side });
    // No town is called "Stoke City" or "Chelsea FC".
    if (team.name !== team.shortName) name(team.name, { kind: 'tag', side });
    for (const civic of ['centre', 'center', 'council', 'kingdom']) name(`${team.name} ${civic}`, { kind: 'town' });
    name(`${team.shortName} FC`, { kind: 'tag', side });
  }
  // In a derby, "Blues" or "United" may be either side.
  for (const shared of match.home.nicknames.filter((known) => match.away.nicknames.includes(known))) {
    const term = vocabulary.define(shared);
    if (term) term.naming = undefined;
  }
  for (const added of match.addedTerms) {
    const naming = vocabulary.define(added)?.naming;
    if (naming?.kind === 'name') name(added, { ...naming, kind: 'tag' });
    else if (naming?.kind !== 'tag' && naming?.kind !== 'player') name(added, { kind: 'added' });
  }
  for (const struck of match.struckTerms) {
    const term = vocabulary.define(struck);
    if (term) Object.assign(term, { naming: undefined, struck: true });
  }
  return vocabulary;
}

function namePlayer(vocabulary: Vocabulary, listed: string, side: Side): void {
  const player = withoutInitials(listed);
  const words = playerWords(player);
  for (const phrase of new Set([...words, player, joined(player)])) {
    const term = vocabulary.define(phrase);
    if (!term || term.cues & CUE.common) continue;
    const isFirstName = words.includes(term.key) && term.key !== words.at(-1);
    if (isFirstName && term.naming?.kind === 'player') continue;
    term.naming = { kind: isFirstName || term.cues ? 'playerHint' : 'player', side, player };
    term.label = player;
  }
}

/** Works out a tag that is on no list: #ARSNEW, #MCFCvNUFC, #ComeOnChelsea, #CFCFamily. */
function tagReader(match: Match): (term: Term) => void {
  const [home, away] = Side.options.map((side) => new Set(halvesOf(match[side]))) as [Set<string>, Set<string>];
  const anyClub = new Set(clubs().flatMap((club) => [...club.codes, club.shortName, ...club.tags].map(joined)));
  const stems = Side.options.map((side) => ({
    side,
    names: [joined(match[side].shortName)].filter((name) => name.length >= 5),
    tags: match[side].tags.map(joined).filter((tag) => tag.endsWith('fc') && tag !== 'afc'),
  }));
  return (term) => {
    const { key } = term;
    if (term.struck) return;
    if (isFixtureTag(key, home, away) || isFixtureTag(key, away, home)) term.naming = { kind: 'fixture' };
    else if (isFixtureTag(key, anyClub, anyClub)) term.naming = { kind: 'other' };
    for (const { side, names, tags } of stems) {
      if (tags.some((tag) => key.startsWith(tag))) term.naming ??= { kind: 'tag', side };
      if (names.some((name) => key.includes(name))) term.naming ??= { kind: 'name', side };
    }
  };
}
