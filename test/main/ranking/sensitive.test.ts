import { expect, it } from 'vitest';
import { Database, databaseFile } from '../../../src/main/storage/database.ts';
import { sensitiveHold } from '../../../src/main/storage/migrations/007-sensitive-hold.ts';
import { MATCH, importPosts, post, startCore } from '../../support/core.ts';
import { withoutEncoder } from '../../support/desk.ts';

const posts = [
  post(1, 'Arsenal are moving the ball beautifully against Newcastle', { sensitive: true }),
  post(2, 'Lovely save from Ramsdale, Arsenal have a proper keeper'),
];

async function imported() {
  withoutEncoder();
  const core = await startCore();
  return { ...core, matchId: await importPosts(core, posts) };
}

it('holds a sensitive post in scores, ranks and the funnel', async () => {
  const { call, matchId } = await imported();
  expect((await call('score', { posts, match: MATCH })).posts.map(({ held }) => held)).toEqual([['sensitive'], []]);
  expect((await call('rank', { posts, match: MATCH })).posts.map(({ id }) => id)).toEqual(['2']);
  expect(await call('funnel', { matchId })).toMatchObject({ held: { sensitive: 1 }, left: { quality: 1 } });
});

it('gives the hold to posts that were scored before it existed', async () => {
  const { close, home } = await imported();
  await close();
  const db = new Database(databaseFile(home));
  db.run('UPDATE scores SET quality_holds = 8');
  db.sqlite.exec(sensitiveHold);
  expect(db.column('SELECT quality_holds FROM scores JOIN posts USING (key) ORDER BY id')).toEqual([520, 8]);
  db.close();
});
