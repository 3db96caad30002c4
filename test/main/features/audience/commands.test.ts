import { expect, it } from 'vitest';
import { SIMULATED_VIEWERS, simulatedEvents } from '../../../../src/main/features/audience/simulation.ts';
import { touchline } from '../../../support/cli.ts';
import { atMinute } from '../../../support/core.ts';
import { jsonLines, tempFile, tempFolder } from '../../../support/files.ts';
import { SUBJECTS, postsOn } from './support.ts';

const posts = SUBJECTS.flatMap((_, subject) =>
  postsOn(subject, 30).map((post, index) => ({ ...post, createdAt: atMinute(index) })),
);
const audience = (...args) => touchline(['audience', ...args, '--json']);

it('prints each post’s topic in input order', async () => {
  const { lines } = await touchline([
    'topics',
    tempFile('posts.jsonl', jsonLines(posts)),
    '--max-topics',
    '8',
    '--json',
  ]);
  expect(lines.map(({ id }) => id)).toEqual(posts.map(({ id }) => id));
  expect(new Set(lines.map(({ id, topic }) => `${id[0]} ${topic}`)).size).toBe(3);
});

it('trains on a log of topics, and recommends in its own labels', async () => {
  const events = SIMULATED_VIEWERS.slice(0, 40).flatMap(simulatedEvents);
  const rows = events.map(({ viewer, topic, atMs, kind }) => `${viewer},${topic},${atMs},${kind}\n`);
  const [log, model] = [tempFile('log.csv', `user_id,topic,time,kind\n${rows.join('')}bad,,,\n`), tempFolder()];
  const trained = await audience('train', log, '--period', '5m', '--out', model, '--set', 'epochs=2');
  expect(trained.lines).toMatchObject([
    { variant: 'best', viewers: 40, periods: 18, skipped: 1, settings: { epochs: 2 } },
  ]);
  expect(trained.stderr).toContain(`line ${rows.length + 2}`);

  const { lines } = await audience(
    'recommend',
    log,
    '--model',
    model,
    '--size',
    '3',
    '--value',
    'VAR=1000',
    '--value',
    'Goals=0',
  );
  expect(lines.map(({ user }) => user)).toEqual(SIMULATED_VIEWERS.slice(0, 40));
  expect(lines.every(({ topics }) => topics.length === 3 && topics[0] === 'VAR' && !topics.includes('Goals'))).toBe(
    true,
  );
});

it('trains on a log of posts with no impressions, and learns each viewer’s subject', async () => {
  const rows = Array.from(
    { length: 30 * 30 },
    (_, n) => `v${n % 30},${n % 3}-${Math.floor(n / 30)},${atMinute(Math.floor(n / 30))}\n`,
  );
  const [log, model] = [tempFile('log.csv', `user_id,post_id,engaged_at\n${rows.join('')}`), tempFolder()];
  const postsFile = tempFile('posts.jsonl', jsonLines(posts));
  expect(await audience('train', log, '--out', model)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/log.csv.*--posts/),
  });
  expect((await audience('train', log, '--posts', postsFile, '--period', '1m', '--out', model)).lines).toMatchObject([
    { periods: 14, topics: 3 },
  ]);
  const { lines } = await audience('recommend', log, '--model', model, '--size', '1');
  expect(new Set(lines.map(({ topics }, viewer) => `${viewer % 3} ${topics}`)).size).toBe(3);
  expect(new Set(lines.map(({ topics }) => topics[0])).size).toBe(3);

  const more = tempFile('more.jsonl', jsonLines([...posts, { id: 'new', text: 'referee whistle penalty' }]));
  const later = tempFile('later.csv', `user_id,post_id,engaged_at\nann,new,${atMinute(31)}\n`);
  expect((await audience('recommend', later, '--model', model, '--size', '1', '--posts', more)).lines).toMatchObject([
    { topics: lines[1].topics },
  ]);
});

it.each([
  [['train', 'missing.csv', '--out', 'unused'], /missing.csv: no such file/],
  [['train', 'missing.csv', '--out', 'unused', '--period', '12'], /such as 90s/],
  [['recommend', 'missing.csv', '--model', 'nowhere'], /--model: .* is missing/],
])('refuses %j in one line', async (args, cause) => {
  const { status, stderr } = await audience(...args);
  expect([status, stderr.trim().split('\n')]).toEqual([2, [expect.stringMatching(cause)]]);
});
