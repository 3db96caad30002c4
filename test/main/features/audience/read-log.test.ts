import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { InputError } from '../../../../src/main/base/errors.ts';
import { readLog } from '../../../../src/main/features/audience/log/read-log.ts';
import { jsonLines, tempFile } from '../../../support/files.ts';

const [SHOWN, LIKED] = ['2025-01-13T12:00:00Z', '2025-01-13T12:01:00Z'];
const CSV = `user_id,topic,shown_at,engaged_at,kind\nann,3,${SHOWN},${LIKED},like\nbo,4,${SHOWN},,\n`;
const EVENTS = [
  { viewer: 'ann', topic: '3', atMs: Date.parse(SHOWN), kind: 'shown' },
  { viewer: 'ann', topic: '3', atMs: Date.parse(LIKED), kind: 'like' },
  { viewer: 'bo', topic: '4', atMs: Date.parse(SHOWN), kind: 'shown' },
];

async function read(content) {
  const skips = [];
  const batches = await Array.fromAsync(
    readLog(tempFile('log', content), { onSkip: (message) => skips.push(message) }),
  );
  return { events: batches.flat(), skips };
}

it.each([
  ['plain CSV', CSV],
  ['gzip', gzipSync(CSV)],
  ['UTF-16 with tabs', Buffer.from(`\ufeff${CSV.replaceAll(',', '\t')}`, 'utf16le')],
  [
    'a spreadsheet’s export',
    'Viewers;;;;\r\n\r\nUser ID;Topic;Shown at;Engaged at;Kind\r\n ann ;3,0;13/01/2025 12:00;13/01/2025 12:01;Like\r\nbo;4;13/01/2025 12:00;NA;\r\n',
  ],
  ['joined files', CSV.replace('\nbo', `\n${CSV.split('\n')[0]}\nbo`)],
  [
    'a row for each event',
    `viewer,topic,timestamp,event\nann,3,${SHOWN},impression\nann,3,${LIKED},favorite\nbo,4,${SHOWN},view\n`,
  ],
  [
    'JSON Lines',
    jsonLines([
      { userId: 'ann', topic: 3, shownAt: SHOWN, engagedAt: Date.parse(LIKED), kind: 'like' },
      { userId: 'bo', topic: 4, shownAt: SHOWN, engagedAt: null },
    ]),
  ],
])('reads %s', async (_name, content) => {
  expect(await read(content)).toEqual({ events: EVENTS, skips: [] });
});

it('reads a yes or no in place of a time of engagement', async () => {
  const { events } = await read(`user,topic,time,engaged\nann,3,${SHOWN},TRUE\nbo,3,${SHOWN},0\n`);
  expect(events.map(({ viewer, kind }) => `${viewer} ${kind}`)).toEqual(['ann shown', 'ann engaged', 'bo shown']);
});

it('keeps every digit of a post’s id', async () => {
  const { events } = await read(`{"user_id":"ann","post_id":691809004356501505,"engaged_at":"${LIKED}"}\n`);
  expect(events).toMatchObject([{ post: '691809004356501505', kind: 'engaged' }]);
});

it.each([
  [`,3,${SHOWN},,`, 'it names no viewer'],
  [`cy,,${SHOWN},,`, 'neither a topic nor a post'],
  ['cy,3,soon,,', 'is not a time'],
  ['cy,3,,,', 'it has no time'],
  [`cy,3,${LIKED},${SHOWN},`, 'before it was shown'],
  [`cy,3,${SHOWN},${LIKED},poke`, 'is not one of'],
  [`1.23457E+17,3,${SHOWN},,`, 'rounded'],
  [`cy,3,${SHOWN},,,extra`, '6 cells'],
])('skips and reports the row %s', async (row, cause) => {
  expect(await read(`${CSV}${row}\n`)).toEqual({
    events: EVENTS,
    skips: [expect.stringMatching(`log, line 4: .*${cause}`)],
  });
});

it.each([
  ['', /empty/],
  ['id,text\n1,hello\n', /needs a header with user_id/],
  ['user_id,topic,shown_at\n', /no rows/],
  ['user_id,topic,shown_at\nann,3,06/01/2025 12:00\n', /the day or the month first/],
])('refuses %j in one line', async (content, cause) => {
  await expect(read(content)).rejects.toSatisfy((error) => error instanceof InputError && cause.test(error.message));
});
