import { beforeEach, expect, test, vi } from 'vitest';
import { readScores } from '../../../src/main/storage/score-store.ts';
import { MATCH, post, startCore } from '../../support/core.ts';
import { withoutEncoder } from '../../support/desk.ts';

beforeEach(withoutEncoder);

const TEXTS = ['What a goal from Saka', 'Their keeper is a fucking clown', 'Bet365 acca, 5/1', 'Harper must go'];
const flood = (count) => Array.from({ length: count }, (_, n) => post(n, `${TEXTS[n % TEXTS.length]} ${n}`));

/** A core whose relief is ready. `duringLoan` runs once, while the first posts are lent. */
async function scoreWithRelief(duringLoan = () => {}) {
  const core = await startCore();
  const { intake, fastLane, posts, db } = core.services;
  const { id: matchId } = await core.call('matches/create', { match: MATCH });
  await core.call('settings/update', { terms: { added: [{ term: 'harper', tier: 2 }], allowed: [] } });
  const { relief } = fastLane;
  await expect.poll(() => (relief.start(), relief.isReady)).toBe(true);
  const lend = relief.lend.bind(relief);
  const lent = vi.spyOn(relief, 'lend').mockImplementationOnce((keys) => (lend(keys), duringLoan(core)));
  intake.receive(flood(600), [matchId]);
  await fastLane.wake();
  expect(lent).toHaveBeenCalled();
  expect(fastLane.backlog).toBe(0);
  return { ...core, scoresOf: (id) => readScores(db, posts.byId(id).key) };
}

test('the relief gives the scores that the core would, under the same term list', async () => {
  const { services, scoresOf } = await scoreWithRelief();
  const { db, fastLane } = services;
  const ids = ['599', '598', '597', '596'];
  const rows = () => db.all('SELECT * FROM scores ORDER BY key DESC LIMIT 4');
  const relieved = rows();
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
  expect(services.db.column('SELECT count(*) FROM scores')).toEqual([600]);
  expect(services.fastLane.relief.pid).toBeUndefined();
  expect((await call('status', {})).fault).toBeUndefined();
});
