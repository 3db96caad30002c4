import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseMatch } from '../../../src/main/football/matches/resolve-match.ts';
import { byMerit, orderNamed } from '../../../src/main/ranking/order.ts';
import { pickTop } from '../../../src/main/ranking/selection.ts';
import { presentOf } from '../../../src/main/ranking/staleness.ts';
import { meritOf, sumOf } from '../../../src/shared/merit.ts';
import { MATCH, atMinute } from '../../support/core.ts';

const match = parseMatch(MATCH);
const msAt = (minute) => Date.parse(atMinute(minute));
const goalsAt = (...minutes) => minutes.map((minute) => ({ id: `goal-${minute}`, kind: 'goal', at: atMinute(minute) }));

function top(posts, { present, limit = 50 } = {}) {
  const order = orderNamed('best', match, present);
  const items = posts.map(({ minute = 40, ...post }, at) => ({
    id: String(at),
    duplicateGroup: at,
    timeMs: msAt(minute),
    engagement: 0,
    relevanceScore: 1,
    ...post,
  }));
  return pickTop(items.toSorted(byMerit(order)), { order, limit, passes: () => true, textOf: ({ text }) => text });
}

/** Each pick's place in the input, and what adjusted it. */
const outline = async (...args) =>
  (await top(...args)).map(({ item, adjustments }) => [item.id, ...adjustments.map(({ reason }) => reason)].join(' '));

test('worth leads, and likes settle what is close', async () => {
  const posts = [
    { text: 'Teams are out', worth: 1, engagement: 4 },
    { text: 'Lovely weather', worth: 2, engagement: 0 },
    { text: 'Proper tackle', worth: 1.95, engagement: 2 },
  ];
  expect(await outline(posts)).toEqual(['2', '1', '0']);
});

test('a second wording of a thought gives way to a new thought', async () => {
  const posts = [
    { text: 'Three goals in nine minutes from Saka, absurd', worth: 2.3 },
    { text: 'Saka has 3 goals in 9 minutes and I need a lie down', worth: 2.25 },
    { text: 'Our back four are marking each other', worth: 2.1 },
  ];
  expect(await outline(posts)).toEqual(['0', '2', '1 repeat']);
});

test('a reply gives way to a post that stands alone', async () => {
  const posts = [
    { text: '@mate that is what I told you', worth: 2.1 },
    { text: 'Take a bow @BukayoSaka87', worth: 2 },
  ];
  expect(await outline(posts)).toEqual(['1', '0 reply']);
});

test('a post that may be about something else gives way to one that is surely about the match', async () => {
  const posts = [
    { text: 'The Christmas market is shut', worth: 2.3, relevanceScore: 0.75 },
    { text: 'Proper tackle', worth: 2, relevanceScore: 0.9 },
    { text: 'Corner', worth: 1 },
  ];
  expect(await outline(posts)).toEqual(['1', '0 off-topic', '2']);
});

test('the other side is heard, but not with a dull post', async () => {
  const home = ['Lovely passing', 'Superb keeper', 'Loud crowd', 'Brave header'];
  const posts = [
    ...home.map((text, at) => ({ text, side: 'home', worth: 2.2 - at / 100 })),
    { text: 'Long coach trip ahead', side: 'away', worth: 2.15 },
    { text: 'Corner', side: 'away', worth: 1 },
  ];
  expect(await outline(posts)).toEqual(['0', '1', '4', '2', '3 one-sided', '5']);
});

describe('while a match is played', () => {
  const posts = [
    { text: 'Cannot wait, bring on the derby', worth: 2.45, minute: -10 },
    { text: '2-0 up and cruising', worth: 2.5, minute: 38 },
    { text: 'Bright opening spell', worth: 2.1, minute: 5 },
    { text: 'Somehow it is 2-2', worth: 2, minute: 46 },
  ];
  const at = (minute, goals = goalsAt(20, 36, 42, 45)) => ({ present: presentOf(match, goals, msAt(minute)) });

  test('a pre-match cheer, an old remark and an old score fall', async () => {
    expect(await outline(posts, at(48))).toEqual(['3', '0 pre-match', '2 old', '1 old-score']);
  });

  test('a score stands if the goal after it is overturned', async () => {
    const goals = [...goalsAt(20, 36), { ...goalsAt(42)[0], status: 'overturned' }];
    expect((await outline(posts, at(44, goals)))[0]).toBe('1');
  });

  test('and not before or long after it', async () => {
    for (const minute of [-5, 300]) expect(await outline(posts, at(minute))).toEqual(['1', '0', '2', '3']);
  });
});

test('merit and the named adjustments add up to what placed a pick, in a list of any length', async () => {
  const post = fc.record({
    text: fc.subarray('save cross pass shot corner keeper 1-0'.split(' '), { minLength: 2 }).map((w) => w.join(' ')),
    worth: fc.double({ min: 0, max: 3, noNaN: true }),
    side: fc.constantFrom('home', 'away', undefined),
    minute: fc.integer({ min: -200, max: 600 }).map((tenths) => tenths / 10),
  });
  const present = presentOf(match, goalsAt(10, 30), msAt(60));
  await fc.assert(
    fc.asyncProperty(fc.array(post, { maxLength: 60, size: 'max' }), async (posts) => {
      const picks = await top(posts, { present });
      for (const { item, merit, adjustments } of picks) expect(merit).toBeCloseTo(meritOf(item) + sumOf(adjustments));
      for (const { amount } of picks.flatMap((pick) => pick.adjustments)) expect(amount).toBeLessThanOrEqual(-0.01);
      expect(await top(posts, { present, limit: 4 })).toEqual(picks.slice(0, 4));
    }),
  );
});
