import { describe, expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../../../../src/shared/scores.ts';
import { atMinute, importPosts, post, startCore, startDemo } from '../../../support/core.ts';
import { airablePosts, heldPosts } from '../../../support/posts.ts';

async function openMatch(posts = [...airablePosts(), ...Object.values(heldPosts())]) {
  const core = await startCore();
  const matchId = await importPosts(core, posts);
  const cards = async (request) => (await core.call('queue', { matchId, ...request })).cards;
  const ids = async (request) => (await cards(request)).map(({ post }) => post.id).toSorted();
  const funnel = () => core.call('funnel', { matchId });
  await expect.poll(async () => (await cards()) && (await funnel()).fullLane).toBe(posts.length);
  const move = (changes) => core.call('settings/update', { thresholds: { ...DEFAULT_THRESHOLDS, ...changes } });
  return { ...core, matchId, cards, ids, funnel, move };
}

test('nothing vanishes: each held post is found by its reason, and the funnel adds up', async () => {
  const { ids, funnel } = await openMatch();
  expect(await ids()).toEqual(airablePosts().map(({ id }) => id));
  for (const [reason, { id }] of Object.entries(heldPosts())) expect(await ids({ view: 'held', reason })).toContain(id);
  expect(await funnel()).toMatchObject({ read: 15, left: { quality: 11, relevance: 10, moderation: 8, sentiment: 8 } });
});

test('the queue follows the sliders', async () => {
  const { ids, cards, move } = await openMatch();
  const toxicities = (await cards()).map(({ scores }) => scores.toxicity).toSorted((a, b) => a - b);
  await move({ toxicity: toxicities[3] });
  expect(await ids()).toHaveLength(3);
  await move({ toxicity: 1, hate: 1, tier: 4 });
  expect(await ids()).toContain(heldPosts().swearing.id);
  await move({ moods: ['negative'] });
  expect(await ids()).toContain('105');
  expect(await ids()).not.toContain('104');
});

test('a term that the user adds holds the posts already stored, which stay on the full lane', async () => {
  const { call, ids, services, matchId } = await openMatch();
  const [index, counts] = [await services.open.get(matchId), []];
  const keys = (await index.select(() => true)).map(({ key }) => key);
  services.events.on('assessed', () => counts.push(keys.filter((key) => index.get(key).lane === 'full').length));
  await call('settings/update', { terms: { added: [{ term: 'Ramsdale', tier: 2 }], allowed: [] } });
  await expect.poll(() => ids({ view: 'held', reason: 'swearing' })).toContain('102');
  expect(Math.min(...counts)).toBe(15);
});

test('search takes words, names, emoji and unfinished words, and its syntax is only text', async () => {
  const { ids } = await openMatch([...airablePosts(), post(9, "Ødegaard's pass for Arsenal there 🔥")]);
  expect(await ids({ search: 'arsenal RAMSD' })).toEqual(['102']);
  for (const search of ['odegaard', "Odegaard's", '🔥', '@fan_9']) expect(await ids({ search })).toEqual(['9']);
  for (const search of ['"', 'zz OR arsenal', "'; DROP TABLE posts; --", '*'])
    expect(await ids({ search })).toEqual([]);
});

test('near-duplicates fold under one card, which opens to them', async () => {
  const [original] = airablePosts();
  const { cards, ids } = await openMatch([original, ...[1, 2].map((n) => post(n, `${original.text} @mate${n}`))]);
  const [card, ...others] = await cards();
  expect([card.similar, others]).toEqual([2, []]);
  expect([card.post.id, ...(await ids({ similarTo: card.post.id }))].toSorted()).toEqual(['1', '100', '2']);
});

test('a span and the timeline go by the posts’ times', async () => {
  const { ids, call, matchId } = await openMatch(airablePosts());
  expect(await ids({ fromMs: Date.parse(atMinute(10)), toMs: Date.parse(atMinute(30)) })).toEqual(['101', '102']);
  const { minutes } = await call('timeline', { matchId });
  expect(minutes.filter(({ posts }) => posts).map(({ atMs }) => new Date(atMs).toISOString())).toEqual(
    airablePosts().map(({ createdAt }) => createdAt),
  );
});

describe('moments', () => {
  test('the editor marks one, corrects it and overturns it, and the score follows', async () => {
    const { call, matchId } = await openMatch(airablePosts());
    const score = async () => (await call('match', { matchId })).score;
    const { id: momentId, source } = await call('moments/mark', { matchId, at: atMinute(20), side: 'home' });
    expect([source, await score()]).toEqual(['editor', [1, 0]]);
    expect(await call('moments/correct', { matchId, momentId, side: 'away' })).toMatchObject({
      team: 'Newcastle United',
    });
    await call('moments/correct', { matchId, momentId, status: 'overturned' });
    expect(await score()).toEqual([0, 0]);
    await call('moments/correct', { matchId, momentId, status: null });
    expect(await score()).toEqual([0, 1]);
  });

  test('a moment keeps its id and its corrections when the match data reports it later', async () => {
    const { call, matchId } = await openMatch(airablePosts());
    const { id } = await call('moments/mark', { matchId, at: atMinute(20), side: 'home' });
    await call('moments/correct', { matchId, momentId: id, player: 'Saka' });
    const { match } = await call('match', { matchId });
    await call('matches/update', {
      matchId,
      match: { ...match, events: [{ kind: 'goal', minute: 20, side: 'home' }] },
    });
    expect((await call('moments', { matchId })).moments).toMatchObject([{ id, source: 'feed', player: 'Saka' }]);
  });

  test('the demo match is open on first start, with a queue for each goal', async () => {
    const { call } = await startDemo();
    const matchId = (await call('settings', {})).openMatchId;
    await expect.poll(async () => (await call('match', { matchId })).pending).toBe(0);
    const goals = (await call('moments', { matchId })).moments.filter(({ kind }) => kind === 'goal');
    expect(goals).toHaveLength(2);
    for (const view of ['voices', 'reactions']) {
      const { cards } = await call('queue', { matchId, momentId: goals[1].id, view, limit: 5 });
      expect(cards.filter(({ post }) => post.network === 'sample' && post.createdAt > goals[0].at)).toHaveLength(5);
    }
  });
});
