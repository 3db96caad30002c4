import { expect, test } from 'vitest';
import { importPosts, post, startCore } from '../../support/core.ts';
import { withoutEncoder } from '../../support/desk.ts';

test("a saved stream's deletes erase its own posts and stored ones, for good", async () => {
  withoutEncoder();
  const core = await startCore();
  const posts = [1, 2, 3].map((id) => post(id, `Arsenal thought ${id}`));
  await importPosts(core, [posts[0]]);
  await importPosts(core, [posts[1], posts[2], ...['1', '2'].map((id_str) => ({ delete: { status: { id_str } } }))]);
  await importPosts(core, posts);
  expect(core.services.db.column('SELECT id FROM posts')).toEqual(['3']);
});
