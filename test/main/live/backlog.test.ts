import { beforeEach, expect, test } from 'vitest';
import { BACKLOG } from '../../../src/main/live/intake.ts';
import { MATCH, post, startCore } from '../../support/core.ts';
import { withoutEncoder } from '../../support/desk.ts';

beforeEach(withoutEncoder);

const flood = (count, from = 0) => Array.from({ length: count }, (_, n) => post(from + n, `Arsenal, ${from + n}`));

async function liveMatch() {
  const core = await startCore();
  const { id: matchId } = await core.call('matches/create', { match: MATCH });
  return { ...core, matchId };
}

test('when behind, an edit is scored first, and then the newest posts', async () => {
  const { services, matchId } = await liveMatch();
  const { intake, fastLane, posts, db } = services;
  db.sqlite.exec(`CREATE TEMP TABLE scored (key);
    CREATE TEMP TRIGGER noted AFTER INSERT ON scores BEGIN INSERT INTO scored VALUES (NEW.key); END`);
  intake.receive(flood(600), [matchId]);
  intake.revise(post(7, 'Arsenal, on second thoughts'));
  await fastLane.wake();
  const ids = db.column('SELECT key FROM scored LIMIT 3').map((key) => posts.byKey(key).post.id);
  expect(ids).toEqual(['7', '599', '598']);
});

test('a sender that is far ahead waits for its answer, but its posts are stored, and edits and deletes do not wait', async () => {
  const { call, services, matchId } = await liveMatch();
  const { intake, fastLane, posts } = services;
  // Scoring does nothing until this is undone, as on a machine that cannot keep up.
  services.db.sqlite.exec(
    'CREATE TEMP TRIGGER stuck BEFORE DELETE ON unscored WHEN OLD.key > 2 BEGIN SELECT raise(IGNORE); END',
  );
  const count = BACKLOG.behind + 100;
  let isAnswered = false;
  const sent = call('posts', { matchId, posts: flood(count) }).finally(() => (isAnswered = true));
  await expect.poll(() => posts.lastKey()).toBe(count);

  const edited = { ...posts.byId('1').post, text: 'Arsenal, on second thoughts' };
  expect(await call('posts', { matchId, posts: [edited], deletes: ['0'] })).toMatchObject({ edited: 1, deleted: 1 });
  expect(isAnswered).toBe(false);

  services.db.sqlite.exec('DROP TRIGGER stuck');
  expect(await sent).toMatchObject({ added: count });
  expect(intake.backlog).toBeLessThanOrEqual(BACKLOG.caughtUp);
  await fastLane.wake();
});

test('a sender is answered when scoring has failed, since its posts are stored', async () => {
  const { call, services, matchId } = await liveMatch();
  services.db.sqlite.exec("CREATE TEMP TRIGGER full BEFORE INSERT ON scores BEGIN SELECT raise(ABORT, 'no room'); END");
  const count = BACKLOG.behind + 100;
  expect(await call('posts', { matchId, posts: flood(count) })).toMatchObject({ added: count });
  expect((await call('status', {})).fault).toMatch(/Scoring: no room/);
});

test('a job that has failed is sound again from its next good step, so senders are slowed again', async () => {
  const { background } = (await startCore()).services;
  const failing = [];
  const wake = background.job('Scoring', () => {
    if (failing.push(background.isFailing('Scoring')) === 1) throw new Error('no room');
    return failing.length < 3;
  });
  await expect(wake()).rejects.toThrow('no room');
  await wake();
  expect(failing).toEqual([false, true, false]);
});

test('background jobs take one turn of the event loop each, however many there are', async () => {
  const { background } = (await startCore()).services;
  let turn = 0;
  let timer = setImmediate(function count() {
    turn++;
    timer = setImmediate(count);
  });
  const turns = [];
  await Promise.all(Array.from({ length: 10 }, (_, job) => background.job(`Job ${job}`, () => !turns.push(turn))()));
  clearImmediate(timer);
  expect(new Set(turns).size).toBe(10);
});
