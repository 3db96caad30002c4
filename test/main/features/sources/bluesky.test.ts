import { describe, expect, it } from 'vitest';
import { HOUR_MS } from '../../../../src/shared/durations.ts';
import { GET_POSTS, GET_PROFILES, JETSTREAM, didOf, labels } from '../../../support/bluesky-server.ts';
import { filesHolding, startSources } from '../../../support/sources.ts';

const TEXT = 'Brilliant save from Ramsdale, Arsenal have a proper goalkeeper at last';

async function streaming(options) {
  const desk = await startSources(options);
  await desk.turnOn('bluesky');
  const untilStored = (...uris) => expect.poll(() => desk.ids()).toEqual(uris.toSorted());
  return Object.assign(desk, { untilStored });
}

describe.each(['v1', 'v2'])('Jetstream %s', (version) => {
  it('brings the posts about the match to its queue, with their profiles and pictures, and no others', async () => {
    const { bluesky, call, matchId, stored, untilStored } = await streaming({ version });
    bluesky.publish('baker', 'My sourdough needs a longer rise in this white kitchen');
    bluesky.emit(didOf('ana'), 'commit', {
      operation: 'create',
      collection: 'app.bsky.feed.like',
      rkey: '1',
      record: {},
    });
    const embed = {
      $type: 'app.bsky.embed.images#view',
      images: [{ thumb: 'https://cdn.example/1.jpg', alt: 'A save' }],
    };
    const uri = bluesky.publish('ana', TEXT, { view: { embed }, profile: { avatar: 'https://cdn.example/ana.jpg' } });
    await untilStored(uri);
    expect(stored(uri).post).toMatchObject({
      text: TEXT,
      network: 'bluesky',
      author: { handle: 'ana.example.com', name: 'Fan ana', followers: 12, avatarUrl: 'https://cdn.example/ana.jpg' },
      media: [{ kind: 'photo', url: 'https://cdn.example/1.jpg' }],
    });
    expect(stored(uri).post.likes).toBeUndefined();
    await expect.poll(async () => (await call('queue', { matchId })).cards.map(({ post }) => post.id)).toEqual([uri]);
  });

  it.each([
    ['a reset', (bluesky) => bluesky.reset()],
    ['a silent stall', (bluesky) => (bluesky.isSilent = true)],
    ['being too slow', (bluesky) => (bluesky.write('{"$type":"error","error":"ConsumerTooSlow"}'), bluesky.hangUp())],
  ])('resumes after %s, and stores the overlap once', async (name, fault) => {
    const { bluesky, untilStored, health } = await streaming({
      version,
      timing: name.includes('stall') ? { stallMs: 1000 } : {},
    });
    const first = bluesky.publish('ana', TEXT);
    await untilStored(first);
    fault(bluesky);
    await untilStored(first, bluesky.publish('ben', 'Newcastle are holding on'));
    expect((await health('bluesky')).added).toBe(2);
    expect(bluesky.requestsTo(JETSTREAM[version]).at(-1).query.has('cursor')).toBe(true);
  });

  it('says so while it is refused, and then catches up, even if it had seen no event', async () => {
    const { bluesky, problems, untilStored } = await streaming({ version });
    bluesky.refuse();
    await expect.poll(() => problems('bluesky')).toMatch(/ECONNREFUSED/);
    const uri = bluesky.publish('ana', TEXT);
    await bluesky.accept();
    await untilStored(uri);
  });

  it('obeys what happened while Touchline was closed, and revives nothing', async () => {
    const desk = await streaming({ version });
    const { bluesky } = desk;
    const [kept, deleted] = [bluesky.publish('ana', TEXT), bluesky.publish('ben', 'Newcastle are holding on')];
    await desk.untilStored(kept, deleted);
    let missed;
    await desk.restart(() => {
      bluesky.remove(deleted);
      missed = bluesky.publish('cy', 'Arsenal again');
    });
    await desk.untilStored(kept, missed);
    expect(desk.stored(kept).version).toBe(1);
  });

  it('erases a deleted post from every file, and keeps nothing of the deletes of others', async () => {
    const { bluesky, home, services, untilStored } = await streaming({ version, timing: { recheckMs: HOUR_MS } });
    const uri = bluesky.publish('ana', TEXT);
    await untilStored(uri);
    bluesky.remove(bluesky.publish('baker', 'Bread'));
    bluesky.remove(uri);
    await untilStored();
    expect(filesHolding(home, 'proper goalkeeper at last')).toEqual([]);
    expect(services.db.column('SELECT id FROM erased_posts')).toEqual([uri]);
  });

  it('erases the posts of an account that is no longer active', async () => {
    const { bluesky, health, untilStored } = await streaming({ version, timing: { recheckMs: HOUR_MS } });
    const uris = [
      bluesky.publish('ana', TEXT),
      bluesky.publish('ana', 'Arsenal again'),
      bluesky.publish('ben', 'Newcastle!'),
    ];
    await untilStored(...uris);
    bluesky.emit(didOf('ben'), 'account', { active: true });
    bluesky.emit(didOf('ana'), 'account', { active: false, status: 'takendown' });
    await untilStored(uris[2]);
    expect((await health('bluesky')).erased).toBe(2);
  });

  it('reports bad JSON, and passes over unknown kinds, repeats and frames split in a character', async () => {
    const { bluesky, health, stored, untilStored } = await streaming({ version });
    bluesky.write('{"did":"did:plc:a","time_');
    bluesky.emit(didOf('ana'), 'sync', { rev: '1' });
    bluesky.emit(didOf('ana'), 'commit', {
      operation: 'create',
      collection: 'app.bsky.feed.post',
      rkey: '1',
      record: 7,
    });
    bluesky.isSilent = true;
    const uri = bluesky.publish('ana', 'Arsenal 🔥');
    bluesky.isSilent = false;
    const frame = Buffer.from(bluesky.lastFrame(version));
    const cut = frame.indexOf('🔥') + 2;
    bluesky.write(frame.subarray(0, cut), { binary: false, fin: false });
    bluesky.write(frame.subarray(cut), { binary: false });
    bluesky.write(frame.toString());
    await untilStored(uri);
    expect(stored(uri).post.text).toBe('Arsenal 🔥');
    expect(await health('bluesky')).toMatchObject({ added: 1, skipped: 1, state: 'live' });
    expect(bluesky.requestsTo(JETSTREAM[version])).toHaveLength(1);
  });
});

