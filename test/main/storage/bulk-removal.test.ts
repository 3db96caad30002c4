import { readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeEach, expect, test } from 'vitest';
import { removeInBulk } from '../../../src/main/storage/bulk-removal.ts';
import { databaseFile } from '../../../src/main/storage/database.ts';
import { MATCH, post, startCore } from '../../support/core.ts';
import { withoutEncoder } from '../../support/desk.ts';
import { tempFolder } from '../../support/files.ts';

beforeEach(withoutEncoder);

const isOnDisk = (home, word) =>
  readdirSync(home).some((name) => name.startsWith('touchline.') && readFileSync(join(home, name)).includes(word));

function sizeOf({ home, services }) {
  services.db.purgeLog();
  return statSync(databaseFile(home)).size;
}

/** Stored in several transactions, so that their words lie in several segments of the search index. */
async function storeMatch({ call, services }, match, word) {
  const { id } = await call('matches/create', { match });
  for (let part = 0; part < 6; part++) {
    const posts = Array.from({ length: 100 }, (_, n) =>
      post(`${id}-${part}-${n}`, `${word} ${'onward '.repeat(30)}${n}`),
    );
    services.intake.receive(posts, [id]);
  }
  await Promise.all([services.fastLane.wake(), services.intake.judgeOf(id).extend([])]);
  return id;
}

test('deleting a match gives its disk space back, leaves none of its words, and spares the others', async () => {
  const core = await startCore();
  const kept = await storeMatch(core, { ...MATCH, away: 'Fulham' }, 'marmalade');
  const before = sizeOf(core);
  const matchId = await storeMatch(core, { ...MATCH, kickoff: '2021-12-27T12:30:00Z' }, 'zeppelin');
  const grown = sizeOf(core) - before;
  await core.call('matches/delete', { matchId });
  expect(statSync(databaseFile(core.home)).size - before).toBeLessThan(grown / 10);
  expect(isOnDisk(core.home, 'zeppelin')).toBe(false);
  expect([...core.services.posts.words.find('marmalade', { least: 0, most: 9999 })]).toHaveLength(600);

  await core.call('posts', { matchId: kept, posts: [post('late', 'quixotic')] });
  await core.call('posts', { matchId: kept, deletes: ['late'] });
  expect(isOnDisk(core.home, 'quixotic')).toBe(false);
});

test('a removal that a crash cut short is finished at the next start', async () => {
  const first = await startCore();
  const { posts, matches } = first.services;
  const matchId = await storeMatch(first, MATCH, 'zeppelin');
  await removeInBulk(first.services, matches.places(matchId), ({ key }) => posts.remove([posts.byKey(key)]));
  const size = sizeOf(first);
  await first.close();
  expect(isOnDisk(first.home, 'zeppelin')).toBe(true);

  await startCore(first.home);
  await expect.poll(() => statSync(databaseFile(first.home)).size).toBeLessThan(size);
  await expect.poll(() => isOnDisk(first.home, 'zeppelin')).toBe(false);
});

test('a released database can shrink too, once it is upgraded', async () => {
  const home = tempFolder();
  writeFileSync(databaseFile(home), gunzipSync(readFileSync(join(import.meta.dirname, 'formats/6.sqlite.gz'))));
  const core = await startCore(home);
  const matchId = await storeMatch(core, { ...MATCH, away: 'Fulham', kickoff: '2022-12-27T12:30:00Z' }, 'zeppelin');
  const size = sizeOf(core);
  await core.call('matches/delete', { matchId });
  expect(sizeOf(core)).toBeLessThan(size);
});
