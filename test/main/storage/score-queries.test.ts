import { beforeEach, expect, test } from 'vitest';
import { bestKeysBetween } from '../../../src/main/storage/score-queries.ts';
import { MATCH, post, startCore } from '../../support/core.ts';
import { withoutEncoder } from '../../support/desk.ts';

beforeEach(withoutEncoder);

test('the first cards of a very large match are the best of their range that no rule holds', async () => {
  const { call, services } = await startCore();
  const { id } = await call('matches/create', { match: MATCH });
  const texts = ['What a goal', 'What a save', 'RT @fan: What a pass', 'What a cross', 'What a header', 'What a run'];
  services.intake.receive(
    texts.map((text, n) => post(`${n}`, `${text} that was from Arsenal`)),
    [id],
  );
  await services.fastLane.wake();
  for (const [n, worth] of [3, 1, 3, 2, 0, 3].entries())
    services.db.run('UPDATE scores SET worth = ?, engagement = 0 WHERE key = ?', worth, n + 1);
  expect(bestKeysBetween(services.db, 1, 5, 2)).toEqual([4, 2]);
});
