import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { touchline } from '../../../support/cli.ts';
import { MATCH, atMinute, post } from '../../../support/core.ts';
import { dataPath, hasData, jsonLines, tempFile, tempFolder } from '../../../support/files.ts';
import { airablePosts, heldPosts } from '../../../support/posts.ts';

const fileOf = (posts) => tempFile('posts.jsonl', jsonLines(posts));
const everyPost = () => [...Object.values(heldPosts()), ...airablePosts()];
const matchFile = () => tempFile('match.json', JSON.stringify(MATCH));
const rank = (posts, ...options) => touchline(['rank', fileOf(posts), '--match', matchFile(), '--json', ...options]);

describe('read', () => {
  test('keeps duplicates, warns of a damaged record and still succeeds', async () => {
    const file = tempFile(
      'posts.jsonl',
      `${jsonLines([post(1, 'One'), post(1, 'One')])}{"text": \n${jsonLines([post(2, 'Two')])}`,
    );
    const { status, lines, stderr } = await touchline(['read', file, '--json']);
    expect([status, lines.map(({ id }) => id)]).toEqual([0, ['1', '1', '2']]);
    expect(stderr).toMatch(/skipped .*line 3/);
  });

  test('a file with no posts gets one line that names it, and status 2', async () => {
    const file = tempFile('empty.jsonl', '{"user": 1}\n{"user": 2}\n');
    const { status, stdout, stderr } = await touchline(['read', file]);
    expect([status, stdout, stderr.trim().split('\n').length]).toEqual([2, '', 1]);
    expect(stderr).toContain('empty.jsonl');
  });

  test('a post cannot send escape codes to the terminal', async () => {
    const { stdout } = await touchline(['read', fileOf([post(1, 'Goal\u001b[2J\u0007')])]);
    expect(stdout).toContain('Goal');
    expect(stdout.trimEnd()).not.toMatch(/\p{Cc}/u);
  });

  test('paths are the user’s own when npm runs it', async () => {
    const { lines } = await touchline(['read', 'posts.jsonl', '--json'], {
      INIT_CWD: dirname(fileOf([post(1, 'One')])),
    });
    expect(lines).toHaveLength(1);
  });
});

describe('score', () => {
  test('gives every post in order, on the full lane, with its reasons, and stores nothing', async () => {
    const home = join(tempFolder(), 'home');
    const { lines } = await touchline(['score', fileOf(everyPost()), '--match', matchFile(), '--json'], {
      TOUCHLINE_HOME: home,
    });
    expect(lines.map(({ id }) => id)).toEqual(everyPost().map(({ id }) => id));
    Object.keys(heldPosts()).forEach((reason, index) => expect(lines[index].held).toContain(reason));
    expect(lines.slice(7).flatMap(({ held }) => held)).toEqual([]);
    for (const { lane, attention, engagement, predictedLikes } of lines) {
      expect(lane).toBe('full');
      expect(attention.text + attention.categorical + attention.numerical).toBeCloseTo(1, 5);
      expect(predictedLikes).toBe(Math.max(0, Math.round(10 ** engagement - 1)));
    }
    expect(new Set(lines.map(({ attention }) => attention.text)).size).toBe(lines.length);
    expect(existsSync(home)).toBe(false);
  });

  test('a score depends neither on a post’s neighbours nor on its own likes', async () => {
    const scoreOf = async (posts) =>
      (await touchline(['score', fileOf(posts), '--json'])).lines.find(({ id }) => id === '100');
    const { likes, ...alone } = await scoreOf([{ ...airablePosts()[0], likes: 90_000 }]);
    expect(likes).toBe(90_000);
    expect(await scoreOf(everyPost().toReversed())).toEqual(alone);
  });

  test('an author’s earlier likes raise the prediction, and later ones do not', async () => {
    const [target] = airablePosts();
    const historyAt = (minute) =>
      [1, 2, 3, 4].map((n) => ({ ...target, id: `h${n}`, likes: 5000, createdAt: atMinute(minute + n) }));
    const engagementWith = async (...options) =>
      (await touchline(['score', fileOf([target]), '--json', ...options])).lines[0].engagement;
    const plain = await engagementWith();
    expect(await engagementWith('--history', fileOf(historyAt(-9000)))).toBeGreaterThan(plain + 0.3);
    expect(await engagementWith('--history', fileOf(historyAt(9000)))).toBe(plain);
  });

  test('two posts that share a row number are each judged', async () => {
    const file = fileOf([airablePosts()[0], { ...heldPosts().irrelevant, id: '100' }]);
    const { lines } = await touchline(['score', file, '--match', matchFile(), '--json']);
    expect(lines.map(({ held }) => held)).toEqual([[], ['irrelevant']]);
  });

  test('without the encoder the fast lane serves, and says so', async () => {
    const { status, lines, stderr } = await touchline(['score', fileOf(airablePosts()), '--json'], {
      TOUCHLINE_ENCODER: tempFolder(),
    });
    expect([status, new Set(lines.map(({ lane }) => lane))]).toEqual([0, new Set(['fast'])]);
    expect(stderr).toContain('fast lane');
  });
});