describe('an old cursor', () => {
  it('that v2 refuses gives way to a time, and the loss is reported', async () => {
    const { bluesky, notices, untilStored } = await streaming({ version: 'v2' });
    const first = bluesky.publish('ana', TEXT);
    await untilStored(first);
    bluesky.refuse();
    bluesky.isSilent = true;
    bluesky.publish('ben', 'Newcastle, too long ago');
    const kept = bluesky.publish('cy', 'Arsenal again');
    bluesky.floorSeq = bluesky.lastSeq();
    await bluesky.accept();
    await untilStored(first, kept);
    expect(await notices('bluesky')).toMatch(/older posts were missed/);
  });

  it('is reported on v1, which moves it up silently', async () => {
    const { turnOn, notices } = await startSources({ kickoff: new Date(Date.now() - 40 * HOUR_MS).toISOString() });
    await turnOn('bluesky', { catchUp: true });
    expect(await notices('bluesky')).toMatch(/older posts were missed/);
  });
});

describe('Bluesky', () => {
  it("catches up on yesterday's match, with its real likes", async () => {
    const timeMs = Date.now() - 20 * HOUR_MS;
    const { bluesky, turnOn, ids, stored } = await startSources({ kickoff: new Date(timeMs).toISOString() });
    bluesky.publish('ben', 'Arsenal, the day before', { timeMs: timeMs - 5 * HOUR_MS });
    const uri = bluesky.publish('ana', TEXT, { timeMs, view: { likeCount: 31 } });
    await turnOn('bluesky', { catchUp: true });
    await expect.poll(ids).toEqual([uri]);
    expect(stored(uri).post.likes).toBe(31);
  });

  it('fetches real likes later', async () => {
    const { bluesky, stored } = await streaming({ timing: { likesSettleMs: 1500 } });
    const uri = bluesky.publish('ana', TEXT);
    await expect.poll(() => stored(uri)).toBeDefined();
    bluesky.views.get(uri).likeCount = 40;
    await expect.poll(() => stored(uri)).toMatchObject({ version: 1, post: { likes: 40, author: { followers: 12 } } });
  });

  it('stores a burst once, out of order, among many other posts', async () => {
    const { bluesky, health, ids } = await streaming();
    for (let index = 0; index < 6000; index++) {
      const text = index % 10 === 0 ? `Arsenal thought ${index}` : `Bread recipe ${index}`;
      bluesky.publish(`fan${index}`, text, { timeMs: Date.now() - ((index * 7919) % 3000) });
    }
    await expect.poll(() => health('bluesky')).toMatchObject({ added: 600, waiting: 0, skipped: 0 });
    expect(ids()).toHaveLength(600);
  });

  it('matches tags whose offsets are wrong, and follows an author who has named the match', async () => {
    const { bluesky, stored, untilStored } = await streaming();
    const features = [{ $type: 'app.bsky.richtext.facet#tag', tag: 'ARSNEW' }];
    const record = { facets: [{ index: { byteStart: 2, byteEnd: 9000 }, features }, null] };
    const tagged = bluesky.publish('ana', '⚽ Here we go', { record });
    bluesky.publish('ben', 'GET IN!!!');
    await untilStored(tagged, bluesky.publish('ana', 'GET IN!!!'));
    expect(stored(tagged).post.text).toBe('⚽ Here we go');
  });

  it('does not believe a time in the future', async () => {
    const { bluesky, stored, untilStored } = await streaming();
    const uri = bluesky.publish('ana', TEXT, { record: { createdAt: '2999-01-01T00:00:00Z' } });
    await untilStored(uri);
    expect(Date.parse(stored(uri).post.createdAt)).toBeLessThanOrEqual(Date.now());
  });

  it('makes a new version for an update or a new name, and keeps the update through re-checks', async () => {
    const { bluesky, stored, untilStored } = await streaming();
    const uri = bluesky.publish('ana', TEXT);
    await untilStored(uri);
    bluesky.update(uri, { text: 'Second thoughts' });
    await expect.poll(() => stored(uri)).toMatchObject({ version: 2, post: { text: 'Second thoughts' } });
    bluesky.setProfile('ana', { displayName: 'New name' });
    bluesky.emit(didOf('ana'), 'commit', { operation: 'update', collection: 'app.bsky.actor.profile', rkey: 'self' });
    await expect.poll(() => stored(uri).post.author.name).toBe('New name');
    expect(stored(uri)).toMatchObject({ version: 3, post: { text: 'Second thoughts' } });
  });

  const quoting = (author) => ({
    record: { uri: `at://${didOf('q')}/app.bsky.feed.post/1`, value: { text: 'Hi' }, author },
  });
  it.each([
    ['an author who hides from logged-out viewers', { profile: { labels: labels('!no-unauthenticated') } }],
    ["a moderator's label", { view: { labels: labels('!hide') } }],
    ['a self label', { record: { labels: { values: [{ val: 'porn' }] } } }],
    ['a quote of a hidden author', { view: { embed: quoting({ labels: labels('!no-unauthenticated') }) } }],
  ])('leaves out, and reports, a post with %s', async (_name, options) => {
    const { bluesky, notices, untilStored } = await streaming();
    bluesky.publish('ana', TEXT, options);
    await untilStored(
      bluesky.publish('ben', TEXT, { view: { labels: [{ val: 'porn', neg: true }], embed: quoting({}) } }),
    );
    await expect.poll(() => notices('bluesky')).toMatch(/Left out a post that is labelled/);
  });

  it('erases a queued post that is labelled or taken down later, which Jetstream never tells', async () => {
    const { bluesky, ids, untilStored } = await streaming();
    const uris = [
      bluesky.publish('ana', TEXT),
      bluesky.publish('ben', 'Love the noise from the Newcastle fans in the away end'),
    ];
    await untilStored(...uris);
    bluesky.views.get(uris[0]).labels = labels('graphic-media');
    bluesky.views.delete(uris[1]);
    await expect.poll(ids).toEqual([]);
  });

  it('keeps a post from the queues until its profile comes', async () => {
    const { bluesky, health, ids, untilStored } = await streaming({ timing: { retryMs: 200 } });
    const uri = bluesky.publish('ana', TEXT, { profile: null });
    await expect.poll(() => bluesky.requestsTo(GET_PROFILES).length).toBeGreaterThan(1);
    expect([ids(), (await health('bluesky')).waiting]).toEqual([[], 1]);
    bluesky.setProfile('ana', {});
    await untilStored(uri);
  });

  it('reports a post whose profile never comes', async () => {
    const { bluesky, health, notices } = await streaming({ timing: { retryMs: 1 } });
    bluesky.publish('ana', TEXT, { profile: null });
    await expect.poll(() => notices('bluesky')).toMatch(/never showed it or its author/);
    expect(await health('bluesky')).toMatchObject({ waiting: 0, added: 0, skipped: 1 });
  });

  it.each([
    ['429', { status: 429, body: { error: 'RateLimitExceeded' } }, /rate-limited/],
    ['a 403 in HTML', { status: 403, body: '<h1>Forbidden</h1>' }, /answered 403\. .*check its address/],
  ])('keeps posts through %s from the AppView, and a restart', async (_name, fault, message) => {
    const desk = await streaming({ version: 'v2' });
    desk.bluesky.fail(GET_POSTS, fault);
    const uri = desk.bluesky.publish('ana', TEXT);
    await expect.poll(() => desk.problems('bluesky')).toMatch(message);
    await desk.restart(desk.bluesky.mend);
    await desk.untilStored(uri);
  });

  it('does not store a post that is deleted while its profile is on the way', async () => {
    const { bluesky, health, home, untilStored } = await streaming();
    const [asked, answer] = [Promise.withResolvers(), Promise.withResolvers()];
    bluesky.beforePosts = () => (asked.resolve(), answer.promise);
    const uri = bluesky.publish('ana', TEXT);
    await asked.promise;
    bluesky.remove(uri);
    await expect.poll(async () => (await health('bluesky')).waiting).toBe(0);
    answer.resolve();
    await untilStored(bluesky.publish('ben', 'Newcastle!'));
    expect(filesHolding(home, 'proper goalkeeper at last')).toEqual([]);
  });

  it("says what to do when Jetstream's address is wrong", async () => {
    const { bluesky, call, matchId, problems, untilState } = await startSources();
    bluesky.fail(JETSTREAM.v1, { status: 404 });
    await call('sources/start', { source: 'bluesky', matchId });
    await untilState('bluesky', 'blocked');
    expect(await problems('bluesky')).toMatch(/404. Check its address/);
  });
});

const QUOTED = `at://${didOf('q')}/app.bsky.feed.post/1`;
it.each([
  ['it is deleted', (bluesky) => bluesky.remove(QUOTED), HOUR_MS],
  ['its account closes', (bluesky) => bluesky.emit(didOf('q'), 'account', { active: false }), HOUR_MS],
  [
    'a re-check misses it',
    (bluesky, uri) => (bluesky.views.get(uri).embed.record = { uri: QUOTED, notFound: true }),
    100,
  ],
])('erases the words of a post that was only ever quoted, when %s', async (_name, change, recheckMs) => {
  const { bluesky, home, services, untilStored } = await streaming({ timing: { recheckMs } });
  const embed = { record: { uri: QUOTED, value: { text: 'Words to regret' } } };
  const uri = bluesky.publish('ana', TEXT, { view: { embed } });
  await untilStored(uri);
  expect(filesHolding(home, 'Words to regret')).not.toEqual([]);
  change(bluesky, uri);
  await expect.poll(() => services.db.column('SELECT id FROM erased_posts')).toEqual([QUOTED]);
  await expect.poll(() => filesHolding(home, 'Words to regret'), { timeout: 10_000 }).toEqual([]);
});
