import { describe, expect, it } from 'vitest';
import { contract } from '../../../../src/shared/contract/index.ts';
import { httpClient } from '../../../../src/shared/http-client.ts';
import { MATCH, atMinute, importPosts, post, startCore } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';
import { airablePosts } from '../../../support/posts.ts';
import { filesHolding } from '../../../support/sources.ts';

async function feeding() {
  withoutEncoder();
  const core = await startCore();
  const { id: matchId } = await core.call('matches/create', { match: MATCH });
  const call = httpClient(core.access.localOrigin, core.access.postsToken);
  return { ...core, matchId, send: (body) => call('posts', body), stored: (id) => core.services.posts.byId(id) };
}

describe('POST /v1/posts', () => {
  it('stores posts before it answers, and brings them to the queue of the match of their hours', async () => {
    const { send, call, matchId, stored } = await feeding();
    const posts = [...airablePosts(), post(1, 'A week later', { createdAt: atMinute(10_000) })];
    expect(await send({ posts })).toEqual({ read: 9, added: 9, edited: 0, duplicates: 0, deleted: 0, unmatched: 1 });
    expect(stored('100').post.network).toBe('feed');
    await expect.poll(async () => (await call('funnel', { matchId })).read).toBe(8);
    expect((await call('sources', {})).health.feed).toMatchObject({ state: 'live', added: 9 });
  });

  it("needs only text, which it dates and gives to the feed's match", async () => {
    const { send, call, matchId } = await feeding();
    await call('sources/start', { source: 'feed', matchId });
    expect(await send({ posts: [{ text: 'Come on Arsenal' }] })).toMatchObject({ added: 1, unmatched: 0 });
    expect(await send({ posts: [{ text: 'Come on Arsenal' }] })).toMatchObject({ added: 0, duplicates: 1 });
    expect((await call('match', { matchId })).nowMs).toBeGreaterThan(Date.now() - 600_000);
  });

  it('dates no post later than its arrival', async () => {
    const { send, stored, matchId } = await feeding();
    await send({ matchId, posts: [post(1, 'GOAL', { createdAt: new Date(Date.now() + 3_600_000).toISOString() })] });
    expect(stored('1').timeMs).toBeLessThanOrEqual(Date.now());
  });

  it('takes a repeat as a duplicate, and other content under the same id as an edit', async () => {
    const { send, stored } = await feeding();
    await send({ posts: [post(1, 'Come on Arsenal'), post(2, 'Come on Newcastle')] });
    const again = await send({ posts: [post(1, 'Come on Arsenal'), { id: '2', text: 'Howay the lads' }] });
    expect(again).toMatchObject({ added: 0, duplicates: 1, edited: 1 });
    expect(stored('1').version).toBe(1);
    expect(stored('2')).toMatchObject({ version: 2, post: { text: 'Howay the lads', author: { handle: 'fan_2' } } });
  });

  it('keeps an edit when earlier content comes again, and pulls the post for review', async () => {
    const { send, call, matchId, stored } = await feeding();
    const [first, second] = ['Arsenal have been a shambles today', 'Arsenal have been superb today'];
    await send({ posts: [post(1, first)] });
    await send({ posts: [post(1, second)] });
    await expect.poll(async () => (await call('queue', { matchId })).cards).toHaveLength(1);
    await call('desk/approve', { matchId, postId: '1', version: 2 });
    await send({ posts: [post(1, first), post(1, second)] });
    expect((await call('desk', {})).rundown).toHaveLength(1);

    expect(await send({ posts: [post(1, first, { author: { name: 'New name' } })] })).toMatchObject({ edited: 0 });
    expect(stored('1').post.text).toBe(second);
    expect((await call('desk', {})).rundown).toEqual([]);
    expect((await call('sources', {})).health.feed.notices[0].text).toMatch(/earlier version/);
    await expect.poll(async () => (await call('queue', { matchId })).cards).toMatchObject([{ version: 3 }]);
  });

  it('knows the earlier content that one delivery has replaced', async () => {
    const { send, stored } = await feeding();
    await send({ posts: ['One', 'Two', 'Three', 'One'].map((text) => post(1, text)) });
    await send({ posts: [post(1, 'Two')] });
    expect(stored('1').post.text).toBe('Three');
  });

  it('gives the present time to a post whose own is impossible', async () => {
    const { send, stored } = await feeding();
    const before = Date.now();
    await send({ posts: [post(1, 'Goal', { createdAt: '2099-01-01T00:00:00Z' })] });
    expect(stored('1').timeMs).toSatisfy((ms) => ms >= before && ms <= Date.now());
  });

  it('erases for good, by post or by author, even where the delete comes first', async () => {
    const { send, stored, home } = await feeding();
    await send({ posts: [post(1, 'Arsenal words to regret'), post(2, 'Arsenal'), post(3, 'Newcastle')] });
    expect(await send({ deletes: ['1', '4'], deleteAuthors: ['@Fan_2'] })).toMatchObject({ deleted: 2 });
    expect(await send({ posts: [post(1, 'Arsenal words to regret'), post(4, 'Late')] })).toMatchObject({ added: 0 });
    expect(['1', '2', '3', '4'].filter(stored)).toEqual(['3']);
    expect(filesHolding(home, 'words to regret')).toEqual([]);
  });

  it("takes the desk's token too, while its own opens nothing else and can be replaced", async () => {
    const { send, call, access } = await feeding();
    const { localOrigin, postsToken } = access;
    expect(await httpClient(localOrigin, access.token)('posts', {})).toMatchObject({ read: 0 });
    await expect(httpClient(localOrigin, access.outputToken)('posts', {})).rejects.toThrow(/token/);
    const others = Object.keys(contract).filter((name) => name !== 'posts');
    for (const name of others) await expect(httpClient(localOrigin, postsToken)(name, {})).rejects.toThrow(/token/);
    for (const path of ['/', '/v1/events', '/output/on-air.json'])
      expect((await fetch(`${localOrigin}${path}?token=${postsToken}`)).status).toBe(401);
    const { token } = await call('tokens/rotate', { which: 'posts' });
    await expect(send({})).rejects.toThrow(/token/);
    expect(await httpClient(localOrigin, token)('posts', {})).toMatchObject({ read: 0 });
  });

  it('refuses a whole delivery for one bad post, by its place', async () => {
    const { send, stored } = await feeding();
    await expect(send({ posts: [post(1, 'Arsenal'), { id: '2', text: 5 }] })).rejects.toThrow(/^posts\.1: /);
    await expect(send({ posts: [post(1, 'Arsenal')], matchId: 99 })).rejects.toThrow(/no match 99/);
    expect(stored('1')).toBeUndefined();
  });
});

it("keeps a message apart from a file's row of the same number, through edits and deletes", async () => {
  const core = await feeding();
  const { send, stored } = core;
  await importPosts(core, [post(1, 'Arsenal, from a file')]);
  expect(await send({ posts: [{ id: '1', text: 'Arsenal, by text' }] })).toMatchObject({ added: 1, edited: 0 });
  expect(await send({ posts: [{ id: '1', text: 'Arsenal, again' }] })).toMatchObject({ added: 0, edited: 1 });
  expect(stored('1-feed').post).not.toHaveProperty('author');
  for (const deleted of [1, 0]) expect(await send({ deletes: ['1'] })).toMatchObject({ deleted });
  expect([stored('1').post.text, stored('1-feed')]).toEqual(['Arsenal, from a file', undefined]);
});

it("obeys a stream's delete notice that a collector passes on", async () => {
  const { send, stored } = await feeding();
  await send({ posts: [post(1, 'Arsenal'), { delete: { status: { id_str: '1' } } }] });
  expect(stored('1')).toBeUndefined();
});
