import { expect, onTestFinished, test } from 'vitest';
import { Core } from '../../../../src/main/app/core.ts';
import { addDemoOnce } from '../../../../src/main/app/first-start.ts';
import { newestUrgentKeys } from '../../../../src/main/storage/unscored.ts';
import { MATCH, post } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';
import { tempFolder } from '../../../support/files.ts';

test('on a first start, no demo post is scored ahead of a live one', async () => {
  withoutEncoder();
  // It serves nothing, since a fast machine could score the whole demo while the server starts.
  const core = new Core(tempFolder());
  onTestFinished(() => core.close());
  const { db, intake, fastLane, posts } = core.services;
  const { id } = await core.call('matches/create', { match: MATCH });
  await addDemoOnce(core.services);
  intake.receive([post('live', 'Arsenal are playing so well today')], [id]);
  expect(fastLane.backlog).toBeGreaterThan(1);
  expect(newestUrgentKeys(db)).toEqual([posts.byId('live').key]);
});
