import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { startCore } from '../../support/core.ts';
import { tempFile } from '../../support/files.ts';

const FOLDER = join(import.meta.dirname, 'formats');
const released = readdirSync(FOLDER).filter((name) => name.endsWith('.sqlite.gz'));

const schemaOf = ({ services }) => services.db.column('SELECT sql FROM sqlite_schema ORDER BY name');

test.each(released)('%s opens whole, and is rescored by today’s models', async (name) => {
  const core = await startCore(dirname(tempFile('touchline.sqlite', gunzipSync(readFileSync(join(FOLDER, name))))));
  const { call, services } = core;
  const matchId = 1;
  const ids = async (request) =>
    (await call('queue', { matchId, ...request })).cards.map(({ post }) => post.id).toSorted();

  // A released migration that was edited afterwards shows here.
  expect(schemaOf(core)).toEqual(schemaOf(await startCore()));
  expect([await ids(), await ids({ view: 'rejected' }), await ids({ search: '🔴' })]).toEqual([
    ['post-1', 'post-3'],
    ['post-2'],
    ['post-3'],
  ]);
  expect((await call('settings', {})).thresholds.toxicity).toBe(0.75);
  expect((await call('moments', { matchId })).moments).toMatchObject([{ kind: 'goal', player: 'Saka' }]);
  expect((await call('desk', {})).rundown).toMatchObject([{ graphic: { post: { id: 'post-1' } } }]);
  expect((await call('as-run', { airOnly: true })).entries).toContainEqual(
    expect.objectContaining({ action: 'take', postId: 'post-1' }),
  );
  expect(await call('lab/label', { postId: 'post-3' })).toMatchObject({ mood: 'positive' });
  expect(services.db.column('SELECT viewer FROM audience_log')).toEqual(['viewer-1']);
  expect(services.intake.receive([{ id: 'post-4', text: 'Erased' }], [matchId])).toEqual({ added: 0 });
  await expect.poll(() => services.db.column('SELECT DISTINCT model FROM scores')).toEqual([services.engine.id]);
});
