import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { beforeEach, describe, expect, test } from 'vitest';
import { airHash } from '../../../../src/main/storage/post-store.ts';
import { atMinute, post } from '../../../support/core.ts';
import { PICTURES, cleanPosts, openDesk, passSeconds, startPictureServer, stopClock } from '../../../support/desk.ts';

beforeEach(() => stopClock());

describe('rule 15: a delete clears every output and erases the text', () => {
  test('the words and the pictures leave the disk, and the id and hash stay', async () => {
    const server = await startPictureServer();
    const doomed = post(1, 'Arsenal are quixotically good today', { media: [{ kind: 'photo', url: server.url('a') }] });
    const desk = await openDesk([doomed]);
    await desk.call('air-settings/update', { pictureHosts: [server.host] });
    await desk.approve('1');
    await expect.poll(async () => (await desk.view()).preview.pictureIds).toHaveLength(1);
    await desk.take();
    const isOnDisk = (bytes) =>
      readdirSync(desk.home)
        .filter((name) => name.startsWith('touchline.sqlite'))
        .some((name) => readFileSync(join(desk.home, name)).includes(bytes));
    expect([isOnDisk('quixotically'), isOnDisk(PICTURES[0])]).toEqual([true, true]);

    desk.services.posts.erase(['1']);
    expect([await desk.onAir(), await desk.feed('approved'), await desk.rundown()]).toEqual([undefined, [], []]);
    expect([isOnDisk('quixotically'), isOnDisk('fan_1'), isOnDisk(PICTURES[0])]).toEqual([false, false, false]);
    expect((await desk.view()).notices[0].text).toContain('deleted');
    expect(await desk.log({ search: 'take' })).toMatchObject([{ postId: '1', hash: airHash(doomed), text: '' }]);
  });

  test('deleting a quoted post pulls the post that quotes it', async () => {
    const desk = await openDesk([{ ...cleanPosts()[0], quoted: { id: 'q', text: 'Good game' } }]);
    await desk.air('1');
    desk.services.posts.erase(['q']);
    await expect.poll(() => desk.onAir()).toBeUndefined();
    await desk.settle();
    await expect(desk.approve('1')).rejects.toThrow('that it quotes has been deleted');
  });
});

describe('rule 16: the as-run log is append-only', () => {
  test('it says what aired, who took it, when and on which outputs, and can be searched', async () => {
    const desk = await openDesk();
    await fetch(desk.outputUrl('seen/overlay', '&name=OBS'));
    await desk.air('1');
    await desk.air('2');
    await desk.second('desk/clear', {});
    const [, take, off, , cleared] = await desk.log({ airOnly: true });
    expect(take).toMatchObject({
      at: '2021-11-27T12:42:02.000Z',
      action: 'take',
      mode: 'live',
      by: 'Console',
      postId: '1',
      outputs: 'Overlay OBS at 127.0.0.1',
      detail: 'Lower third, approved by Console',
    });
    expect([off.postId, off.detail, cleared.by]).toEqual(['1', 'Replaced by the next take.', '127.0.0.1']);
    expect((await desk.log({ search: 'SAKA' })).map(({ action }) => action)).toEqual(['approve', 'take', 'off']);
    expect(await desk.call('as-run', { limit: 2 })).toMatchObject({ entries: { length: 2 }, hasMore: true });
  });

  test('the database itself refuses to change or remove a line', async () => {
    const { db } = (await openDesk()).services;
    expect(() => db.run("UPDATE as_run SET who = 'nobody'")).toThrow('append-only');
    expect(() => db.run('DELETE FROM as_run')).toThrow('append-only');
  });

  test('its CSV keeps formulas and long ids as text', async () => {
    const desk = await openDesk([post('1464573829104857088', '=1+1 is the Arsenal score, "easy"')]);
    await desk.air('1464573829104857088');
    const { data } = Papa.parse((await desk.call('as-run/csv', {})).csv, { header: true, skipEmptyLines: true });
    expect(data.at(-1)).toMatchObject({ postId: "'1464573829104857088", text: `'=1+1 is the Arsenal score, "easy"` });
  });
});

