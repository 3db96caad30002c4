import { beforeAll, describe, expect, it } from 'vitest';
import { matchFromNames } from '../../../../src/main/football/matches/resolve-match.ts';
import { readPosts } from '../../../../src/main/posts/read-posts.ts';
import { dataPath, hasData } from '../../../support/files.ts';
import { burst, goalFor, watch } from '../relevance/stream.ts';

const byTime = (posts) => posts.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt));
const read = async (file) => byTime((await Array.fromAsync(readPosts(dataPath(file)))).flat());
const standing = ({ moments }) => moments.filter(({ status }) => !status).map(({ kind, at, side }) => [kind, at, side]);
/** A different made-up word for each number. */
const word = (n) => `z${[...String(n)].map((digit) => 'bcdfghjklm'[digit]).join('a')}`;

describe.skipIf(!hasData)('among the real posts of Stoke 0-4 Chelsea', () => {
  const match = matchFromNames('Stoke', 'Chelsea', '2017-09-23T14:00:00Z');
  let [real, truth] = [[], []];
  beforeAll(async () => {
    real = await read('matches/2017-09-23-stoke-city-v-chelsea.jsonl.gz');
    truth = standing(watch(real, match));
  });
  const hoax = (minutes, count, textOf, name?) =>
    Array.from({ length: count }, (_, i) => ({
      id: `hoax-${minutes}-${i}`,
      text: textOf(i),
      createdAt: new Date(Date.parse(match.kickoff) + minutes * 60_000 + i * 400).toISOString(),
      author: { id: `hoaxer-${i}`, name },
    }));
  const watchWith = (posts) => watch(byTime([...real, ...posts]), match);

  it.each([
    ['fifty copies of a wild score', hoax(15, 50, () => 'GOAL! Stoke 6-6 Chelsea')],
    ['fifty wordings of a wild score', hoax(15, 50, (i) => `GOAL ${word(i)}! Stoke 6-6 Chelsea`)],
    ['fifty numbered copies of an equaliser', hoax(15, 50, (i) => `GOAL! Stoke 1-1 Chelsea ${100 + i} #${word(i)}`)],
    ['three accounts', hoax(15, 3, (i) => `GOAL ${word(i)}! Stoke 1-1 Chelsea`)],
    ['ten accounts under one name', hoax(15, 10, (i) => `GOAL ${word(i)}! Stoke 1-1 Chelsea`, 'Potter')],
    ['an early half-time', hoax(33, 50, (i) => `Half time ${word(i)} #STKCHE`)],
  ])('%s changes no moment', (_, posts) => {
    const watcher = watchWith(posts);
    expect(standing(watcher)).toEqual(truth);
    expect(watcher.moments).toHaveLength(truth.length);
  });

  it('a false goal that was believed is taken back, and the real ones are still found', () => {
    const { moments } = watchWith(hoax(15, 50, (i) => `GOAL ${word(i)}! Stoke 1-1 Chelsea`));
    const goals = moments.filter(({ kind }) => kind === 'goal').map(({ side, status }) => status ?? side);
    expect(goals).toEqual(['away', 'overturned', 'away', 'away', 'away']);
  });

  it.each([
    ['in copies', () => 'Stoke v Chelsea with Zorbex'],
    ['in a sales pitch', (i) => `Stoke v Chelsea ${word(i)}, and the Zorbex coin`],
  ])('a name set beside the teams %s is not learnt', (_, textOf) => {
    const watcher = watch(
      byTime([...real.filter(({ createdAt }) => createdAt < '2017-09-23T14:16'), ...hoax(15, 50, textOf)]),
      match,
    );
    expect(watcher.learntTerms.map(({ term }) => term)).not.toContain('Zorbex');
    expect(watcher.observe(hoax(16, 1, () => 'Zorbex will triple by Friday, buy early')[0]).score).toBeLessThan(0.5);
  });
});

it.skipIf(!hasData)('finds just the two goals that stood in Qatar v Ecuador', async () => {
  const posts = await read('world/2022-11-20-qatar-v-ecuador.jsonl.gz');
  const { moments } = watch(posts, matchFromNames('Qatar', 'Ecuador', '2022-11-20T16:00:00Z'));
  const goals = moments.filter(({ kind }) => kind === 'goal');
  expect(goals.map(({ at, team }) => `${at.slice(11, 16)} ${team}`)).toEqual(['16:18 Ecuador', '16:33 Ecuador']);
});

it('makes no goal of cheers that trail the news that it was ruled out', () => {
  const denials = ['Disallowed', 'Ruled out', 'No goal', 'Goal disallowed', 'Chalked off'].map(
    (text) => `${text} #ARSNEW`,
  );
  const { moments } = watch([...burst(10, denials), ...goalFor(10.3, '1-0', 'Saka'), ...goalFor(20, '1-0', 'Partey')]);
  expect(moments.map(({ kind, player }) => player ?? kind)).toEqual(['var', 'Partey']);
});
