import { expect, test } from 'vitest';
import { importPosts, post, startCore } from '../../../support/core.ts';
import { airablePosts, heldPosts } from '../../../support/posts.ts';
import { likedPosts, rowsOf } from './liked-posts.ts';

async function deskWithHolds() {
  const core = await startCore();
  const matchId = await importPosts(core, [...airablePosts(), ...Object.values(heldPosts())]);
  const labelOf = (postId) => core.call('lab/label', { postId });
  async function total(task) {
    const { train, validation, test } = (await core.call('lab/labels', {}))[task];
    return train + validation + test;
  }
  return { core, matchId, labelOf, total };
}

test('each field of a label is set and cleared on its own, and survives a restart', async () => {
  const { core, labelOf } = await deskWithHolds();
  await core.call('lab/label/set', { postId: '100', fitness: 'abuse' });
  await core.call('lab/label/set', { postId: '100', mood: 'negative' });
  expect(await labelOf('100')).toEqual({ fitness: 'abuse', mood: 'negative' });
  await core.call('lab/label/set', { postId: '100', fitness: null });
  await expect(core.call('lab/label/set', { postId: 'nobody', mood: 'neutral' })).rejects.toThrow('no post');
  await core.close();
  expect(await (await startCore(core.home)).call('lab/label', { postId: '100' })).toEqual({ mood: 'negative' });
});

test('a released toxicity hold is a clean label while it stands, and other releases are none', async () => {
  const { core, matchId, labelOf, total } = await deskWithHolds();
  const { toxic, swearing, spam } = heldPosts();
  for (const { id } of [swearing, spam, toxic])
    await core.call('desk/release', { matchId, reason: 'Only banter', postId: id, version: 1 });
  expect(await labelOf(toxic.id)).toEqual({ fitness: 'clean' });
  expect(await total('moderation')).toBe(1);
  await core.call('desk/undo', {});
  expect(await total('moderation')).toBe(0);
});

test('a label goes with its post, and does not carry over to an edit', async () => {
  const { core, labelOf, total } = await deskWithHolds();
  for (const postId of ['100', '101']) await core.call('lab/label/set', { postId, mood: 'positive' });
  core.services.posts.erase(['100']);
  expect(core.services.db.column('SELECT count(*) FROM labels')).toEqual([1]);
  core.services.intake.revise(post(101, 'Arsenal have been dreadful'));
  expect(await labelOf('101')).toEqual({});
  expect(await total('sentiment')).toBe(0);
});

test('the most uncertain posts are offered first, and a labelled one is not offered again', async () => {
  const core = await startCore();
  await core.call('settings/update', { encoderFolder: 'no-such-folder' });
  const matchId = await importPosts(core, likedPosts(100));
  const rows = new Map((await rowsOf(core, matchId)).map((row) => [row.key, row]));
  const offer = async (task) => (await core.call('lab/uncertain', { matchId, task })).keys;
  const keys = await offer('moderation');
  const margins = keys.map((key) => Math.abs(rows.get(key).scores.toxicity - 0.5));
  expect(keys.length).toBeGreaterThan(50);
  expect(margins).toEqual(margins.toSorted((a, b) => a - b));
  await core.call('lab/label/set', { postId: rows.get(keys[0]).post.id, fitness: 'clean' });
  expect(await offer('moderation')).toEqual(keys.slice(1));
  expect(await offer('sentiment')).toHaveLength(keys.length);
});
