import { beforeEach, describe, expect, test, vi } from 'vitest';
import { languageObstacle } from '../../../../src/main/features/desk/rules/watershed.ts';
import { parseMatch } from '../../../../src/main/football/matches/resolve-match.ts';
import { DEFAULT_THRESHOLDS, moodOf } from '../../../../src/shared/scores.ts';
import { MATCH, post } from '../../../support/core.ts';
import { activateCopy, cleanPosts, openDesk, passSeconds, stopClock } from '../../../support/desk.ts';

beforeEach(() => stopClock());

const SENTENCE = 'Arsenal were the better side against Newcastle all afternoon. ';
/** Invented words stand for each tier, so that these tests need no real ones. */
const listTerm = (desk, term, tier) =>
  desk.call('settings/update', { terms: { added: [{ term, tier }], allowed: [] } });

describe('rule 8: a post airs whole or is rejected', () => {
  test('its words air unaltered, less the link that X adds at its end', async () => {
    const text = 'Arsenal  2-0!!\n\n"What a goal" https://example.org/replay and more';
    const desk = await openDesk([post(1, `${text} https://t.co/abc123`)]);
    await desk.air('1');
    expect((await desk.frame()).graphic.post.text).toBe(text);
  });

  test('one that is too long for the lower third starts in the card, and is refused for the others', async () => {
    const desk = await openDesk([post(1, SENTENCE.repeat(9))]);
    expect((await desk.approve('1')).preview.graphic.template).toBe('card');
    await desk.call('desk/template', { template: 'lower-third' });
    await expect(desk.take()).rejects.toThrow('too long for the lower third at a legible size');
  });

  test('one that fits no template, or was cut short by its source, cannot be approved', async () => {
    const desk = await openDesk([post(1, SENTENCE.repeat(30)), post(2, SENTENCE, { truncated: true })]);
    await desk.release('1').catch(() => {});
    await expect(desk.approve('1')).rejects.toThrow('No template can show it whole');
    await expect(desk.release('2')).rejects.toThrow('cut short');
    await expect(desk.approve('2')).rejects.toThrow('cut short');
  });

  test('an overflow that one preview has measured stops every desk', async () => {
    const desk = await openDesk();
    await desk.call('desk/overflow', { cue: (await desk.approve('1')).preview.cue });
    passSeconds(2);
    await expect(desk.second('desk/take-preview', {})).rejects.toThrow('overflows');
  });
});

describe('rule 9: language has watershed tiers, judged at take', () => {
  test.each([
    ['2027-01-09T05:29Z', 4],
    ['2027-01-09T05:30Z', 2],
    ['2027-01-09T21:00Z', 2],
    ['2027-01-09T21:30Z', 3],
    ['2027-01-09T22:00Z', 4],
    ['2027-07-10T04:30Z', 2],
    ['2027-07-10T21:00Z', 4],
    ['2027-07-10T23:10Z', 4],
  ])('at %s, in UK time, the strongest tier that may air is %i', (time, strongest) => {
    const allowed = [0, 1, 2, 3, 4, 5].filter((tier) => !languageObstacle(tier, Date.parse(time), () => 0));
    expect(allowed.at(-1)).toBe(strongest);
  });

  test('the strongest words cannot be taken by day, even when released, and can late at night', async () => {
    const desk = await openDesk([post(1, 'Arsenal are zorking brilliant')]);
    await listTerm(desk, 'zorking', 4);
    await desk.settle();
    await desk.release('1');
    await expect(desk.air('1')).rejects.toThrow('only from 22:00 UK time');
    expect(await desk.feed('approved')).toEqual([]);
    vi.setSystemTime('2021-11-27T22:05Z');
    await desk.air('1');
    expect(await desk.onAir()).toBe('1');
  });

  test('mild words add up', async () => {
    const desk = await openDesk(cleanPosts().map((clean) => ({ ...clean, text: `${clean.text}, by zork` })));
    await desk.call('settings/update', { thresholds: { ...DEFAULT_THRESHOLDS, tier: 1 } });
    await listTerm(desk, 'zork', 1);
    for (const id of ['1', '2', '3']) await desk.air(id);
    await expect(desk.air('4')).rejects.toThrow('Mild words add up');
    passSeconds(30 * 60);
    await desk.air('4');
    expect(await desk.onAir()).toBe('4');
  });

  test('a slur is never released, and listing one pulls the post from air', async () => {
    const desk = await openDesk();
    await desk.air('3');
    await listTerm(desk, 'bouncing', 5);
    expect([await desk.onAir(), await desk.feed('approved')]).toEqual([undefined, []]);
    await desk.settle();
    await expect(desk.release('3')).rejects.toThrow('never airs');
  });
});

