import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { databaseFile } from '../../../../src/main/storage/database.ts';
import { httpClient } from '../../../../src/shared/http-client.ts';
import { startServe, touchline } from '../../../support/cli.ts';
import { startCore } from '../../../support/core.ts';
import { jsonLines, tempFile, tempFolder } from '../../../support/files.ts';
import { airablePosts } from '../../../support/posts.ts';

const importInto = (home, file) =>
  touchline(['import', file, '--match', 'Arsenal v Newcastle', '--json'], { TOUCHLINE_HOME: home });
const postsFile = () => tempFile('posts.jsonl', `${jsonLines(airablePosts())}not a post\n`);

test('importing twice adds nothing', async () => {
  const [home, file] = [tempFolder(), postsFile()];
  expect((await importInto(home, file)).lines).toMatchObject([
    { read: 8, added: 8, duplicates: 0, skipped: 1, matchId: 1 },
  ]);
  expect((await importInto(home, file)).lines).toMatchObject([
    { read: 8, added: 0, duplicates: 8, skipped: 1, matchId: 1 },
  ]);
});

test.skipIf(process.platform === 'win32')(
  'a pipe is imported whole, and posts that join no match get a warning',
  async () => {
    const input = jsonLines(
      Array.from({ length: 3000 }, (_, n) => ({ id: `post-number-${n}`, text: `Arsenal attack ${n}` })),
    );
    const { lines, stderr } = await touchline(
      ['import', '/dev/stdin', '--json'],
      { TOUCHLINE_HOME: tempFolder() },
      input,
    );
    expect(lines).toMatchObject([{ added: 3000, skipped: 0 }]);
    expect(stderr).toContain('3000 of the posts fall in no stored match');
  },
);

test('while a core runs, import goes through it and serve prints its address', async () => {
  const home = tempFolder();
  const { url, origin, token } = await startServe(home);
  const [{ matchId }] = (await importInto(home, postsFile())).lines;
  expect((await httpClient(origin, token)('queue', { matchId })).cards).toHaveLength(8);
  expect((await importInto(home, tempFile('none.jsonl', ''))).status).toBe(2);
  expect((await touchline(['serve', '--json'], { TOUCHLINE_HOME: home })).lines).toEqual([{ url, token }]);
});

test('a killed core frees its folder, and comes back with its token and posts', async () => {
  const home = tempFolder();
  const first = await startServe(home);
  const [{ matchId }] = (await importInto(home, postsFile())).lines;
  await first.stop('SIGKILL');
  const { origin } = await startServe(home);
  expect((await httpClient(origin, first.token)('queue', { matchId })).cards).toHaveLength(8);
});

test('doctor tries each provider, and reports a damaged database', async () => {
  const file = tempFile('touchline.sqlite', 'not a database, but long enough to have a header');
  const { status, lines } = await touchline(['doctor', '--json'], {
    TOUCHLINE_HOME: file.replace('touchline.sqlite', ''),
  });
  expect(status).toBe(1);
  expect(lines.find(({ check }) => check === 'database').ok).toBe(false);
  expect(lines.find(({ check }) => check === 'cpu').textsPerSecond).toBeGreaterThan(0);
  expect(lines.map(({ check }) => check)).toContain('webgpu');
});

test('the command line changes no model while the desk is live', async () => {
  const home = tempFolder();
  const { origin, token } = await startServe(home);
  await httpClient(origin, token)('desk/mode', { mode: 'live' });
  const { status, stderr } = await touchline(['models', 'rollback'], { TOUCHLINE_HOME: home });
  expect([status, stderr]).toEqual([2, expect.stringContaining('The desk is live')]);
});

test('another match’s file is stored with a warning that says how to take it back', async () => {
  const home = tempFolder();
  const run = (...args) => touchline([...args, '--json'], { TOUCHLINE_HOME: home });
  const posts = Array.from({ length: 25 }, (_, n) => ({ text: `West Ham are all over Chelsea, chance ${n}` }));
  await importInto(home, postsFile());
  const { status, lines, stderr } = await importInto(home, tempFile('wrong.jsonl', jsonLines(posts)));
  expect([status, lines[0].added]).toEqual([0, 25]);
  expect(stderr).toContain('Warning: wrong.jsonl is mostly about other teams');

  expect((await run(...stderr.match(/remove-import \d+/)[0].split(' '))).status).toBe(0);
  expect((await run('imports')).lines).toMatchObject([{ name: 'posts.jsonl', posts: 8, matchId: 1 }]);
});

test('only the command line tells the user of a damaged database to run a command', async () => {
  const home = tempFolder();
  await importInto(home, postsFile());
  writeFileSync(databaseFile(home), readFileSync(databaseFile(home)).fill(0xff, 8192));
  expect((await importInto(home, postsFile())).stderr).toMatch(/is damaged.*run "touchline restore FILE"/);
  await expect(startCore(home)).rejects.toThrow(/is damaged.* Restore a backup, from Settings or the app’s menu\.$/);
});
