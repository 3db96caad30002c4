import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { EntryTable } from '../../../../src/main/live/queues/entry-table.ts';
import { Ranking } from '../../../../src/main/live/queues/ranking.ts';
import { PLAIN_MERIT, byMerit } from '../../../../src/main/ranking/order.ts';

const entry = (key, fields = {}) => ({
  key,
  timeMs: 1_638_016_200_000 + key,
  id: `post-${key}`,
  author: key % 3 ? `@fan${key}` : undefined,
  hasMedia: key % 2 === 0,
  holds: key % 4096,
  relevanceScore: 1,
  side: [undefined, 'home', 'away'][key % 3],
  duplicateGroup: key % 7,
  lane: key % 5 ? 'fast' : 'full',
  toxicity: 0.1,
  hate: 0.05,
  tier: key % 4,
  sentiment: -0.3,
  risks: key % 11 ? [] : ['gambling'],
  watched: key % 13 ? undefined : 'the takeover',
  worth: 1.5,
  engagement: 0.7,
  ...fields,
});

async function rankingOf(snapshot) {
  const ranking = new Ranking(snapshot);
  await snapshot.scan((each, row) => ranking.add(row, PLAIN_MERIT.meritOf(each)));
  return ranking;
}

test('a ranking has the order of a sort, ties included, however often and far it is read', async () => {
  const sizes = fc.oneof(fc.nat(5), fc.nat(12_000));
  const property = fc.asyncProperty(sizes, fc.integer({ min: 1, max: 999 }), async (size, step) => {
    const entries = Array.from({ length: size }, (_, at) => entry(1 + 3 * at, { worth: (at * step) % 101 }));
    const table = new EntryTable();
    for (const each of entries) table.set(each);
    const ranking = await rankingOf(table.snapshot());
    const sorted = entries.toSorted(byMerit(PLAIN_MERIT));
    const keysOf = (list) => Array.from(list, ({ key }) => key).join();
    expect(ranking.first(40)).toEqual(sorted.slice(0, 40));
    expect(keysOf(await ranking.inGroups(new Set([2])))).toBe(
      keysOf(sorted.filter((each) => each.duplicateGroup === 2)),
    );
    expect(keysOf(ranking)).toBe(keysOf(sorted));
  });
  await fc.assert(property, { numRuns: 10 });
});

test('a snapshot does not see what is added, rescored or removed after it', async () => {
  const table = new EntryTable();
  for (const key of [1, 2, 3]) table.set(entry(key));
  const before = table.snapshot();
  table.set(entry(4));
  table.set(entry(3, { worth: 3 }));
  table.delete(2);
  expect([...(await rankingOf(before))]).toEqual([entry(1), entry(2), entry(3)]);
  expect([...(await rankingOf(table.snapshot()))]).toEqual([entry(3, { worth: 3 }), entry(1), entry(4)]);
  expect([table.size, table.get(2), table.get(99)]).toEqual([3, undefined, undefined]);
});
