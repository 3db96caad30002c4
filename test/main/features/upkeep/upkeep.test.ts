import { readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { openLog } from '../../../../src/main/features/upkeep/log.ts';
import { restore } from '../../../../src/main/features/upkeep/restore.ts';
import { listBackups } from '../../../../src/main/storage/backups.ts';
import { Database, MIGRATIONS, databaseFile } from '../../../../src/main/storage/database.ts';
import { DAY_MS } from '../../../../src/shared/durations.ts';
import { touchline } from '../../../support/cli.ts';
import { importPosts, post, startCore, startDemo } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';
import { tempFile, tempFolder } from '../../../support/files.ts';
import { airablePosts } from '../../../support/posts.ts';

beforeEach(withoutEncoder);

const filesHolding = (home, text) =>
  readdirSync(home, { recursive: true }).filter(
    (name) => statSync(join(home, name)).isFile() && readFileSync(join(home, name)).includes(text),
  );

describe('backups', () => {
  test('one is made before a migration, in the old format', () => {
    const home = tempFolder();
    const old = new Sqlite(databaseFile(home));
    old.exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1; INSERT INTO settings VALUES ('kept', '{}')`).close();
    const db = new Database(databaseFile(home));
    expect([db.sqlite.pragma('user_version', { simple: true }), db.column('SELECT name FROM settings')]).toEqual([
      MIGRATIONS.length,
      ['kept'],
    ]);
    db.close();
    expect(new Sqlite(listBackups(home)[0].path).pragma('user_version', { simple: true })).toBe(1);
  });

  test('an erased post leaves them, and no restore of an older copy revives it', async () => {
    const core = await startCore();
    const matchId = await importPosts(core, [...airablePosts(), post(1, 'Arsenal are playing xylophonically')]);
    const { path } = await core.call('backups/create', {});
    const copyElsewhere = tempFile('copy.sqlite', readFileSync(path));
    await importPosts(core, [post(2, 'Arsenal after the backup')]);
    core.services.posts.erase(['1']);
    await expect.poll(() => filesHolding(core.home, 'lophonically')).toEqual([]);

    expect(() => restore(core.home, path)).toThrow(/is running/);
    await core.close();
    const keptAs = restore(core.home, copyElsewhere);
    expect(filesHolding(core.home, 'lophonically')).toEqual([]);
    expect(readFileSync(keptAs).includes('after the backup')).toBe(true);
    expect((await (await startCore(core.home)).call('queue', { matchId })).cards).toHaveLength(8);
  });

  test('a damaged database is refused, and a backup brings the desk back', async () => {
    const core = await startCore();
    const env = { TOUCHLINE_HOME: core.home };
    const matchId = await importPosts(core, airablePosts());
    const [{ path }] = (await touchline(['backup', '--json'], env)).lines;
    await core.close();
    writeFileSync(databaseFile(core.home), 'What a power cut left of the database.');
    expect(await touchline(['serve'], env)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('left as it is'),
    });
    expect(
      (await touchline(['restore', tempFile('notes.txt', 'These notes are not a backup at all.')], env)).status,
    ).toBe(2);
    expect((await touchline(['restore', path], env)).status).toBe(0);
    expect((await (await startCore(core.home)).call('queue', { matchId })).cards).toHaveLength(8);
  });
});

test('retention removes an old match only once the user sets it', async () => {
  const first = await startDemo();
  await importPosts(first, airablePosts());
  await first.close();
  const kindsAfter = async (days, keepDays) => {
    vi.useFakeTimers({ toFake: ['Date'], now: vi.getRealSystemTime() + days * DAY_MS });
    onTestFinished(() => vi.useRealTimers());
    const setting = await startCore(first.home);
    await setting.call('settings/update', { keepDays });
    await setting.close();
    const core = await startCore(first.home);
    await new Promise((resolve) => setTimeout(resolve, 500));
    return { core, kinds: async () => (await core.call('matches', {})).matches.map(({ kind }) => kind).toSorted() };
  };
  for (const [days, keepDays] of [
    [900, null],
    [29, 30],
  ]) {
    const { core, kinds } = await kindsAfter(days, keepDays);
    expect(await kinds()).toEqual(['real', 'sample']);
    await core.close();
  }
  await expect.poll((await kindsAfter(31, 30)).kinds).toEqual(['sample']);
});

test('a replaced token is cut off at once, open streams too', async () => {
  const { access, call } = await startCore();
  const open = (token) => fetch(`${access.localOrigin}/v1/events?token=${token}`);
  const old = access.token;
  const stream = await open(old);
  const { token } = await call('tokens/rotate', { which: 'desk' });
  await expect(stream.text()).rejects.toThrow('terminated');
  expect([(await open(old)).status, (await open(token)).status]).toEqual([401, 200]);
});

test.skipIf(process.platform === 'win32')('only its owner can read the file of tokens', async () => {
  const { home, call } = await startCore();
  await call('tokens/rotate', { which: 'desk' });
  expect(statSync(join(home, 'access.json')).mode & 0o777).toBe(0o600);
});

test('the log rotates, and keeps no error’s message', async () => {
  const home = tempFolder();
  const log = openLog(home);
  const error = Object.assign(new TypeError('bad post "hunter2\n    at hunter2 (x.js:1:1)"'), { code: 'EBAD' });
  for (let count = 0; count < 20_000; count++) log.write(`Scoring failed ${'.'.repeat(200)}`, error);
  await log.close();
  expect(filesHolding(home, 'hunter2')).toEqual([]);
  expect(filesHolding(home, 'EBAD').length).toBeGreaterThan(1);
  expect(readdirSync(join(home, 'logs')).length).toBeLessThanOrEqual(5);
});
