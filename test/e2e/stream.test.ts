import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { giveWay } from '../../src/main/base/pacing.ts';
import { readAllPosts } from '../../src/main/posts/read-posts.ts';
import { noBrowser, openPage } from '../support/browser.ts';
import { KICKOFF } from '../support/core.ts';
import { deskOf } from '../support/desk.ts';
import { dataPath, hasData } from '../support/files.ts';
import { HOME } from '../support/match-data-server.ts';
import { filesHolding, startSources, tweet } from '../support/sources.ts';

const REAL = '2020-10-04-manchester-united-v-tottenham-hotspur';
/** The first seven minutes, which have the opening goals. */
const OPENING_POSTS = 7000;
const TEXT = 'Brilliant save from Ramsdale, Arsenal have a proper goalkeeper at last';

/** How each network's server is given a post, and told of its deletion. */
const NETWORKS = {
  x: {
    publish: ({ x }, post) => (x.publish(post), post.id),
    remove: ({ x }, id) => x.remove(id),
  },
  bluesky: {
    publish: ({ bluesky }, { text, createdAt, author }) =>
      bluesky.publish(author.id, text, { record: { createdAt }, profile: { description: author.bio } }),
    remove: ({ bluesky }, id) => bluesky.remove(id),
  },
};

async function goLive(sources) {
  const desk = deskOf(sources, sources.matchId);
  await desk.call('desk/mode', { mode: 'live' });
  const overlay = await openPage(desk.outputUrl('overlay'), { width: 1920, height: 1080 });
  const shown = () => overlay.locator('.graphic').evaluateAll((all) => all.map(({ dataset }) => dataset.postId));
  async function air(id) {
    await expect.poll(desk.queue).toContain(id);
    await desk.air(id);
    await expect.poll(shown).toEqual([id]);
  }
  return { ...desk, shown, air };
}

describe.skipIf(noBrowser)('from a stream to the overlay', () => {
  it.skipIf(!hasData).each(['x', 'bluesky'])(
    'a real match comes from %s, and a post deleted there leaves the air and the database',
    async (network) => {
      const { home, away, kickoff } = JSON.parse(readFileSync(dataPath(`matches/${REAL}.json`), 'utf8'));
      const posts = (await readAllPosts([dataPath(`matches/${REAL}.jsonl.gz`)])).slice(0, OPENING_POSTS);
      const sources = await startSources({ match: { home, away }, kickoff, timing: { recheckMs: 1000 } });
      const { call, matchId, health } = sources;
      await call('sources/update', { xCapUsd: 1000 });
      await sources.turnOn(network);
      for (const [index, post] of posts.entries()) {
        NETWORKS[network].publish(sources, post);
        if (index % 100 === 0) await giveWay();
      }
      const last = NETWORKS[network].publish(sources, tweet(1, 'Full time for Tottenham', { createdAt: kickoff }));
      await expect.poll(() => sources.stored(last), { timeout: 180_000 }).toBeDefined();
      await expect.poll(async () => (await health(network)).waiting).toBe(0);
      await expect.poll(async () => (await call('match', { matchId })).pending).toBe(0);
      const { added, skipped } = await health(network);
      expect([added, skipped]).toEqual([sources.ids().length, 0]);
      expect(added).toBeGreaterThan(posts.filter(({ isRepost }) => !isRepost).length / 2);
      expect((await call('moments', { matchId })).moments.map(({ kind }) => kind)).toContain('goal');

      // The best post whose words no other has, so that any trace of them is a trace of it.
      const desk = await goLive(sources);
      const opening = ({ text }) => text.match(/^[\w ,.']{30}/)?.[0];
      const isUnique = (post) => opening(post) && posts.filter(({ text }) => text.includes(opening(post))).length === 1;
      const { post } = (await call('queue', { matchId, limit: 200 })).cards.find(
        ({ post }) => post.text.length < 140 && isUnique(post),
      );
      await desk.air(post.id);
      expect(filesHolding(sources.home, opening(post))).not.toEqual([]);

      NETWORKS[network].remove(sources, post.id);
      await expect.poll(desk.shown).toEqual([]);
      expect(sources.stored(post.id)).toBeUndefined();
      expect(filesHolding(sources.home, opening(post))).toEqual([]);
      expect((await desk.log({ airOnly: true })).slice(-2)).toMatchObject([
        { action: 'take', postId: post.id, text: '' },
        { action: 'off', postId: post.id, text: '' },
      ]);
    },
  );

  it('an update on Bluesky takes the post off air, and needs a new approval', async () => {
    const sources = await startSources();
    await sources.turnOn('bluesky');
    const desk = await goLive(sources);
    const uri = sources.bluesky.publish('ana', TEXT);
    await desk.air(uri);
    sources.bluesky.update(uri, { text: 'Arsenal have a poor goalkeeper after all' });
    await expect.poll(desk.shown).toEqual([]);
    expect(await desk.rundown()).toEqual([]);
  });

  it('a goal that the feed withdraws takes its reaction off air', async () => {
    const sources = await startSources({ kickoff: KICKOFF });
    const { matchData, call, matchId } = sources;
    matchData.setGoals([10, HOME, 'Saka']);
    await sources.turnOn('matchData');
    const createdAt = new Date(Date.parse(KICKOFF) + 10 * 60_000).toISOString();
    await call('posts', {
      matchId,
      posts: [tweet(1, 'What a finish from Saka, Arsenal are flying today', { createdAt })],
    });
    const desk = await goLive(sources);
    await desk.air('1');
    matchData.setGoals();
    await expect.poll(desk.shown).toEqual([]);
    expect(await desk.rundown()).toEqual([]);
  });
});