describe('rule 10: name, handle, avatar, media and quoted post are checked too', () => {
  test.each([
    ['name', { author: { name: 'Zorkface', handle: 'fan' } }],
    ['handle', { author: { name: 'Fan', handle: 'zorkface' } }],
    ['quoted post', { quoted: { text: 'what a zorkface' } }],
    ['picture’s description', { media: [{ kind: 'photo', alt: 'a zorkface' }] }],
  ])('a listed word in its %s holds a post', async (_part, fields) => {
    const desk = await openDesk([post(1, SENTENCE, fields)]);
    await listTerm(desk, 'zorkface', 3);
    await expect(desk.approve('1')).rejects.toThrow('swearing');
  });

  test.each([
    ['its author’s profile has not loaded', { network: 'bluesky', author: { id: 'did:plc:a' } }, 'profile'],
    ['its network marks it sensitive', { sensitive: true }, 'marked it as sensitive'],
  ])('a post cannot air while %s', async (_why, fields, reason) => {
    const desk = await openDesk([post(1, SENTENCE, fields)]);
    await expect(desk.approve('1')).rejects.toThrow(reason);
  });

  test('a post from an archive with no authors can be rehearsed, and that approval does not let it go live', async () => {
    const desk = await openDesk([post(1, SENTENCE, { network: 'x', author: undefined })], { mode: 'rehearsal' });
    await desk.air('1');
    expect(await desk.onAir('rehearsal')).toBe('1');
    await desk.call('desk/mode', { mode: 'live' });
    await expect(desk.air('1')).rejects.toThrow('profile');
    expect((await desk.frame()).graphic).toBeUndefined();
  });
});

test('rule 11: whole words match, so Arsenal and Scunthorpe air, and a word inside a hashtag is held', async () => {
  const desk = await openDesk([
    post(1, 'Arsenal fans from Scunthorpe are loving this'),
    post(2, 'Arsenal #totalzorkface'),
  ]);
  await listTerm(desk, 'zorkface', 3);
  await desk.air('1');
  expect(await desk.onAir()).toBe('1');
  await expect(desk.approve('2')).rejects.toThrow('swearing');
});

describe('rule 12: unchecked means held', () => {
  test('a post that a filter failed on cannot be released', async () => {
    const desk = await openDesk([]);
    vi.spyOn(desk.services.engine.scorer, 'scoreBatch').mockImplementation(() => {
      throw new Error('the model failed');
    });
    await desk.receive(cleanPosts());
    await expect(desk.release('1')).rejects.toThrow('could not be checked');
    await expect(desk.approve('1')).rejects.toThrow('could not be checked');
  });

  test('the best moderation that can be had has seen a post before it is approved', async () => {
    const desk = await openDesk(cleanPosts(), { encoder: true });
    await desk.approve('1');
    const { scores } = await desk.services.queues.card(desk.matchId, '1');
    expect(scores.lane).toBe((await desk.services.engine.encoder()) ? 'full' : 'fast');
  });

  test('after a model is activated, nothing is shown or taken until the best lane has checked it again', async () => {
    const desk = await openDesk(cleanPosts(), { encoder: true });
    await desk.approve('2');
    await desk.air('1');
    passSeconds(2);
    const { engine, db } = desk.services;
    const slowEncoder = Promise.withResolvers();
    const encoder = engine.encoder.bind(engine);
    vi.spyOn(engine, 'encoder').mockImplementation(() => slowEncoder.promise.then(encoder));
    activateCopy(desk, 'new');
    expect([(await desk.view()).onAir, (await desk.call('desk/showable', {})).items]).toEqual([undefined, []]);
    const lanes = () =>
      db.column('SELECT lane FROM scores JOIN posts USING (key) WHERE id = ? AND model = ?', '2', engine.id);
    await expect.poll(lanes).toEqual(['fast']);
    expect(await desk.feed('approved')).toEqual([]);
    await expect(desk.take()).rejects.toThrow('being checked again');
    slowEncoder.resolve();
    await expect.poll(() => desk.feedIds('approved')).toEqual(['2', '1']);
    expect([lanes(), await desk.onAir()]).toEqual([['full'], undefined]);
  });

  test('switching a mood off pulls its post from air, and stops its take until it is released', async () => {
    const desk = await openDesk();
    await desk.air('1');
    const mood = moodOf((await desk.services.queues.card(desk.matchId, '1')).scores.sentiment);
    const moods = DEFAULT_THRESHOLDS.moods.filter((other) => other !== mood);
    await desk.call('settings/update', { thresholds: { ...DEFAULT_THRESHOLDS, moods } });
    expect([await desk.onAir(), await desk.feed('approved')]).toEqual([undefined, []]);
    await desk.call('desk/preview', { itemId: (await desk.view()).rundown[0].id });
    passSeconds(2);
    await expect(desk.take()).rejects.toThrow('It is held (sentiment)');
    await desk.release('1');
    expect((await desk.take()).onAir.graphic.post.id).toBe('1');
  });

  test('a post that is found irrelevant after its approval leaves the air', async () => {
    const desk = await openDesk();
    await desk.air('3');
    const match = parseMatch({ ...MATCH, home: 'Burnley', away: 'Watford' });
    await desk.call('matches/update', { matchId: desk.matchId, match });
    await expect.poll(() => desk.onAir()).toBeUndefined();
    expect((await desk.view()).rundown[0].obstacle).toContain('It is held (irrelevant)');
  });

  test('a stricter threshold pulls a post from air, and keeps its approval for when it is eased', async () => {
    const desk = await openDesk();
    await desk.air('1');
    await desk.call('settings/update', { thresholds: { ...DEFAULT_THRESHOLDS, toxicity: 0 } });
    expect([await desk.onAir(), await desk.feed('approved')]).toEqual([undefined, []]);
    await desk.call('settings/update', { thresholds: DEFAULT_THRESHOLDS });
    expect([await desk.onAir(), await desk.feedIds('approved')]).toEqual([undefined, ['1']]);
  });
});