describe('rank', () => {
  test('prints only posts that are not held, and with --by likes orders them by engagement', async () => {
    const { lines } = await rank(everyPost(), '--top', '20', '--by', 'likes');
    expect(lines.map(({ id }) => id).toSorted()).toEqual(airablePosts().map(({ id }) => id));
    expect(lines.map(({ rank }) => rank)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect(lines).toEqual(lines.toSorted((a, b) => b.engagement - a.engagement));
  });

  test('no toxicity threshold releases swearing', async () => {
    const { lines } = await rank(everyPost(), '--top', '20', '--toxicity', '1');
    expect(lines.map(({ id }) => id)).not.toContain(heldPosts().swearing.id);
  });

  test('folds near-duplicates, and takes two posts an author', async () => {
    const [original, ...rest] = airablePosts();
    const copies = [1, 2, 3].map((n) => post(`c${n}`, `${original.text} #tag${n}`));
    const { lines } = await rank([
      original,
      ...copies,
      ...rest.map((each) => ({ ...each, author: { handle: 'one' } })),
    ]);
    expect(lines.map(({ similar }) => similar).toSorted()).toEqual([0, 0, 3]);
  });

  test('keeps to a span and to the moods asked for', async () => {
    const firstHalf = await rank(airablePosts(), '--from', 'kick-off', '--to', 'half-time');
    expect(firstHalf.lines.map(({ id }) => id).toSorted()).toEqual(['100', '101', '102', '103']);
    const late = await rank(airablePosts(), '--from', '2021-11-27 14:50+01:00');
    expect(late.lines.map(({ id }) => id)).toEqual(['107']);
    const glad = await rank(airablePosts(), '--sentiment', 'Positive');
    expect(Math.min(...glad.lines.map(({ sentiment }) => sentiment))).toBeGreaterThan(0.2);
    expect(glad.lines.length).toBeGreaterThan(0);
  });

  test.each([
    [['--top', '0'], '--top'],
    [['--top', 'many'], '--top'],
    [['--toxicity', '2'], '--toxicity'],
    [['--sentiment', 'happy'], '--sentiment'],
    [['--from', 'teatime'], 'teatime'],
    [['--from', 'full-time', '--to', 'kick-off'], 'later'],
    [['--moment', 'goal-9'], 'goal-9'],
    [['--colour'], '--colour'],
  ])('%j is bad usage', async (options, named) => {
    const { status, stdout, stderr } = await rank(airablePosts(), ...options);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(named);
  });
});

describe.skipIf(!hasData)('on a real match', () => {
  const on =
    (name) =>
    async (command, ...options) => {
      const match = dataPath('matches', name);
      return (await touchline([command, `${match}.jsonl.gz`, '--match', `${match}.json`, '--json', ...options])).lines;
    };

  test('the two lanes find nearly the top of an exhaustive run', async () => {
    // In the older matches the lanes share nearly all of the score, so they could hardly disagree.
    const run = on('2020-10-04-manchester-united-v-tottenham-hotspur');
    const exhaustive = new Set((await run('rank', '--top', '20', '--exhaustive')).map(({ id }) => id));
    const top = await run('rank', '--top', '20');
    expect(top.filter(({ id, lane }) => exhaustive.has(id) && lane === 'full').length).toBeGreaterThanOrEqual(18);
  });

  test('a moment that `moments` lists has a queue of the posts after it', async () => {
    const run = on('2017-09-23-west-ham-united-v-tottenham-hotspur');
    const goals = (await run('moments')).filter(({ kind }) => kind === 'goal');
    expect(goals.map(({ team }) => team.split(' ')[0])).toEqual([
      'Tottenham',
      'Tottenham',
      'Tottenham',
      'West',
      'West',
    ]);
    const top = await run('rank', '--moment', goals[2].id, '--top', '5');
    const minutesAfter = top.map(({ createdAt }) => (Date.parse(createdAt) - Date.parse(goals[2].at)) / 60_000);
    expect(minutesAfter.filter((minutes) => minutes > -2 && minutes < 15)).toHaveLength(5);
  });
});
