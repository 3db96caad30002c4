import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Moment } from '../../../../src/shared/match.ts';
import { burst, goalFor, post, timeAt, watch } from '../relevance/stream.ts';

const tagged = (minutes, texts) =>
  burst(
    minutes,
    texts.map((text) => `${text} #ARSNEW`),
  );
const kinds = (posts) => watch(posts).moments.map(({ kind, status }) => (status ? `${kind} ${status}` : kind));
const ROAR = ['GOAL', 'GOOOAL!', 'Goal!!', 'What a goal', 'Get in', 'He scores'];
const RULED_OUT = ['Disallowed', 'Ruled out', 'No goal', 'Goal disallowed', 'Chalked off'];
const standing = (minutes, score) =>
  burst(
    minutes,
    Array.from({ length: 8 }, (_, i) => `Arsenal ${score} Newcastle, still${i}`),
  );

describe('goals', () => {
  it('come with their time, team and scorer', () => {
    const [goal, ...rest] = watch(goalFor(30, '0-1', 'Wilson')).moments;
    expect(Moment.parse(goal)).toMatchObject({
      kind: 'goal',
      at: timeAt(30),
      source: 'posts',
      team: 'Newcastle United',
      player: 'Wilson',
    });
    expect(goal.detectedAt <= timeAt(30.2)).toBe(true);
    expect(rest).toEqual([]);
  });

  it('are told apart a minute apart, and an equaliser goes to the side that trailed', () => {
    const { moments } = watch([
      ...goalFor(30, '1-0', 'Saka'),
      ...goalFor(31, '1-1', 'Wilson'),
      ...goalFor(32, '2-1', 'Partey'),
    ]);
    expect(moments.map(({ side, player }) => `${side} ${player}`)).toEqual(['home Saka', 'away Wilson', 'home Partey']);
  });

  it('are heard in cheers alone, and the score that follows is the same goal', () => {
    expect(kinds(tagged(30, ROAR))).toEqual(['goal']);
    expect(watch([...tagged(30, ROAR), ...goalFor(31, '1-0', 'Saka')]).moments).toMatchObject([
      { at: timeAt(30), side: 'home' },
    ]);
  });

  it.each([
    [
      'wishes',
      tagged(30, [
        'Should be 1-0',
        'Nearly 1-0',
        'We need a goal',
        'I predict 1-0',
        'Could be 1-0',
        'Hope it ends 1-0',
      ]),
    ],
    ['predictions before kick-off', goalFor(-20, '1-0', 'Saka')],
    ['one loud author', goalFor(30, '1-0', 'Saka').map((each) => ({ ...each, author: { id: 'one' } }))],
    ['reposts', goalFor(30, '1-0', 'Saka').map((each) => ({ ...each, isRepost: true }))],
    [
      'another match',
      burst(
        30,
        ROAR.map((text) => `${text} Liverpool 1-0 Southampton`),
      ),
    ],
    ['a formation', tagged(30, ['4-4-2', 'Going 4-3-3', '3-5-2 now', 'A 4-4-2', 'Flat 4-4-2', 'Odd 4-4-2'])],
    ['a score found on joining late', standing(70, '2-1')],
  ])('are not made of %s', (_, posts) => expect(kinds(posts)).toEqual([]));

  it('are not found again when their score is repeated', () => {
    expect(kinds([...goalFor(30, '1-0', 'Saka'), ...goalFor(38, '1-0', 'Saka'), ...standing(40, '0-0')])).toEqual([
      'goal',
    ]);
  });

  it('are overturned when the crowd says so, and the next goal is still found', () => {
    const posts = [
      ...goalFor(30, '1-0', 'Saka'),
      ...tagged(31.5, RULED_OUT),
      ...goalFor(32, '1-0', 'Saka'),
      ...goalFor(40, '1-0', 'Partey'),
    ];
    expect(kinds(posts)).toEqual(['goal overturned', 'var', 'goal']);
  });

  it('are overturned when the score goes back, and stand again when it does not', () => {
    expect(kinds([...goalFor(30, '1-0', 'Saka'), ...standing(33, '0-0')])).toEqual(['goal overturned']);
    expect(kinds([...goalFor(30, '1-0', 'Saka'), ...tagged(31, RULED_OUT), ...standing(34, '1-0')])).toEqual([
      'goal',
      'var',
    ]);
  });
});

describe('other moments', () => {
  const RED = ['Red card for Ritchie', 'And Ritchie is sent off', 'Straight red, Ritchie', 'Oh Ritchie, red card'];
  const whistle = (minutes, word) => tagged(minutes, [word, `${word} here`, `That is ${word}`, `${word} at last`]);

  it('are found by name', () => {
    const posts = [
      ...tagged(10, ['Penalty!', 'PENALTY', 'Pen!', 'It is a penalty']),
      ...tagged(20, ['VAR', 'VAR check', 'Off to VAR', 'VAR again']),
      ...tagged(30, RED),
      ...whistle(47, 'half-time'),
      ...whistle(112, 'full time'),
    ];
    expect(kinds(posts)).toEqual(['penalty', 'var', 'red-card', 'half-time', 'full-time']);
    expect(watch(posts).moments[2].player).toBe('Ritchie');
  });

  it('are not made of appeals, or of a whistle at the wrong time', () => {
    const appeals = ['Should be a red card', 'How is that not a red card', 'Lucky not to be sent off'];
    expect(kinds(tagged(30, [...appeals, ...RED]))).toEqual([]);
    expect(kinds([...whistle(5, 'half-time'), ...whistle(20, 'full time')])).toEqual([]);
  });
});

it('never changes a moment’s id or times for a later post', async () => {
  const posts = [
    ...goalFor(30, '1-0', 'Saka'),
    ...tagged(31.5, RULED_OUT),
    post(35, 'Arsenal'),
    ...tagged(40, ROAR),
    ...goalFor(44, '2-0', 'Saka'),
  ];
  const fixed = (moments) => moments.map(({ id, kind, at, detectedAt }) => ({ id, kind, at, detectedAt }));
  const all = fixed(watch(posts).moments);
  expect(all.length).toBeGreaterThan(2);
  await fc.assert(
    fc.property(fc.nat(posts.length - 1), (last) => {
      const soFar = all.filter(({ detectedAt }) => detectedAt <= posts[last].createdAt);
      expect(fixed(watch(posts.slice(0, last + 1)).moments)).toEqual(soFar);
    }),
    { numRuns: 25 },
  );
});