describe('rule 17: an edit cancels approval', () => {
  test.each([
    ['text', { text: 'Arsenal were lucky there, to be fair' }],
    ['name', { author: { handle: 'fan_1', name: 'Someone Else' } }],
    ['avatar', { author: { handle: 'fan_1', name: 'Fan 1', avatarUrl: 'data:,new' } }],
  ])('a new %s pulls the post, and the version that was read can no longer be approved', async (_part, changes) => {
    const desk = await openDesk();
    await desk.air('1');
    await desk.revise('1', changes);
    expect([await desk.onAir(), await desk.rundown()]).toEqual([undefined, []]);
    await expect(desk.approve('1', { version: 1 })).rejects.toThrow('has changed');
  });

  test('an edit with a new id, as on X, pulls the old one and is not approved itself', async () => {
    const desk = await openDesk();
    await desk.air('1');
    await desk.receive([post(9, 'What a finish from Saka for Arsenal', { replaces: ['1'] })]);
    expect([await desk.onAir(), await desk.rundown()]).toEqual([undefined, []]);
  });

  test('an edit ends a release too', async () => {
    const desk = await openDesk([post(1, 'My sourdough has finally risen')]);
    await desk.release('1');
    await desk.revise('1', { text: 'My sourdough has sunk again' });
    expect(await desk.queue({ view: 'held' })).toEqual(['1']);
  });

  test('fresh like counts are no edit', async () => {
    const desk = await openDesk();
    await desk.air('1');
    await desk.revise('1', { likes: 40 });
    expect(await desk.onAir()).toBe('1');
  });
});

test.each(['overturned', 'dismissed'])(
  'rule 18: a goal that is %s sends its posts back to review, and holds them',
  async (status) => {
    const minutes = [10.5, 30, 2, 10.2];
    const desk = await openDesk(
      cleanPosts().map((clean, index) => ({ ...clean, createdAt: atMinute(minutes[index]) })),
    );
    const goal = await desk.call('moments/mark', { matchId: desk.matchId, at: atMinute(10) });
    await desk.approve('2', { momentId: goal.id });
    await desk.approve('3');
    await desk.approve('4');
    await desk.air('1');
    await desk.call('moments/correct', { matchId: desk.matchId, momentId: goal.id, status });
    expect([await desk.onAir(), await desk.rundown()]).toEqual([undefined, ['3']]);
    expect((await desk.view()).notices.map(({ text }) => text.includes(status))).toEqual([true, true, true]);
    expect(await desk.queue()).toContain('1');

    await expect(desk.approve('1')).rejects.toThrow(`a goal that was ${status}. Release it first.`);
    await desk.release('1');
    const { preview } = await desk.approve('1', { preview: true });
    expect(preview.warnings).toContain('It may be about a moment that no longer stands.');
    await desk.call('moments/mark', { matchId: desk.matchId, at: atMinute(1), kind: 'yellow-card' });
    expect(await desk.rundown()).toEqual(['3', '1']);
  },
);

describe('rule 19: posts show age and match minute, and approvals go stale', () => {
  test('an old approval must be renewed before it airs', async () => {
    const desk = await openDesk();
    const { preview } = await desk.approve('1');
    expect(preview.graphic.post).toMatchObject({ minute: "11'", createdAt: atMinute(10) });
    passSeconds(15 * 60 + 1);
    await expect(desk.take()).rejects.toThrow('over 15 min old');
    expect(await desk.feed('approved')).toEqual([]);
    await desk.air('1');
    expect([await desk.onAir(), await desk.rundown()]).toEqual(['1', ['1']]);
  });

  test('a post that runs ahead of delayed pictures waits for them', async () => {
    const desk = await openDesk();
    await desk.call('air-settings/update', { delaySeconds: 150 });
    await desk.approve('1');
    await expect(desk.take()).rejects.toThrow('30 s ahead of the pictures');
    expect(await desk.feed('approved')).toEqual([]);
    passSeconds(30);
    await desk.take();
    expect(await desk.onAir()).toBe('1');
  });
});

test('rule 20: one switch holds all takes, from every desk and across a restart', async () => {
  const first = await openDesk();
  await first.air('1');
  await first.second('desk/hold', {});
  expect([await first.onAir(), await first.feed('approved')]).toEqual([undefined, []]);
  const desk = await first.restart();
  await expect(desk.air('2')).rejects.toThrow('All takes are held');
  await expect(desk.second('desk/take-preview', {})).rejects.toThrow('All takes are held');
  await desk.call('desk/resume', {});
  await desk.take();
  expect(await desk.onAir()).toBe('2');
});
