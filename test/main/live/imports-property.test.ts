import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { atMinute, post, startCore } from '../../support/core.ts';
import { jsonLines, tempFile } from '../../support/files.ts';

/** Two matches whose hours overlap, and one whose kick-off is guessed. Named posts keep that one's guess in its own week. */
const MATCHES = [
  { home: 'Arsenal', away: 'Newcastle', kickoff: atMinute(0) },
  { home: 'Fulham', away: 'Everton', kickoff: atMinute(600) },
  { home: 'Burnley', away: 'Watford' },
];
const GUESSED = 2;
const TEXTS = ['Arsenal look sharp', 'Everton are defending deep', 'GOAL Newcastle!', 'Half-time at Burnley', 'Lunch'];

/** Files share posts and authors, and may give one post different times. */
const file = fc.uniqueArray(fc.record({ n: fc.nat(7), minute: fc.constantFrom(10, 47, 300, 640, -2000) }), {
  selector: ({ n }) => n,
  minLength: 1,
});
const matchNumber = fc.nat(MATCHES.length - 1);
const step = fc.oneof(
  { weight: 3, arbitrary: fc.record({ file, into: fc.option(matchNumber, { freq: 3 }) }) },
  { weight: 2, arbitrary: fc.record({ remove: fc.nat() }) },
  { weight: 1, arbitrary: fc.record({ edit: fc.nat(GUESSED - 1), kickoff: fc.constantFrom(0, 600, -2000) }) },
  { weight: 1, arbitrary: fc.record({ edit: matchNumber, swap: fc.constant(true) }) },
);

function postsOf({ file, into }) {
  const [firstId, week] = into === GUESSED ? [8_000_000_000, 20_000] : [9_000_000_000, 0];
  return file.map(({ n, minute }) =>
    post(firstId + n, `${TEXTS[n % TEXTS.length]} ${n}`, {
      createdAt: atMinute(week + minute),
      likes: 10 ** (n % 4),
      author: { handle: `fan_${n % 3}` },
    }),
  );
}

/** Returns the state that the steps end in, and those of them that were not taken back. It leaves the core empty. */
async function play({ call, services }, steps) {
  const ids = [];
  for (const match of MATCHES) ids.push((await call('matches/create', { match })).id);
  const imports = new Map();
  for (const each of steps) {
    if (each.file) {
      // Blank lines make each file its own, since the same file again is the same import.
      const paths = [tempFile('posts.jsonl', jsonLines(postsOf(each)) + '\n'.repeat(each.number))];
      imports.set(each, (await call('import', { paths, matchId: ids[each.into] })).importIds[0]);
    } else if ('edit' in each) {
      const { match } = services.matches.get(ids[each.edit]);
      const changes = each.swap ? { home: match.away, away: match.home } : { kickoff: atMinute(each.kickoff) };
      await call('matches/update', { matchId: ids[each.edit], match: { ...match, ...changes } });
    } else if (imports.size > 0) {
      const [removed, importId] = [...imports][each.remove % imports.size];
      await call('imports/remove', { importId });
      imports.delete(removed);
    }
  }
  await expect.poll(() => services.matches.staleIds(), { interval: 5 }).toEqual([]);
  const state = { unplaced: await call('unplaced', {}), matches: [] };
  for (const matchId of ids) state.matches.push(await stateOf(call, services, matchId));
  for (const matchId of ids) await call('matches/delete', { matchId });
  await call('unplaced/remove', {});
  return { state, remaining: steps.filter((each) => 'edit' in each || imports.has(each)) };
}

async function stateOf(call, { matches, posts }, matchId) {
  const { match, posts: count, pending, score, isKickoffGuessed } = await call('match', { matchId });
  const cards = {};
  for (const { key } of matches.places(matchId)) {
    const { post, relevance } = await call('inspect', { matchId, postId: posts.byKey(key).post.id });
    cards[post.id] = { post, isRelevant: relevance.score >= 0.5, record: posts.recordOf(post) };
  }
  const imports = (await call('imports', { matchId })).imports.map(({ posts }) => posts);
  return { match, count, pending, score, isKickoffGuessed, cards, imports, ...(await call('moments', { matchId })) };
}

test('imports, removals and edits end as if only those that remain had been done', { timeout: 300_000 }, async () => {
  const core = await startCore();
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 12 }), async (steps) => {
      const { state, remaining } = await play(
        core,
        steps.map((each, number) => ({ ...each, number })),
      );
      expect(state).toEqual((await play(core, remaining)).state);
    }),
    { numRuns: 12 },
  );
});
