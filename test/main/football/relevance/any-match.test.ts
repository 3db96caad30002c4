import { describe, expect, it } from 'vitest';
import { searchTerms } from '../../../../src/main/features/sources/match-terms.ts';
import { Report } from '../../../../src/main/features/sources/match-data/api.ts';
import { fixtureOf, sidesInPlace } from '../../../../src/main/features/sources/match-data/read-report.ts';
import { MatchWatcher } from '../../../../src/main/football/match-watcher.ts';
import { matchFromNames, parseMatch } from '../../../../src/main/football/matches/resolve-match.ts';
import { burst, KICKOFF, post, watch } from './stream.ts';

// Every post here is invented.
const matchOf = (names) => ({ ...parseMatch(names), kickoff: KICKOFF });
const passes = (names, text) => new MatchWatcher(matchOf(names)).observe(post(20, text)).score >= 0.5;

describe('teams', () => {
  it.each([
    ['Club Atlético de Madrid', 'Atlético Madrid'],
    ['FC Bayern München', 'Bayern Munich'],
    ['Holland', 'Netherlands'],
    ['Socceroos', 'Australia'],
    ['Lionesses', 'England Women'],
    ['Spurs Ladies', 'Tottenham Hotspur Women'],
    ['FC Barcelona Femení', 'Barcelona Women'],
  ])('%s is %s', (typed, name) => expect(matchFromNames(typed, 'Woking').home.name).toBe(name));

  const reported = (homeTeam, awayTeam) => fixtureOf(Report.parse({ id: 1, homeTeam, awayTeam })).match;

  it("are found in a data feed by their everyday names, and keep the feed's short names and codes", () => {
    const match = reported(
      { name: 'Paris Saint-Germain FC' },
      { name: 'Qarabağ Ağdam FK', shortName: 'Qarabağ', tla: 'QBG' },
    );
    const inPlace = (typed) => sidesInPlace(parseMatch(typed), { fixtureId: 1, match });
    expect(['PSG v Qarabag', 'Qarabag v PSG'].map(inPlace)).toEqual([2, 0]);
    expect(searchTerms(match)[0]).toEqual(expect.arrayContaining(['#PSGQBG', 'Qarabağ']));
  });
});

describe.each([
  [
    'Brazil v Japan',
    ['Brazil have all the ball against Japan', '🇧🇷 1-0 🇯🇵', 'Come on Samurai Blue', 'Nervy #BRAJPN'],
    [
      'Book your hotel now #Japan2026',
      'Lovely autumn colours #Japan2026',
      'Brazil has a new finance minister',
      'GOAL! France 2-0 Peru',
    ],
  ],
  [
    'England v Germany',
    ["Toone!!! It's coming home!!!", 'England keeper at full stretch there'],
    [
      'England lose a third wicket before tea',
      'Rail staff across England go on strike',
      'Germany raises its pension age',
    ],
  ],
  [
    'Arsenal Women v Chelsea Women',
    ['Arsenal 2-0 Chelsea', 'Flying start #AWFC', 'Chelsea Women look rattled'],
    [
      'Gunners have no chance in the Premier League this season',
      'Big month ahead for the Gunners',
      'Arsenal 1-0 Burnley',
    ],
  ],
  ['Arsenal v Chelsea', ['Arsenal 2-0 Chelsea'], ['Arsenal Women 2-0 Chelsea Women', 'Nothing like it #ElClasico']],
  [
    'Real Madrid v Barcelona',
    ['Nothing like it #ElClasico', 'Barça are cutting them open'],
    ['Sunny weekend in Madrid'],
  ],
])('in %s', (names, about, elsewhere) => {
  it.each(about)('passes: %s', (text) => expect(passes(names, text)).toBe(true));
  it.each(elsewhere)('holds: %s', (text) => expect(passes(names, text)).toBe(false));
});

it("gives a goal to the country whose code leads, whatever the fans' tags", () => {
  const texts = ['Goal conceded', 'A goal off the post', 'Soft goal, that'].map(
    (text) => `${text} #BRA 1-0 #JPN #JapanForever`,
  );
  expect(watch(burst(20, texts), matchOf('Brazil v Japan')).moments).toMatchObject([{ team: 'Brazil' }]);
});

it("learns no other club's ground as a term", () => {
  const texts = ['Arsenal were worse at Anfield', 'No repeat of Anfield #AFC', 'Arsenal over Anfield at last'];
  expect(watch(burst(5, texts)).learntTerms).toEqual([]);
});

it('lists a name as learnt, but no handle or plural of initials', () => {
  const texts = ['Arsenal pick', 'Arsenal start with', 'Good that Arsenal have'].map(
    (opening) => `${opening} Tomiyasu in both XIs, @maud`,
  );
  expect(watch(burst(5, texts)).learntTerms.map(({ term }) => term)).toEqual(['Tomiyasu']);
});

it("does not take a player's tag for two teams' codes", () => {
  const watcher = watch([post(1, 'Arsenal #MORATA'), post(2, 'Arsenal need Morata')]);
  expect(watcher.observe(post(3, 'Great header #Morata')).score).toBeGreaterThan(0.5);
});
