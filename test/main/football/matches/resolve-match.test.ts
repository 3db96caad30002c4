import { describe, expect, it } from 'vitest';
import { InputError } from '../../../../src/main/base/errors.ts';
import { knownTeamNames } from '../../../../src/main/football/matches/known-teams.ts';
import {
  matchFromNames,
  parseMatch,
  readFixtures,
  readMatch,
} from '../../../../src/main/football/matches/resolve-match.ts';
import { Match } from '../../../../src/shared/match.ts';
import { dataPath, hasData, tempFile, tempFolder } from '../../../support/files.ts';

const homeOf = (name) => matchFromNames(name, 'Yeovil').home.name;
const kickoffOf = (typed) => new Date(matchFromNames('Arsenal', 'Leeds', typed).kickoff).toISOString();

describe('names', () => {
  it.each([
    ['Man Utd', 'Manchester United'],
    ['spurs', 'Tottenham Hotspur'],
    ['Brighton and Hove Albion F.C.', 'Brighton & Hove Albion'],
    ['fc-chelsea', 'Chelsea'],
    ["Nott'm Forest", 'Nottingham Forest'],
    ['Toffees', 'Everton'],
    ['NUFC', 'Newcastle United'],
    ['Newcastle Jets', 'Newcastle Jets'],
    ['Rangers', 'Rangers'],
  ])('%s is %s', (typed, name) => expect(homeOf(typed)).toBe(name));

  it('resolves every built-in club to itself', () => expect(knownTeamNames().map(homeOf)).toEqual(knownTeamNames()));

  it.each(['United', 'Manchester', 'Man'])('lists the candidates for %s', (name) => {
    expect(() => homeOf(name)).toThrow(/could be .*Manchester United.*give the full name/);
  });

  it.each([
    ['Red Devils v Arsenal', 'Manchester United'],
    ['Red Devils v Yeovil', 'Manchester United'],
    ['Red Devils v France', 'Belgium'],
    ['NOR v Leeds', 'Norwich City'],
  ])('tells a club from a country by its opponent, in %s', (names, home) => {
    expect(readMatch(names).home.name).toBe(home);
  });

  it('refuses a nickname that two clubs share', () =>
    expect(() => readMatch('Hoops v Fulham')).toThrow('could be Celtic or Queens Park Rangers'));

  it('refuses a team that plays itself', () =>
    expect(() => readMatch('Spurs v Tottenham')).toThrow(/cannot play itself/));
});

describe('kick-offs', () => {
  it.each([
    '2021-11-27T12:30:00Z',
    '2021-11-27 12:30 UTC',
    '2021/11/27 12:30pm GMT',
    '2021-11-27T07:30-05:00',
    '2021-11-27 1.30pm BST',
    '27 November 2021 12:30 UTC',
    'Saturday, Nov 27th 2021 at 12.30pm GMT',
    '27 Nov 2021 13:30 (CET)',
    '27/11/2021 12:30 UTC',
    '27.11.2021 13.30 CET',
    '2021-11-27 6pm +05:30',
  ])('reads %s', (typed) => expect(kickoffOf(typed)).toBe('2021-11-27T12:30:00.000Z'));

  it('reads a time with no zone as local', () =>
    expect(kickoffOf('2021-07-03 15:00')).toBe(new Date(2021, 6, 3, 15).toISOString()));

  it.each(['soon', '2021-11-27', '2021-02-30 12:30', '2021-11-27 25:00', '03/04/2021 15:00', '2021-11-27 12:30 IST'])(
    'refuses %s',
    (typed) => {
      expect(() => kickoffOf(typed)).toThrow(/write it as 2021-11-27 12:30/);
    },
  );
});

describe('match files', () => {
  const incident = (incident_type, player_name, more = {}) => ({
    team: 'home',
    minute: "90+2'",
    incident_type,
    player_name,
    ...more,
  });
  const file = {
    home: { name: 'Arsenal', manager: 'Mikel Arteta', tags: ['#Gooners'] },
    away: 'Newcastle',
    kickoff: '2021-11-27T12:30:00Z',
    squads: { away: ['Callum Wilson'] },
    events: [{ kind: 'red-card', minute: '45+1', team: 'Magpies' }],
    incidents: [incident('Own goal', 'Krafth E.', { home_score: '1' }), incident('Penalty Awarded', 'Smith Rowe E.')],
  };

  it('reads squads, events and incidents', () => {
    const { home, away, events } = Match.parse(readMatch(tempFile('match.json', `\ufeff${JSON.stringify(file)}`)));
    expect(home).toMatchObject({
      squad: ['Smith Rowe'],
      manager: 'Mikel Arteta',
      tags: expect.arrayContaining(['Gooners', 'COYG']),
    });
    expect(away.squad).toEqual(['Callum Wilson', 'Krafth']);
    expect(events).toEqual([
      { kind: 'red-card', minute: 45, addedMinutes: 1, side: 'away' },
      { kind: 'goal', minute: 90, addedMinutes: 2, side: 'home', player: 'Krafth' },
      { kind: 'penalty', minute: 90, addedMinutes: 2, side: 'home', player: 'Smith Rowe' },
    ]);
  });

  it('leaves a full match as it is, without the nicknames that the editor removed', () => {
    const match = parseMatch(file);
    match.home.nicknames = [];
    expect(parseMatch(match)).toEqual(match);
  });

  it.each([
    ['{"home":"Arsenal"}', /bad\.json: match\.away: expected a team's name/],
    [
      '{"home":"A","away":"B","events":[{"kind":"goal","minute":"late"}]}',
      /events\.0\.minute: expected a match minute/,
    ],
    ['[]', /expected "Home v Away"/],
    ['{"home":\n', /bad\.json: is not a JSON match file [^\n]*$/],
  ])('names the fault in %j', (content, message) => {
    expect(() => readMatch(tempFile('bad.json', content))).toThrow(message);
  });

  it('refuses a missing file and a folder', () => {
    for (const spec of ['absent.json', 'Arsenal', tempFolder()]) expect(() => readMatch(spec)).toThrow(InputError);
  });

  it('reads openfootball times as UK time, summer and winter', () => {
    const matches = ['2021-08-14', '2021-11-27'].map((date) => ({
      date,
      time: '12:30',
      team1: 'Arsenal FC',
      team2: 'Leeds United FC',
    }));
    const path = tempFile('season.json', JSON.stringify({ matches }));
    expect(readFixtures(path).map(({ kickoff }) => kickoff)).toEqual([
      '2021-08-14T11:30:00.000Z',
      '2021-11-27T12:30:00.000Z',
    ]);
    expect(() => readMatch(path)).toThrow(/holds 2 matches/);
  });

  it.skipIf(!hasData).each(['2021-22', '2025-26'])('knows every club of %s', (season) => {
    const names = readFixtures(dataPath('fixtures', `openfootball-${season}.json`)).map(({ home }) => home.name);
    expect(new Set(names).intersection(new Set(knownTeamNames())).size).toBe(20);
  });
});
