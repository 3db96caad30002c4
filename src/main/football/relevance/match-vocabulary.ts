import { type Match, Side, type Team } from '../../../shared/match.ts';
import { derbies, type KnownTeam, knownTeam, knownTeams, namesOf } from '../matches/known-teams.ts';
import { playerWords, withoutInitials } from '../matches/players.ts';
import { CUE } from './lexicon.ts';
import { tagReader } from './tag-reader.ts';
import { asWomens, codesOf, isAmbiguous, isInternational, isWomensMatch, joined, parentNames } from './team-names.ts';
import type { Naming } from './term.ts';
import { Vocabulary } from './vocabulary.ts';

type Namer = (phrases: string[], naming: Naming) => void;

/**
 * A vocabulary that knows this match's teams and players, and the teams that may be playing elsewhere.
 * If it `learnsTags`, how it reads a text can depend on those before it.
 */
export function matchVocabulary(match: Match, { learnsTags = true } = {}): Vocabulary {
  const [isNations, isWomens] = [isInternational(match), isWomensMatch(match)];
  // Among clubs, a country is where a player comes from. Among countries, a club is whom they play for.
  const rivals = knownTeams().filter(({ isNation }) => isNation === isNations);
  const vocabulary = new Vocabulary(
    learnsTags ? tagReader(match, rivals, isNations || isWomens ? 'shared' : 'name') : () => {},
  );
  const name: Namer = (phrases, naming) => {
    for (const phrase of phrases) {
      for (const spelling of new Set([phrase, joined(phrase), phrase.replace('&', 'and')])) {
        const term = vocabulary.define(spelling);
        if (term) Object.assign(term, { naming, label: phrase });
      }
    }
  };

  for (const rival of rivals) nameRival(vocabulary, name, rival);
  const clubs = Side.options.map((side) => knownTeam(match[side].name)?.name ?? '');
  for (const derby of derbies()) {
    name(derby.names, { kind: clubs.every((club) => derby.clubs.includes(club)) ? 'fixture' : 'other' });
  }
  for (const side of Side.options) {
    const { squad, manager } = match[side];
    const involved = match.events.flatMap((event) => (event.side === side && event.player ? [event.player] : []));
    for (const player of [...involved, ...squad, ...(manager ? [manager] : [])]) namePlayer(vocabulary, player, side);
  }
  for (const side of Side.options) nameLoosely(vocabulary, name, match[side], side, isWomens);
  for (const side of Side.options) {
    if (isNations || isWomens) nameSharer(name, match[side], side, isWomens);
    else nameClub(name, match[side], side);
  }
  // In a derby, "Blues" or "United" may be either side.
  for (const shared of match.home.nicknames.filter((known) => match.away.nicknames.includes(known))) {
    const term = vocabulary.define(shared);
    if (term) term.naming = undefined;
  }
  for (const added of match.addedTerms) {
    const naming = vocabulary.define(added)?.naming;
    if (naming?.kind === 'name' || naming?.kind === 'shared') name([added], { ...naming, kind: 'tag' });
    else if (naming?.kind !== 'tag' && naming?.kind !== 'player') name([added], { kind: 'added' });
  }
  for (const struck of match.struckTerms) {
    const term = vocabulary.define(struck);
    if (term) Object.assign(term, { naming: undefined, struck: true });
  }
  return vocabulary;
}

function nameRival(vocabulary: Vocabulary, name: Namer, rival: KnownTeam): void {
  const { nicknames, tags, flags, women, grounds } = rival;
  const names = [...namesOf(rival), ...nicknames, ...tags, ...flags, ...women.nicknames, ...women.tags];
  name(
    [...new Set(names)].filter((known) => !isAmbiguous(known)),
    { kind: 'other' },
  );
  for (const ground of grounds) if (!isAmbiguous(ground)) vocabulary.define(ground)!.cues |= CUE.ground;
}

/** A team's town, codes, nicknames and tags. */
function nameLoosely(vocabulary: Vocabulary, name: Namer, team: Team, side: Side, isWomens: boolean): void {
  const known = knownTeam(team.name);
  const [town = '', ...rest] = team.name.split(' ');
  const hasTown = !known?.isNation && rest.length > 0 && town.length > 6;
  if (hasTown && !vocabulary.define(town)?.naming) name([town], { kind: 'town' });
  const codes = codesOf(team).filter((code) => !vocabulary.define(code)?.cues && !isAmbiguous(code));
  // The men's nicknames and tags are mostly said of the men.
  const borrowed = known && isWomens ? [...known.nicknames, ...known.tags] : [];
  name([...codes, ...borrowed, ...(known?.isNation ? known.women.nicknames : [])], { kind: 'hint', side });
  for (const each of team.nicknames) name([each], { kind: isAmbiguous(each) ? 'hint' : 'name', side });
  for (const each of team.tags) name([each], { kind: isAmbiguous(each) ? 'hint' : 'tag', side });
}

function nameClub(name: Namer, team: Team, side: Side): void {
  name([`${team.shortName}s`, team.shortName], { kind: isAmbiguous(team.shortName) ? 'shared' : 'name', side });
  // No town is called "Stoke City" or "Chelsea FC".
  name([...(team.name === team.shortName ? [] : [team.name]), `${team.shortName} FC`], { kind: 'tag', side });
  name(
    ['centre', 'center', 'council', 'kingdom'].map((civic) => `${team.name} ${civic}`),
    { kind: 'town' },
  );
  name(parentNames(team).flatMap(asWomens), { kind: 'other' });
}

/** A national side shares its name with a country and its other sports, and a women's side with the men. */
function nameSharer(name: Namer, team: Team, side: Side, isWomens: boolean): void {
  name([...parentNames(team), ...(knownTeam(team.name)?.flags ?? [])], { kind: 'shared', side });
  if (isWomens) name(parentNames(team).flatMap(asWomens), { kind: 'tag', side });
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
