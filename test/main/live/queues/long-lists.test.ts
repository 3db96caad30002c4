import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { filterPaced, sortPaced } from '../../../../src/main/base/long-lists.ts';
import { MatchIndex } from '../../../../src/main/live/queues/match-index.ts';
import { PLAIN_MERIT, byMerit } from '../../../../src/main/ranking/order.ts';
import { post } from '../../../support/core.ts';
import { openDesk } from '../../../support/desk.ts';

/** Every look at the clock finds the slice used up, as it would be in a very large match. */
function slowMachine() {
  let nowMs = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += 20));
  onTestFinished(() => clock.mockRestore());
}

test('a paced sort is the stable sort, and a paced filter the filter, at any length', async () => {
  const lengths = fc.oneof(fc.nat(5), fc.nat(40_000));
  const property = fc.asyncProperty(lengths, fc.integer({ min: 1, max: 9999 }), async (length, step) => {
    const items = Array.from({ length }, (_, at) => ({ at, value: (at * step) % 101 }));
    const [order, isOdd] = [(a, b) => a.value - b.value, ({ value }) => value % 2];
    expect((await sortPaced(items, order)).map(({ at }) => at).join()).toBe(
      items
        .toSorted(order)
        .map(({ at }) => at)
        .join(),
    );
    expect((await filterPaced(items, isOdd)).map(({ at }) => at).join()).toBe(
      items
        .filter(isOdd)
        .map(({ at }) => at)
        .join(),
    );
  });
  await fc.assert(property, { numRuns: 20 });
});

test('a queue gives way while it is read, and has each post once, in order, though they are rescored meanwhile', async () => {
  const { services, matchId } = await openDesk(
    Array.from({ length: 30 }, (_, id) => post(id, `Arsenal, thought ${id}`)),
  );
  const index = new MatchIndex(services, matchId);
  await index.whole;
  const keys = (await index.select(() => true)).map(({ key }) => key);
  slowMachine();
  let turns = 0;
  let timer = setImmediate(function rescore() {
    const key = keys[turns++ % keys.length];
    services.db.run('UPDATE scores SET engagement = ? WHERE key = ?', Math.sin(turns), key);
    index.refresh([key]);
    timer = setImmediate(rescore);
  });
  for (let round = 0; round < 10; round++) {
    for (const entries of await Promise.all([1, 2].map(() => index.select(() => true)))) {
      expect(entries.map(({ key }) => key).toSorted()).toEqual(keys.toSorted());
      expect(entries).toEqual(entries.toSorted(byMerit(PLAIN_MERIT)));
    }
  }
  clearImmediate(timer);
  expect(turns).toBeGreaterThan(30);
});
