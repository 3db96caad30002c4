import { expect, test } from 'vitest';
import { dueForEncoder } from '../../../src/main/ranking/depth.ts';
import { PLAIN_MERIT, byMerit } from '../../../src/main/ranking/order.ts';

const POSTS = 10_000;
const LIMIT = 5;

/** Runs the search over posts whose fast worth falls with their place. `gainAt` is what the full lane adds. */
async function search(gainAt: (place: number) => number, limit = LIMIT) {
  const selection = { order: PLAIN_MERIT, limit, mayPass: () => true };
  let ranked = Array.from({ length: POSTS }, (_, place) => ({
    id: String(place),
    worth: 2 - place / POSTS,
    engagement: 0,
    lane: 'fast',
    duplicateGroup: place,
  }));
  const rescored = [];
  for (;;) {
    const picks = ranked.slice(0, limit).map((item) => ({ item }));
    // A stored queue's picks are other objects than those of its ranking.
    const due = await dueForEncoder(ranked, structuredClone(picks), selection, rescored);
    if (due.length === 0) return { top: picks.map(({ item }) => Number(item.id)), encoded: rescored.length };
    const round = new Map(due.map((fast) => [fast, { ...fast, lane: 'full', worth: fast.worth + gainAt(+fast.id) }]));
    rescored.push(...round);
    ranked = ranked.map((item) => round.get(item) ?? item).sort(byMerit(PLAIN_MERIT));
  }
}

test('one round is enough where the lanes agree on the top, however far they differ on the scores', async () => {
  for (const gainAt of [() => 0, () => 0.5, (place) => (place < LIMIT ? 0 : -(place % 2))]) {
    expect(await search(gainAt)).toEqual({ top: [0, 1, 2, 3, 4], encoded: 256 });
  }
});

test('each pick that the fast lane had placed low sends the search deeper', async () => {
  const missed = [200, 390, 750, 1400];
  expect(await search((place) => Number(missed.includes(place)))).toEqual({ top: [...missed, 0], encoded: 2802 });
});

test('with too few picks, every post is tried', async () => {
  expect((await search(() => 0, Infinity)).encoded).toBe(POSTS);
});
