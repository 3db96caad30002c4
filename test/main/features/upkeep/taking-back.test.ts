import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { restore } from '../../../../src/main/features/upkeep/restore.ts';
import { UNDO_DELETE_MS } from '../../../../src/shared/contract/upkeep.ts';
import { DAY_MS } from '../../../../src/shared/durations.ts';
import { MATCH, importPosts, startCore } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';
import { jsonLines, tempFile } from '../../../support/files.ts';
import { airablePosts } from '../../../support/posts.ts';

beforeEach(withoutEncoder);

const postsFile = () => tempFile('posts.jsonl', jsonLines(airablePosts()));
const realIds = async ({ call }) =>
  (await call('matches', {})).matches.flatMap(({ id, kind }) => (kind === 'real' ? id : []));

async function withDecisions() {
  const core = await startCore();
  const matchId = await importPosts(core, airablePosts());
  const [first, second] = (await core.call('queue', { matchId })).cards;
  await core.call('desk/mode', { mode: 'live' });
  await core.call('desk/approve', { matchId, postId: first.post.id, version: first.version });
  await core.call('desk/reject', { matchId, postId: second.post.id });
  return { ...core, matchId };
}

/** Runs some calls, and then lets the time for an undo pass. */
async function andWait(act) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  try {
    await act();
    vi.advanceTimersByTime(UNDO_DELETE_MS);
  } finally {
    vi.useRealTimers();
  }
}

test('a deleted match keeps its decisions if that is undone in time, and goes if it is not', async () => {
  const core = await withDecisions();
  const { call, matchId } = core;
  const deleteSoon = () => call('matches/delete-soon', { matchId });
  await andWait(deleteSoon);
  await expect.poll(async () => (await call('matches/deleting', {})).deletions[0].refusal).toMatch('The desk is live');
  await call('matches/undo-delete', { matchId });

  await call('desk/mode', { mode: 'rehearsal' });
  await andWait(() => deleteSoon().then(() => call('matches/undo-delete', { matchId })));
  expect(await call('matches/decisions', { matchId })).toEqual({ approved: 1, rejected: 1, released: 0 });
  expect((await call('imports', { matchId })).imports).toMatchObject([{ posts: 8 }]);

  await andWait(deleteSoon);
  await expect.poll(() => realIds(core)).toEqual([]);
});

test('a match that is imported again just after its deletion starts afresh, and outlasts the old one', async () => {
  const core = await startCore();
  const matchId = await importPosts(core, airablePosts());
  await core.call('matches/delete-soon', { matchId });
  const again = await core.call('import', { match: MATCH, paths: [postsFile()] });
  await core.close();
  const { matches } = await (await startCore(core.home)).call('matches', {});
  expect(again.matchId).not.toBe(matchId);
  expect(matches.filter(({ kind }) => kind === 'real')).toMatchObject([{ id: again.matchId, posts: 8 }]);
});

test('posts that are imported into a deleted match’s hours are not lost with it', async () => {
  const core = await startCore();
  const matchId = await importPosts(core, airablePosts().slice(0, 2));
  await core.call('matches/delete-soon', { matchId });
  await core.call('import', { paths: [postsFile()] });
  expect((await core.call('matches/deleting', {})).deletions[0].refusal).toMatch('imported into it');
  await core.close();
  expect(await (await startCore(core.home)).call('match', { matchId })).toMatchObject({ posts: 8 });
});

test('closing Touchline finishes a deletion', async () => {
  const core = await startCore();
  await core.call('matches/delete-soon', { matchId: await importPosts(core, airablePosts()) });
  await core.close();
  expect(await realIds(await startCore(core.home))).toEqual([]);
});

test('a restore is refused while the desk is live, and for a file that is not a listed backup', async () => {
  const { call, services } = await withDecisions();
  const { path } = await call('backups/create', {});
  await expect(call('backups/restore', { path })).rejects.toThrow('The desk is live');
  await expect(call('backups/restore', { path: services.db.sqlite.name })).rejects.toThrow('no such backup');
});

test('the days for which matches are kept start again at a restore', async () => {
  const first = await startCore();
  const matchId = await importPosts(first, airablePosts());
  await first.call('settings/update', { keepDays: 7 });
  const { path } = await first.call('backups/create', {});
  const expiredAfter = async ({ call }, days) => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * DAY_MS });
    return (await call('matches/expired', { keepDays: 7 })).matches.map(({ id }) => id);
  };
  onTestFinished(() => void vi.useRealTimers());
  expect(await expiredAfter(first, 8)).toEqual([matchId]);
  await first.close();

  restore(first.home, path);
  const core = await startCore(first.home);
  expect([await expiredAfter(core, 6), await expiredAfter(core, 2)]).toEqual([[], [matchId]]);
});
