import { beforeEach, expect, test } from 'vitest';
import { post } from '../../../support/core.ts';
import { openDesk, stopClock } from '../../../support/desk.ts';

beforeEach(() => stopClock());

const WORDS = 'Arsenal were the better side against Newcastle';

test('accents stacked through invisible characters cannot be approved', async () => {
  const desk = await openDesk([post(1, WORDS + '\u0308\u0303\u200d'.repeat(6))]);
  await expect(desk.approve('1')).rejects.toThrow('stacked accents');
});

test('each field and line airs with its bidi controls sealed in', async () => {
  const author = { name: '\u2069\u202emaS\u2067', handle: 'sam' };
  const desk = await openDesk([post(1, `\u202e!seY\n${WORDS}`, { author })]);
  await desk.air('1');
  const sealed = {
    name: '\u2068\u202emaS\u2067\u2069\u2069',
    handle: '@sam',
    text: `\u2068\u202e!seY\u2069\n${WORDS}`,
  };
  expect((await desk.frame()).graphic.post).toMatchObject(sealed);
  expect(await desk.feed('on-air')).toHaveLength(1);
});