test('rule 14: blocking an author pulls their queued and on-air posts, and those that quote them', async () => {
  const author = { handle: 'pest', name: 'Pat' };
  const [one, two, three, four] = cleanPosts();
  const quoting = { ...three, quoted: { text: 'Good game', author } };
  const desk = await openDesk([{ ...one, author }, { ...two, author }, quoting, four]);
  for (const id of ['2', '3', '4']) await desk.approve(id);
  await desk.air('1');
  await desk.call('desk/block', { matchId: desk.matchId, postId: '2' });
  expect([await desk.onAir(), await desk.rundown()]).toEqual([undefined, ['4']]);
  expect((await desk.queue({ view: 'held', reason: 'blocked' })).sort()).toEqual(['1', '2']);
  await expect(desk.release('1')).rejects.toThrow('blocked');
  const [blocked] = (await desk.call('desk/blocked', {})).authors;
  await desk.call('desk/unblock', { author: blocked.author });
  expect([blocked.label, await desk.rundown()]).toEqual(['@pest', ['4']]);
});

test.each([
  ['an id, and the other post has only the handle', '1', ['3']],
  ['only a handle, and the other post has the id', '2', []],
])('rule 14: a block holds across sources where it names %s', async (_name, postId, left) => {
  const authors = [{ id: '77', handle: 'Pest' }, { handle: 'pest' }, { id: '78', handle: 'pest' }];
  const desk = await openDesk(authors.map((author, index) => ({ ...cleanPosts()[index], author })));
  for (const id of ['1', '2', '3']) await desk.approve(id);
  await desk.call('desk/block', { matchId: desk.matchId, postId });
  expect(await desk.rundown()).toEqual(left);
});

test('rule 14: an author with only a name has no more cards than any other, and can be blocked', async () => {
  const desk = await openDesk(
    cleanPosts().map((clean) => ({ ...clean, author: { name: clean.id === '4' ? 'Sam' : 'Pat' } })),
  );
  expect(await desk.queue()).toHaveLength(3);
  await desk.air('1');
  await desk.call('desk/block', { matchId: desk.matchId, postId: '2' });
  expect([await desk.onAir(), await desk.queue()]).toEqual([undefined, ['4']]);
  expect((await desk.call('desk/blocked', {})).authors).toMatchObject([{ label: '“Pat”' }]);
});

test('rule 10: the preview warns of a quoted post with no author', async () => {
  const desk = await openDesk([{ ...cleanPosts()[0], quoted: { text: 'Good game' } }]);
  expect((await desk.approve('1')).preview.warnings).toEqual([expect.stringContaining('quotes is not known')]);
});
