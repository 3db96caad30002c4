import { setTimeout } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Likes } from '../../../../src/main/features/sources/likes.ts';
import { TIMING } from '../../../../src/main/features/sources/timing.ts';
import { HOUR_MS } from '../../../../src/shared/durations.ts';
import { KICKOFF, atMinute, post } from '../../../support/core.ts';
import { filesHolding, startSources, tweet } from '../../../support/sources.ts';
import { ARCHIVE, LOOKUP, STREAM, problem } from '../../../support/x-server.ts';

const TEXT = 'Brilliant save from Ramsdale, Arsenal have a proper goalkeeper at last';

async function withQueuedPost(options) {
  const desk = await startSources(options);
  await desk.turnOn('x');
  desk.x.publish(tweet(1, TEXT));
  await expect.poll(() => desk.x.requestsTo(LOOKUP).length).toBeGreaterThan(0);
  return desk;
}

/** Moves the wall clock, and leaves timers real. */
function setClock(timeMs) {
  vi.useFakeTimers({ toFake: ['Date'], now: timeMs, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

describe('re-checks on X', () => {
  it.each([
    ['deleted, when the lookup has only errors', (x) => x.remove('1')],
    ['withheld', (x) => x.change('1', { withheld: true })],
  ])('erase a queued post that is %s', async (_name, change) => {
    const { x, ids, home } = await withQueuedPost();
    expect(filesHolding(home, 'proper goalkeeper at last')).not.toEqual([]);
    change(x);
    await expect.poll(ids).toEqual([]);
    expect(filesHolding(home, 'proper goalkeeper at last')).toEqual([]);
  });

  it('erase only the posts whose loss X names', async () => {
    const { x, ids } = await withQueuedPost();
    x.publish(tweet(2));
    await expect.poll(ids).toEqual(['1', '2']);
    x.remove('1', 'internal-error');
    x.remove('2');
    await expect.poll(ids).toEqual(['1']);
  });

  it('erase every post of a protected or suspended author, held ones included', async () => {
    const { x, ids } = await withQueuedPost();
    x.publish(tweet(2, 'Arsenal are fucking useless', { author: tweet(1).author }));
    x.publish(tweet(3));
    await expect.poll(ids).toEqual(['1', '2', '3']);
    x.remove('1', 'not-authorized-for-resource');
    await expect.poll(ids).toEqual(['3']);
  });

  it.each(['tweet', 'post'])('replace a post whose edit the stream missed, in the %s dialect', async (dialect) => {
    const { x, ids, stored } = await withQueuedPost({ dialect });
    x.edit('1', '2', 'What a save from Ramsdale');
    await expect.poll(ids).toEqual(['2']);
    expect(stored('2').post.text).toBe('What a save from Ramsdale');
  });

  it('make a new version for a new name, and for nothing less', async () => {
    const { x, stored } = await withQueuedPost();
    x.change('1', { likes: 4, omitAuthor: true });
    const lookups = x.requestsTo(LOOKUP).length;
    await expect.poll(() => x.requestsTo(LOOKUP).length).toBeGreaterThan(lookups + 1);
    expect(stored('1').version).toBe(1);
    x.change('1', { omitAuthor: false, author: { ...tweet(1).author, name: 'Someone else' } });
    await expect.poll(() => stored('1')).toMatchObject({ version: 2, post: { author: { name: 'Someone else' } } });
  });

  it.each([
    ['an empty reply', { body: {} }],
    ['a page of HTML', { body: '<html>Sign in to the network</html>' }],
    ['an internal error under a 200', { body: { errors: [problem(200, 'internal-error').body] } }],
    ['503', problem(503, 'unavailable')],
  ])('never take %s for a delete', async (_name, fault) => {
    const { x, ids, problems } = await withQueuedPost();
    x.fail(LOOKUP, fault);
    await expect.poll(() => problems('x')).toMatch(/Trying again/);
    expect(ids()).toEqual(['1']);
  });
});

describe('real likes on X', () => {
  it("are not the zero of a new post, and come later into its author's record and the level", async () => {
    setClock(Date.parse('2026-03-07T12:30:00Z'));
    const { x, call, matchId, ids, stored, services } = await startSources().then(
      async (desk) => (await desk.turnOn('x'), desk),
    );
    const posts = Array.from({ length: 60 }, (_, index) => tweet(index + 1));
    for (const post of posts) x.publish(post);
    await expect.poll(() => ids().length).toBe(60);
    await expect.poll(() => x.requestsTo(LOOKUP).length).toBeGreaterThan(0);
    expect(stored('1').post.likes).toBeUndefined();
    const spentUsd = (await call('sources', {})).spend.usd;

    for (const { id } of posts) x.change(id, { likes: 999 });
    vi.setSystemTime(Date.now() + TIMING.likesSettleMs);
    await expect.poll(() => stored('60').post.likes).toBe(999);
    expect(stored('1')).toMatchObject({ version: 1, post: { author: { handle: 'fan_1' } } });
    expect(services.posts.recordOf(tweet(1))).toEqual({ posts: 1, meanLogLikes: 3, mediaPosts: 0, mediaSurplus: 0 });
    await expect.poll(async () => (await call('queue', { matchId })).cards[0].predictedLikes).toBeGreaterThan(300);
    expect((await call('sources', {})).spend.usd).toBe(spentUsd);
  });

  it('set the level even if they come before the posts are scored', async () => {
    const { services, matchId } = await startSources();
    const posts = Array.from({ length: 60 }, (_, index) => ({ ...post(index, 'Come on'), network: 'x', likes: 999 }));
    const likes = new Likes(services, 'x');
    services.intake.receive(posts, [matchId]);
    likes.track(posts);
    likes.refit();
    await expect.poll(() => services.levels.offsetFor(posts[0])).toBeGreaterThan(1);
  });
});

describe('the spend cap', () => {
  async function spendAll({ x, call, untilState }) {
    for (let id = 1; (await call('sources', {})).spend.level !== 'capped'; id++) {
      x.publish(tweet(id));
      await setTimeout(5);
    }
    await untilState('x', 'blocked');
    await expect.poll(x.isStreaming).toBe(false);
  }

  it('is on by default', async () => {
    const { call } = await startSources();
    expect((await call('sources', {})).spend).toMatchObject({ usd: 0, capUsd: 25, level: 'fine' });
  });

  it('warns, stops the stream inside the cap, survives a restart, and lifts when raised', async () => {
    setClock(Date.parse('2026-03-07T12:30:00Z'));
    const desk = await startSources();
    const { x } = desk;
    const spend = async () => (await desk.call('sources', {})).spend;
    await desk.call('sources/update', { xCapUsd: 1 });
    await desk.turnOn('x');
    for (let id = 1001; id <= 1054; id++) x.publish(tweet(id));
    await expect.poll(spend).toMatchObject({ usd: 0.81, posts: 54, users: 54, level: 'near' });
    await spendAll(desk);
    expect(await desk.problems('x')).toMatch(/stopped at the spend cap of \$1 a month. Raise it/);
    expect(x.billedUsd()).toBeLessThanOrEqual(1);

    const [{ usd }, connections] = [await spend(), x.requestsTo(STREAM).length];
    await desk.restart();
    await desk.untilState('x', 'blocked');
    expect(await spend()).toMatchObject({ usd, level: 'capped' });
    expect(x.requestsTo(STREAM)).toHaveLength(connections);
    await desk.call('sources/update', { xCapUsd: 5 });
    await desk.untilState('x', 'live');
  });

  it('still lets deletes be seen, since a post is billed once in a day', async () => {
    setClock(Date.parse('2026-03-07T12:30:00Z'));
    const { x, call, ids, untilState } = await withQueuedPost();
    await call('sources/update', { xCapUsd: 0 });
    await untilState('x', 'blocked');
    x.remove('1');
    await expect.poll(ids).toEqual([]);
    expect((await call('sources', {})).spend.usd).toBe(0.015);
  });

  it('goes on checking a post when a lost answer has taken up the rest of the cap', async () => {
    setClock(Date.parse('2026-03-07T23:30:00Z'));
    const { x, call, ids } = await withQueuedPost();
    const spent = async () => (await call('sources', {})).spend.usd;
    await call('sources/update', { xCapUsd: 0.07 });
    Object.assign(TIMING, { requestMs: 200 });
    x.losesAnswers = true;
    // An answer that was already on its way would be billed to the new day.
    const answered = x.requestsTo(LOOKUP).length;
    await expect.poll(() => x.requestsTo(LOOKUP).length).toBeGreaterThan(answered);
    vi.setSystemTime(Date.now() + HOUR_MS);
    await expect.poll(spent).toBe(0.06);
    Object.assign(TIMING, { requestMs: 20_000 });
    x.losesAnswers = false;
    x.remove('1');
    await expect.poll(ids).toEqual([]);
  });

  it('holds back likes on a later day, and starts again with the month', async () => {
    setClock(Date.parse('2026-03-30T23:00:00Z'));
    const { x, call, stored, problems } = await withQueuedPost();
    await call('sources/update', { xCapUsd: 0.015 });
    x.change('1', { likes: 7 });
    vi.setSystemTime(Date.now() + 7 * HOUR_MS);
    await expect.poll(() => problems('x')).toMatch(/Fetching likes has stopped at the spend cap/);
    vi.setSystemTime(Date.now() + 24 * HOUR_MS);
    await expect.poll(() => stored('1').post.likes).toBe(7);
    expect((await call('sources', {})).spend).toMatchObject({ month: '2026-04', usd: 0.005 });
  });

  it('is helped by a stream that ends itself four hours after kick-off', async () => {
    setClock(Date.parse('2026-03-07T12:30:00Z'));
    const { x, untilState } = await withQueuedPost();
    vi.setSystemTime(Date.now() + 4.1 * HOUR_MS);
    await untilState('x', 'finished');
    await expect.poll(x.isStreaming).toBe(false);
    expect(x.rules).toEqual([]);
  });
});

describe('collecting a past match', () => {
  async function pastMatch(count) {
    const desk = await startSources({ kickoff: KICKOFF });
    for (let id = 1; id <= count; id++) desk.x.store(tweet(id, undefined, { createdAt: atMinute(id / 3), likes: id }));
    desk.x.store(tweet(9000, undefined, { createdAt: atMinute(600) }));
    return desk;
  }

  it('pages through the archive, past an empty page, with the real likes and no stream', async () => {
    const { x, call, matchId, ids, stored, notices } = await pastMatch(250);
    x.emptyPages = 1;
    await call('sources/collect', { matchId });
    await expect.poll(() => notices('x')).toMatch(/Collected 250 new posts/);
    expect(ids()).toHaveLength(250);
    expect(stored('77').post.likes).toBe(77);
    expect(x.requestsTo(STREAM)).toEqual([]);
    expect((await call('sources', {})).spend.usd).toBeCloseTo(x.billedUsd());
  });

  it('stops inside the cap, and goes on from the same page after a restart and a higher cap', async () => {
    const desk = await pastMatch(250);
    const { x, matchId } = desk;
    await desk.call('sources/update', { xCapUsd: 2 });
    await desk.call('sources/collect', { matchId });
    await expect.poll(() => desk.problems('x')).toMatch(/Searching has stopped at the spend cap/);
    expect(x.billedUsd()).toBeLessThanOrEqual(2);
    expect(desk.ids().length).toBeGreaterThan(100);
    await desk.restart();
    await desk.call('sources/update', { xCapUsd: 10 });
    await expect.poll(() => desk.notices('x')).toMatch(/Collected 250 new posts/);
    expect((await desk.health('x')).duplicates).toBe(0);
  });

  it('counts a page that was billed but timed out, once, until it is answered after all', async () => {
    const desk = await pastMatch(30);
    const { x, matchId } = desk;
    const spent = async () => (await desk.call('sources', {})).spend.usd;
    Object.assign(TIMING, { requestMs: 200 });
    x.losesAnswers = true;
    await desk.call('sources/collect', { matchId });
    await expect.poll(() => x.requestsTo(ARCHIVE).length).toBeGreaterThan(3);
    expect(x.billedUsd()).toBeCloseTo(0.45);
    expect(await spent()).toBe(4.5);
    await desk.restart();
    expect(await spent()).toBe(4.5);
    Object.assign(TIMING, { requestMs: 20_000 });
    x.losesAnswers = false;
    await expect.poll(() => desk.notices('x')).toMatch(/Collected 30 new posts/);
    expect(await spent()).toBeCloseTo(x.billedUsd());
  });

  it('counts nothing for a request that never reached X', async () => {
    const { x, call, matchId, problems } = await pastMatch(30);
    x.refuse();
    await call('sources/collect', { matchId });
    await expect.poll(() => problems('x')).toMatch(/ECONNREFUSED/);
    expect((await call('sources', {})).spend.usd).toBe(0);
  });

  it('can be cancelled, and refuses a span that is not past', async () => {
    const { x, call, matchId, problems } = await pastMatch(20);
    x.fail(ARCHIVE, problem(403, 'client-forbidden'));
    await call('sources/collect', { matchId });
    await expect.poll(() => problems('x')).toMatch(/no access/);
    await call('sources/collect/cancel', {});
    expect((await call('sources', {})).searches).toEqual([]);
    await expect(call('sources/collect', { matchId, from: '2999-01-01T00:00:00Z' })).rejects.toThrow(
      /must be in the past/,
    );
  });
});

it.each([
  ['deleted', (x) => x.remove('2')],
  ['withheld', (x) => x.change('2', { withheld: true })],
])('a quoted post comes with its author, and is erased once it is %s', async (_name, change) => {
  const { x, turnOn, stored, services } = await startSources();
  await turnOn('x');
  x.store(tweet(2, 'Words to regret'));
  x.publish(tweet(1, TEXT, { quotes: '2' }));
  await expect
    .poll(() => stored('1')?.post.quoted)
    .toMatchObject({ text: 'Words to regret', author: { handle: 'fan_2' } });
  change(x);
  await expect.poll(() => services.db.column('SELECT id FROM erased_posts')).toEqual(['2']);
  expect(stored('1').post.quoted).toEqual({ id: '2' });
});
