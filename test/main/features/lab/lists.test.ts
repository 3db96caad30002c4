import { expect, test } from 'vitest';
import { importPosts, post, startCore } from '../../../support/core.ts';
import { airablePosts } from '../../../support/posts.ts';
import { rowsOf } from './liked-posts.ts';

async function matchOf(posts) {
  const core = await startCore();
  await core.call('settings/update', { encoderFolder: 'no-such-folder' });
  return { core, matchId: await importPosts(core, posts) };
}

test('a list and its export keep the scores that it was made from, and it says when newer ones wait', async () => {
  const { core, matchId } = await matchOf(airablePosts());
  const list = { matchId, ...(await core.call('lab/select', { matchId, filter: { standing: 'passing' } })) };
  const exported = async () => (await core.call('lab/export', list)).text;
  const before = await exported();
  expect(before.split('\r\n')[0].split(',')).toContain('"worth"');
  await core.call('lab/label/set', { postId: '100', mood: 'neutral' });
  expect(await core.call('lab/list-state', list)).toEqual({ isStale: false });

  await core.call('settings/update', { terms: { added: [{ term: 'Arsenal' }], allowed: [] } });
  await expect
    .poll(async () => (await rowsOf(core, matchId, { filter: { standing: 'held' } })).length)
    .toBeGreaterThan(0);
  expect(await exported()).toBe(before);
  expect(await core.call('lab/list-state', list)).toEqual({ isStale: true });

  core.services.posts.erase(['100']);
  expect((await core.call('lab/rows', list)).rows).toHaveLength(list.keys.length - 1);
  await expect(core.call('lab/export', { ...list, listId: 'forgotten' })).rejects.toThrow('out of date');
});

test('Passing is what the desk offers: no blocked or rejected post', async () => {
  const { core, matchId } = await matchOf(airablePosts());
  const { listId } = await core.call('lab/select', { matchId });
  await core.call('desk/reject', { matchId, postId: '100' });
  await core.call('desk/block', { matchId, postId: '101' });
  const idsOf = async (standing) => (await rowsOf(core, matchId, { filter: { standing } })).map((row) => row.post.id);
  expect([await idsOf('rejected'), await idsOf('held')]).toEqual([['100'], ['101']]);
  expect(await idsOf('passing')).toHaveLength((await core.call('funnel', { matchId })).left.review);
  expect(await core.call('lab/list-state', { matchId, listId })).toEqual({ isStale: true });
});

test('a term finds just the posts that Data counted for it, and Data follows the filters', async () => {
  const texts = [
    'Saka is the man, what a man',
    'Man marking at Arsenal',
    'The manager got it right',
    'Arsenal #man',
    'Man, the marking!',
  ];
  const { core, matchId } = await matchOf(texts.map((text, id) => post(id, text, { likes: id })));
  const { unigrams, bigrams } = (await core.call('lab/data', { matchId })).text.rest;
  expect([unigrams[0], bigrams[0]]).toEqual([
    { term: 'man', count: 3 },
    { term: 'man marking', count: 2 },
  ]);
  for (const { term, count } of [...unigrams, ...bigrams])
    expect((await core.call('lab/select', { matchId, filter: { terms: [term] } })).keys, term).toHaveLength(count);
  expect((await core.call('lab/data', { matchId, filter: { search: 'arsenal' } })).posts).toBe(2);
});
