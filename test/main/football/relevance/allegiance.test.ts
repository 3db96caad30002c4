import { expect, test } from 'vitest';
import { MatchWatcher } from '../../../../src/main/football/match-watcher.ts';
import { matchFromNames } from '../../../../src/main/football/matches/resolve-match.ts';
import { KICKOFF, post } from './stream.ts';

const watcher = () => new MatchWatcher(matchFromNames('Everton', 'Bournemouth', new Date(KICKOFF).toISOString()));
const sideOf = (text, bio) => watcher().observe({ ...post(20, `${text} #EVEBOU`), author: { bio } }).side;

test.each([
  ['What a start #COYB', 'home'],
  ['Bournemouth are all over us #EFC', 'home'],
  ['Come on Bournemouth', 'away'],
  ['Up the Cherries', 'away'],
  ['Nervous already #ComeOnEverton', 'home'],
  ['We cannot even beat Bournemouth', undefined],
  ['What a mess @afcbournemouth are making of this', undefined],
  ['Dreadful from #Everton and #EvertonFC know it', undefined],
  ['Half-time: #EFC 0-0 #AFCB', undefined],
  ['Our ratings are up #EFC https://example.com/ratings', undefined],
  ['Enjoying this from #EFC #LFC', undefined],
])('an author is with a side only by a cheer or a fans’ tag: %s', (text, side) => {
  expect(sideOf(text)).toBe(side);
});

test('a bio counts for more than a tag', () => {
  expect(sideOf('Shocking from #EFC', 'Bournemouth till I die')).toBe('away');
  expect(sideOf('Shocking from #EFC', 'Liverpool season ticket')).toBeUndefined();
});

test('a fan keeps their side when they talk of the other, and a reporter who tags both has none', () => {
  const stream = watcher();
  const said = (author, texts) =>
    texts.map((text, at) => stream.observe(post(20 + at, `${text} #EVEBOU`, author)).side);
  expect(said('fan', ['Big game #COYB', 'Bournemouth look sharp'])).toEqual(['home', 'home']);
  expect(said('desk', ['Under way: #EFC 0-0 #AFCB', 'An early corner for #AFCB'])).toEqual([undefined, undefined]);
});
