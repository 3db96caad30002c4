import { availableParallelism } from 'node:os';
import { beforeEach, expect, test, vi } from 'vitest';
import { readScores } from '../../../src/main/storage/score-store.ts';
import { MATCH, post, startCore } from '../../support/core.ts';
import { withoutEncoder } from '../../support/desk.ts';

beforeEach(withoutEncoder);

const TEXTS = ['What a goal from Saka', 'Their keeper is a fucking clown', 'Bet365 acca, 5/1', 'Harper must go'];
const flood = (count) =>
  Array.from({ length: count }, (_, n) => ({
    ...post(n, `${TEXTS[n % TEXTS.length]} ${n}`),
    author: { id: `fan ${n % 8}` },
  }));
const liked = (id, author) => ({
  ...post(id, 'An old favourite'),
  createdAt: '2001-01-01T00:00:00.000Z',
  author: { id: author },
  likes: 9000,
});

async function liveMatch() {
  const core = await startCore();
  return { ...core, matchId: (await core.call('matches/create', { match: MATCH })).id };
}

/** Scores a flood with a relief that is ready. `duringLoan` runs once, while the newest posts are lent. */
async function scoreWithRelief(duringLoan = () => {}) {
  const core = await liveMatch();
  const { intake, fastLane, posts, db } = core.services;
  await core.call('settings/update', { terms: { added: [{ term: 'harper', tier: 2 }], allowed: [] } });
  const { relief } = fastLane;
  relief.start();
  await expect.poll(() => relief.isReady).toBe(true);
  const [lend, collect] = [relief.lend.bind(relief), vi.spyOn(relief, 'collect')];
  const lent = vi.spyOn(relief, 'lend').mockImplementationOnce((keys) => (lend(keys), duringLoan(core)));
  intake.receive([liked('old', 'fan 7'), ...flood(600)], [core.matchId]);
  await fastLane.wake();
  expect(lent).toHaveBeenCalled();
  expect(fastLane.backlog).toBe(0);
  const keyOf = (id) => posts.byId(id).key;
  return {
    ...core,
    scoresOf: (id) => readScores(db, keyOf(id)),
    isRelieved: (id) => collect.mock.results.some(({ value }) => value?.includes(keyOf(id))),
  };
}

test.skipIf(availableParallelism() < 2)('a long rush starts the relief, and a short one does not', async () => {
  const { services, matchId } = await liveMatch();
  const { intake, fastLane } = services;
  const start = vi.spyOn(fastLane.relief, 'start');
  intake.receive(flood(1500), [matchId]);
  await fastLane.wake();
  expect(start).not.toHaveBeenCalled();
  intake.receive(flood(6500).slice(1500), [matchId]);
  await fastLane.wake();
  expect(start).toHaveBeenCalled();
});

test('new likes send back the posts of their author alone', async () => {
  const { scoresOf, isRelieved } = await scoreWithRelief(({ services: { posts } }) => {
    posts.add(liked('found', 'fan 4'), false);
    posts.rescoreAfter('fan 4', 0);
  });
  expect(isRelieved('592')).toBe(true);
  expect(scoresOf('596').engagement).toBeGreaterThan(scoresOf('592').engagement + 0.3);
});

test('the relief gives the scores that the core would, under the same term list and track records', async () => {
  const { services, scoresOf, isRelieved } = await scoreWithRelief();
  const { db, fastLane } = services;
  const ids = ['599', '598', '597', '596'];
  const rows = () => db.all('SELECT * FROM scores ORDER BY key DESC LIMIT 4');
  const relieved = rows();
  expect(ids.every(isRelieved)).toBe(true);
  expect(ids.map((id) => scoresOf(id).tier > 0)).toEqual([true, false, true, false]);

  db.run('INSERT INTO unscored SELECT key, 1 FROM posts ORDER BY key DESC LIMIT 4');
  await fastLane.wake();
  expect(rows()).toEqual(relieved);
});

test('a post that is edited or erased while lent never takes the scores of its old text', async () => {
  const { services, scoresOf } = await scoreWithRelief(({ services: { intake, posts } }) => {
    intake.revise(post(596, 'What a fucking goal'));
    posts.erase(['592']);
  });
  expect(scoresOf('596').tier).toBeGreaterThan(0);
  expect(services.posts.byId('592')).toBeUndefined();
});

test('a term that is added while posts are lent applies to them', async () => {
  const terms = { added: [{ term: 'saka', tier: 2 }], allowed: [] };
  const { scoresOf } = await scoreWithRelief(({ call }) => call('settings/update', { terms }));
  expect(scoresOf('596').tier).toBe(2);
});

test.each(['SIGKILL', 'SIGSTOP'])('the core scores what was lent to a relief that gets %s', async (signal) => {
  const { services, call } = await scoreWithRelief((core) => process.kill(core.services.fastLane.relief.pid, signal));
  expect(services.db.column('SELECT count(*) FROM scores')).toEqual([601]);
  expect(services.fastLane.relief.pid).toBeUndefined();
  expect((await call('status', {})).fault).toBeUndefined();
});
