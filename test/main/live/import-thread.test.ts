import { expect, it } from 'vitest';
import { MATCH, atMinute, startCore } from '../../support/core.ts';
import { withoutEncoder } from '../../support/desk.ts';
import { jsonLines, tempFile } from '../../support/files.ts';

it('takes a thread to be about a match only once that match is named', async () => {
  withoutEncoder();
  const { call, services } = await startCore();
  const { id: matchId } = await call('matches/create', { match: MATCH });
  const invented = { id: 'abc1234', body: 'How did that stay out', created_utc: Date.parse(atMinute(5)) / 1000 };
  const paths = [tempFile('thread.jsonl', jsonLines([invented]))];
  const isDedicated = () => services.posts.byId('t1_abc1234').post.dedicated;

  await call('import', { paths });
  expect(isDedicated()).toBeUndefined();
  await call('import', { paths, matchId, anyway: true });
  expect(isDedicated()).toBe(true);
});
