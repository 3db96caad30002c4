import { globSync } from 'node:fs';
import { expect, test } from 'vitest';
import { guessKickoff } from '../../../../src/main/football/matches/guess-kickoff.ts';
import { readMatch } from '../../../../src/main/football/matches/resolve-match.ts';
import { readAllPosts } from '../../../../src/main/posts/read-posts.ts';
import { KICKOFF, atMinute, post } from '../../../support/core.ts';
import { dataPath, hasData } from '../../../support/files.ts';

const saying = (text, ...minutes) => minutes.map((minute) => post(minute, text, { createdAt: atMinute(minute) }));

test('the whistles that the crowd calls outweigh a busier evening', async () => {
  const evening = saying('What a win', ...Array.from({ length: 200 }, (_, n) => 120 + n / 2));
  const calls = [...saying('Half-time and goalless', 47, 48, 49), ...saying('FT: 2-0', 112, 113, 114)];
  expect(await guessKickoff([...calls, ...evening])).toBe(KICKOFF);
});

test('match minutes count back to the kick-off, across the break', async () => {
  expect(await guessKickoff([...saying("20' Corner", 20, 21, 21), ...saying('70th minute, a change', 88, 89)])).toBe(
    KICKOFF,
  );
});

test('a crowd that calls nothing gives the start of its busiest two hours, and no posts give no guess', async () => {
  expect(await guessKickoff(saying('Come on', 240, -300, 30, 0, 60, 114))).toBe(KICKOFF);
  expect(await guessKickoff([{ id: '1', text: 'Half-time' }])).toBeUndefined();
});

test.skipIf(!hasData)('every real match is guessed to within five minutes', async () => {
  const files = globSync(dataPath('matches/*.json'));
  expect(files).not.toEqual([]);
  for (const file of files) {
    const guess = await guessKickoff(await readAllPosts([`${file}l.gz`]));
    expect(Math.abs(Date.parse(guess) - Date.parse(readMatch(file).kickoff)), file).toBeLessThanOrEqual(300_000);
  }
});
