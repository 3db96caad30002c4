import { expect, test } from 'vitest';
import { urgentKeys } from '../../../../src/main/storage/unscored.ts';
import { MATCH, post, startDemo } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';

test('on a first start, no demo post is scored ahead of a live one', async () => {
  withoutEncoder();
  const { call, services } = await startDemo();
  const { id } = await call('matches/create', { match: MATCH });
  services.intake.receive([post('live', 'Arsenal are playing so well today')], [id]);
  expect(services.fastLane.backlog).toBeGreaterThan(1);
  expect(urgentKeys(services.db).filter((key) => key !== services.posts.byId('live').key)).toEqual([]);
});
