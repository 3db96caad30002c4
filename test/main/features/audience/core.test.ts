import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { SIMULATED_VIEWERS, simulatedEvents } from '../../../../src/main/features/audience/simulation.ts';
import { atMinute, importPosts, post, startCore } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';
import { jsonLines, tempFile } from '../../../support/files.ts';
import { SUBJECTS, postsOn } from './support.ts';

beforeEach(withoutEncoder);

const isOnDisk = (home, text) =>
  readdirSync(home, { recursive: true, withFileTypes: true }).some(
    (entry) =>
      entry.isFile() && !entry.name.includes('lock') && readFileSync(join(entry.parentPath, entry.name)).includes(text),
  );

async function subjectsByTopic({ call }, matchId) {
  const subjects = {};
  for (const { id } of (await call('topics', { matchId })).topics) {
    const { cards } = await call('queue', { matchId, topic: id, search: 'arsenal', limit: 500 });
    subjects[id] = [...new Set(cards.map(({ post }) => post.id[0]))].join();
  }
  return subjects;
}

it('filters a queue by topic, and keeps ids as new topics form and through a restart', async () => {
  const core = await startCore();
  const matchId = await importPosts(core, [...postsOn(0, 40), ...postsOn(1, 40)]);
  const early = await subjectsByTopic(core, matchId);
  expect(Object.values(early).toSorted()).toEqual(['0', '1']);

  await core.call('import', { matchId, paths: [tempFile('later.jsonl', jsonLines(postsOn(2, 90)))] });
  const later = await subjectsByTopic(core, matchId);
  expect(later).toMatchObject(early);
  expect(Object.values(later)).toContain('2');

  await core.close();
  expect(await subjectsByTopic(await startCore(core.home), matchId)).toEqual(later);
});

it('keeps no word of an erased post, on disk or in a topic', async () => {
  const core = await startCore();
  const odd = post('odd', `Arsenal keeper save ${'zanzibar '.repeat(7)}`, { lang: 'en' });
  const matchId = await importPosts(core, [odd, ...postsOn(0, 8)]);
  const described = async () => JSON.stringify(await core.call('topics', { matchId }));
  expect(await described()).toContain('zanzibar');
  core.services.posts.erase(['odd']);
  expect(await described()).not.toContain('zanzibar');
  expect(isOnDisk(core.home, 'zanzibar')).toBe(false);
});

it('suggests undecided posts on distinct topics, led by the audience once there is a log', async () => {
  const core = await startCore();
  const { call } = core;
  const matchId = await importPosts(
    core,
    SUBJECTS.flatMap((_, subject) => postsOn(subject, 30)),
  );
  const { basis, picks } = await call('rundown/suggest', { matchId, size: 3 });
  const ids = picks.map(({ card }) => card.post.id);
  expect([basis, ids[0]]).toEqual(['ranks', (await call('queue', { matchId, view: 'reactions' })).cards[0].post.id]);
  expect(new Set(ids.map((id) => id[0])).size).toBe(3);
  const timed = (await call('rundown/suggest', { matchId, seconds: 45 })).picks;
  const left = timed.reduce((rest, { seconds }) => rest - seconds, 45);
  expect([left >= 0, left < Math.max(...timed.map(({ seconds }) => seconds))]).toEqual([true, true]);
  expect((await call('desk', {})).rundown).toEqual([]);

  const rows = ids.map((id) => ({ user_id: 'ann', post_id: id, shown_at: atMinute(20), engaged: id === ids[2] }));
  const summary = await call('audience/log', { matchId, rows: [...rows, rows[0], { ...rows[0], post_id: 'none' }, 7] });
  expect(summary).toMatchObject({ added: 4, duplicates: 1, skipped: 2 });
  await call('desk/approve', { matchId, postId: ids[2], version: 1 });
  const led = await call('rundown/suggest', { matchId, size: 1 });
  expect(led).toMatchObject({ basis: 'rates', picks: [{ topic: picks[2].topic }] });
  expect(led.picks[0].card.post.id).not.toBe(ids[2]);
});

it('trains on an imported log, keeps the model through a restart, and erases a viewer', async () => {
  const first = await startCore();
  const matchId = await importPosts(first, postsOn(0, 1));
  await expect(first.call('audience/train', { matchId })).rejects.toThrow(/needs 3 periods/);
  const events = SIMULATED_VIEWERS.slice(0, 60).flatMap(simulatedEvents);
  const path = tempFile('log.jsonl', jsonLines(events.map(({ atMs, ...event }) => ({ ...event, at: atMs }))));
  expect(await first.call('audience/import', { matchId, path })).toMatchObject({ added: events.length, skipped: 0 });
  const report = await first.call('audience/train', { matchId });
  expect(report).toMatchObject({ viewers: 60, periods: 18 });
  await first.close();

  const { call, home } = await startCore(first.home);
  const viewer = { audience: matchId, viewer: 'simulated-42' };
  expect((await call('audience', viewer)).report).toEqual(report);
  expect((await call('audience/viewer', viewer)).history).toHaveLength(18);
  expect(isOnDisk(home, viewer.viewer)).toBe(true);
  const backup = await call('backups/create', {});
  const { erased } = await call('audience/erase', viewer);
  expect(readFileSync(backup.path).includes(viewer.viewer)).toBe(false);
  expect(erased).toBe(simulatedEvents(viewer.viewer).length);
  expect(isOnDisk(home, viewer.viewer)).toBe(false);
  const { topics } = await call('audience', viewer);
  expect(topics.reduce((sum, { shown, engaged }) => sum + shown + engaged, 0)).toBe(events.length - erased);
  expect(await call('audience/viewer', viewer)).toEqual(
    await call('audience/viewer', { ...viewer, viewer: 'stranger' }),
  );
});

it('refuses rows that would take a log past its limit of topics, and adds none of them', async () => {
  const core = await startCore();
  const matchId = await importPosts(core, postsOn(0, 1));
  const rows = Array.from({ length: 201 }, (_, topic) => ({ user_id: 'ann', topic, shown_at: atMinute(1) }));
  await expect(core.call('audience/log', { matchId, rows })).rejects.toThrow(/limit of 200 topics/);
  expect((await core.call('audience', { audience: matchId })).topics).toEqual([]);
});
