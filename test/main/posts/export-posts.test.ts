import * as fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { exportLines } from '../../../src/main/posts/export-posts.ts';
import { csvLine, guardCell, unguardCell } from '../../../src/main/posts/safe-csv.ts';
import { read } from './read.ts';

const exported = async (rows, format) => (await Array.fromAsync(exportLines(rows, format))).join('');
const awkward = fc.constantFrom(
  '=',
  '+',
  '-',
  '@',
  "'",
  '"',
  ',',
  ';',
  '\n',
  '\r',
  '\t',
  ' ',
  '&amp;',
  '<br>',
  'NA',
  '⚽',
  '0',
  '1464590812345670000',
);
const text = fc.array(awkward, { maxLength: 5 }).map((parts) => parts.join(''));
const some = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const post = some(
  {
    id: text.filter(Boolean),
    text,
    network: fc.constantFrom('x', 'feed'),
    createdAt: fc.constant('2021-11-27T13:43:20.123Z'),
    author: some({ handle: text, bio: text, followers: fc.nat(), verified: fc.boolean() }, ['handle']),
    media: fc.array(some({ kind: fc.constant('photo'), alt: text }, ['kind']), { maxLength: 2 }),
    likes: fc.nat(),
    isRepost: fc.boolean(),
    quoted: some({ text }),
  },
  ['id', 'text', 'createdAt'],
);
const scores = {
  toxicity: 0.1,
  hate: 0,
  tier: 0,
  sentiment: -0.5,
  engagement: 2,
  lane: 'full',
  attention: { text: 0.5, categorical: 0.25, numerical: 0.25 },
};

describe('an export', () => {
  it.each(['csv', 'jsonl'])('as %s reads back to the same posts', async (format) => {
    await fc.assert(
      fc.asyncProperty(fc.array(post, { minLength: 1 }), fc.boolean(), async (posts, isScored) => {
        const rows = posts.map((post, index) =>
          isScored ? { post, scores, held: ['spam'], rank: index + 1 } : { post },
        );
        const { posts: again, skips, warnings } = await read(await exported(rows, format));
        expect([again, skips, warnings]).toEqual([posts, [], []]);
      }),
    );
  });

  it('has the scores, and an id and text that a spreadsheet leaves alone', async () => {
    const row = { post: { id: '1464590812345678901', text: '=1+1' }, scores, held: ['spam', 'toxic'], rank: 1 };
    expect(Papa.parse(await exported([row], 'csv'), { header: true }).data[0]).toMatchObject({
      rank: '1',
      id: "'1464590812345678901",
      text: "'=1+1",
      held: 'spam toxic',
      sentiment: '-0.5',
      predictedLikes: '99',
    });
  });
});

describe('a spreadsheet-safe cell', () => {
  it('never starts a formula, and gives its text back', async () => {
    await fc.assert(
      fc.property(text, (value) => {
        expect(Papa.parse(csvLine([value, 1]), { delimiter: ',', newline: '\r\n' }).data[0][0]).not.toMatch(
          /^\s*[=+\-@]/,
        );
        expect(unguardCell(guardCell(value))).toBe(value);
      }),
    );
  });
});
