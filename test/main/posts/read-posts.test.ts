import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../src/main/base/errors.ts';
import { splitJson } from '../../../src/main/posts/json/split-json.ts';
import { readPosts } from '../../../src/main/posts/read-posts.ts';
import { dataPath, hasData, jsonLines, tempFile, tempFolder } from '../../support/files.ts';
import { read, readPath } from './read.ts';

const records = (count) =>
  Array.from({ length: count }, (_, index) => ({ id: `${index}`, text: `Goal ⚽ }{ "${index}"` }));
const three = records(3);
const zip = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

const FORMS = {
  lines: jsonLines(three),
  'lines with a byte-order mark and CRLF': `\uFEFF${jsonLines(three).replaceAll('\n', '\r\n\r\n')}`,
  'lines ended by CR': jsonLines(three).replaceAll('\n', '\r'),
  'UTF-16': Buffer.from(`\uFEFF${jsonLines(three)}`, 'utf16le'),
  gzip: gzipSync(jsonLines(three)),
  'joined gzips': Buffer.concat(three.map((record) => gzipSync(jsonLines([record])))),
  'a commented array': `// exported today\n${JSON.stringify(three, null, 1)}`,
  'an array': JSON.stringify(three),
  'a pretty page': JSON.stringify({ posts: three }, null, 2),
  'joined documents': three.map((record) => JSON.stringify(record, null, 1)).join(''),
  'joined files': jsonLines([three[0]]) + JSON.stringify(three[1]) + jsonLines([three[2]]),
  'a script': `window.YTD.tweet.part0 = ${JSON.stringify(three.map((tweet) => ({ tweet })))}`,
};

describe('a JSON file', () => {
  it.each(Object.entries(FORMS))('is read as %s', async (_, content) => {
    expect(await read(content)).toMatchObject({ posts: three, skips: [], warnings: [] });
  });

  it('loses only its damaged line, wherever that is cut', async () => {
    const lines = records(4).map((record) => JSON.stringify({ ...record, tags: [{ a: 1 }] }));
    await fc.assert(
      fc.asyncProperty(fc.nat(3), fc.integer({ min: 1, max: lines[0].length - 1 }), async (index, length) => {
        const { posts, skips } = await read(lines.with(index, lines[index].slice(0, length)).join('\n'));
        expect(posts).toEqual(records(4).toSpliced(index, 1));
        expect(skips).toEqual([`FILE, line ${index + 1}: not valid JSON`]);
      }),
    );
  });

  it.each([
    ['quote', '"id": "1"', '"id": "1'],
    ['comma', '"id": "1",', '"id": "1"'],
    ['brace', '\\"1\\""\n }', '\\"1\\""\n '],
  ])('loses only the element of an array that lacks a %s', async (_, from, to) => {
    const { posts, skips } = await read(JSON.stringify(three, null, 1).replace(from, to));
    expect(posts).toEqual([three[0], three[2]]);
    expect(skips).toEqual(['FILE, line 6: not valid JSON']);
  });

  it('keeps the rest of a page that has a bad post or is cut off', async () => {
    expect(await read(JSON.stringify({ data: [three[0], { id: '9' }] }))).toMatchObject({
      posts: [three[0]],
      skips: ['FILE, line 1: no "text" field'],
    });
    expect((await read(JSON.stringify({ data: three }).slice(0, -9))).posts).toEqual(three.slice(0, 2));
  });

  it('reads Python’s NaN as absent', async () => {
    expect((await read('{"text": "a \\": NaN", "likes": NaN}')).posts).toEqual([
      { id: expect.any(String), text: 'a ": NaN' },
    ]);
  });

  it('joins the authors of a page that is too long to parse whole', async () => {
    const data = records(200).map((record) => ({ ...record, author_id: '7', source: 'x'.repeat(90_000) }));
    const { posts } = await read(
      JSON.stringify({ data, includes: { users: [{ id: '7', username: 'ana' }], tweets: three } }),
    );
    expect(posts.map(({ author }) => author.handle)).toEqual(Array(200).fill('ana'));
  }, 60_000);

  it('skips a record past the limit and goes on', async () => {
    const { posts, skips } = await read(jsonLines([three[0], { text: 'x'.repeat(17e6) }, three[2]]));
    expect(posts).toEqual([three[0], three[2]]);
    expect(skips).toEqual(['FILE, line 2: the record is past the limit of 16,000,000 characters']);
  }, 60_000);

  it('is split into the same objects however it is spaced and chunked', async () => {
    const objects = fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 })));
    await fc.assert(
      fc.asyncProperty(objects, fc.nat(2), fc.integer({ min: 1, max: 30 }), async (values, indent, size) => {
        const chunks = JSON.stringify(values, null, indent).match(new RegExp(`.{1,${size}}`, 'gs'));
        const pieces = (await Array.fromAsync(splitJson(chunks))).flat();
        expect(pieces.map(({ json }) => JSON.stringify(JSON.parse(json)))).toEqual(
          values.map((value) => JSON.stringify(value)),
        );
      }),
    );
  });
});

describe('reading', () => {
  it('comes in batches with rising progress, and can be cancelled', async () => {
    const path = tempFile('posts.jsonl', jsonLines(records(5200)));
    const shares = [];
    const batches = await Array.fromAsync(readPosts(path, { onProgress: (share) => shares.push(share) }));
    expect(batches.map(({ length }) => length)).toEqual([...Array(10).fill(500), 200]);
    expect(shares).toEqual(shares.toSorted());
    expect([shares[0] < 1, shares.at(-1)]).toEqual([true, 1]);

    const controller = new AbortController();
    const reader = readPosts(path, { signal: controller.signal });
    await reader.next();
    controller.abort();
    await expect(reader.next()).rejects.toThrow(/abort/i);
  });

  it('keeps what came before the cut in a gzip, and no half row', async () => {
    for (const text of [
      jsonLines(records(3000)),
      `id,text\n${records(3000)
        .map(({ id }) => `${id},Goal number ${id}.\n`)
        .join('')}`,
    ]) {
      const packed = gzipSync(text);
      const { posts, warnings } = await read(packed.subarray(0, packed.length >> 1));
      expect(posts.length).toBeGreaterThan(1000);
      expect(posts).toEqual((await read(text)).posts.slice(0, posts.length));
      expect(warnings).toEqual([expect.stringContaining('cut off')]);
    }
  });

  it('refuses a decompression bomb', async () => {
    const blank = gzipSync(Buffer.alloc(30e6, ' '.repeat(999_999) + '\n'));
    await expect(read(Buffer.concat([gzipSync(jsonLines(three)), ...Array(10).fill(blank)]))).rejects.toThrow(
      '500 times the packed size',
    );
  }, 60_000);

  it.each([
    ['', ': the file is empty'],
    ['[]', ': there are no posts in it'],
    ['{"id":1}\n{"id":2}\n', ', line 1: no "text" field'],
    ['Dear diary\nToday it rained a lot.\n', ', line 1: neither JSON nor a table'],
    ['<!doctype html><p>Sign in</p>', ': this is a web page'],
    ['window.YTD.direct_messages.part0 = [{"text":"private"}]', ': this is the "direct_messages" part'],
    [Buffer.from('1f8b0800ffffffffffffffffffff', 'hex'), ': the gzip data is damaged'],
    [zip({ 'a.json': '[]' }).subarray(0, 40), ': the zip is damaged'],
  ])('%# gives one line, and nothing else, for a file with no post', async (content, message) => {
    const said = [];
    const error = await read(content, { onSkip: (line) => said.push(line) }).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(`export.dat${message}`);
    expect(said).toEqual([]);
  });

  it('names a missing file', () => expect(readPath('/no/such.json')).rejects.toThrow('/no/such.json: no such file'));

  it('gives posts or a one-line InputError for any bytes', async () => {
    const parts = fc.constantFrom(
      '{',
      '}',
      '[',
      ']',
      '"',
      'text',
      ':',
      ',',
      ';',
      '\n',
      '\r',
      '\\',
      'id',
      '1',
      'a b c',
      '\uFEFF',
      '{"text":"a"}',
    );
    await fc.assert(
      fc.asyncProperty(
        fc.oneof(
          fc.uint8Array(),
          fc.array(parts, { size: 'medium' }).map((list) => list.join('')),
        ),
        async (content) => {
          const outcome = await read(content).catch((error) => error);
          if (outcome.posts?.length > 0) return;
          expect(outcome).toBeInstanceOf(InputError);
          expect(outcome.message).toMatch(/^.*export\.dat.*$/);
        },
      ),
      { numRuns: 400 },
    );
  }, 60_000);
});

describe('a collection of files', () => {
  const script = (kind, entries) => `window.YTD.${kind}.part0 = ${JSON.stringify(entries, null, 2)}`;
  const tweet = (id_str, full_text) => ({
    tweet: { id_str, full_text, favorite_count: '4', created_at: `Sat Nov 27 13:4${id_str}:20 +0000 2021` },
  });

  it('that is an X archive gives its posts whole, with their account, and nothing private', async () => {
    const long = 'A long post that the archive cuts short and keeps elsewhere';
    const { posts } = await read(
      zip({
        'data/account.js': script('account', [
          { account: { accountId: '7', username: 'ana', email: 'ana@a.example' } },
        ]),
        'data/profile.js': script('profile', [{ profile: { description: { bio: 'Fan' } } }]),
        'data/tweets.js': script('tweets', [tweet('1', 'Short')]),
        'data/tweets-part1.js': script('tweets', [tweet('2', `${long.slice(0, 30)}…`)]),
        'data/note-tweet.js': script('note_tweet', [
          { noteTweet: { createdAt: '2021-11-27T13:42:20.000Z', core: { text: long } } },
        ]),
        'data/deleted-tweets.js': script('deleted_tweets', [tweet('3', 'Deleted')]),
        'data/direct-messages.js': script('direct_messages', [{ text: 'Private' }]),
      }),
    );
    expect(posts.map(({ text }) => text)).toEqual(['Short', long]);
    for (const post of posts) expect([post.likes, post.author]).toEqual([4, { id: '7', handle: 'ana', bio: 'Fan' }]);
  });

  it('in a folder is read in order, with a warning for each file that has no post', async () => {
    const folder = tempFolder();
    mkdirSync(join(folder, 'b'));
    writeFileSync(join(folder, 'a.jsonl'), '{"text":"first"}');
    writeFileSync(join(folder, 'b', 'more.zip'), zip({ 'rows.csv': 'text\nsecond', '__MACOSX/._rows.csv': 'x' }));
    writeFileSync(join(folder, 'match.json'), '{"home":"Arsenal"}');
    writeFileSync(join(folder, '.hidden'), '{"text":"hidden"}');
    expect(await readPath(folder)).toMatchObject({
      texts: ['first', 'second'],
      warnings: [expect.stringContaining('match.json')],
    });
    await expect(readPath(tempFolder())).rejects.toThrow('no posts');
  });
});

describe.skipIf(!hasData)('a real export', () => {
  it.each(
    Object.entries({
      'x-v1-stream.json': 25,
      'x-v1-array.json': 3,
      'x-v2-page.json': 10,
      'x-v2-stream-line.json': 1,
      'twarc-flat.jsonl': 100,
      'twarc-stream-cut-off.jsonl': 7,
      'twarc-edit-before.jsonl': 1,
      'twarc-edit-after.jsonl': 1,
      'snscrape.json': 100,
      'rtweet.csv.gz': 867,
      'tags.csv': 10,
      'tweets.js': 335,
      'x-analytics.csv': 1780,
      'apify.json': 10,
      'zeeschuimer.ndjson': 77,
      'jetstream.jsonl': 17,
      'bluesky-feed.json': 25,
      'mastodon.json': 20,
      'getoldtweets.csv': 504,
      'semicolons.csv': 3200,
    }),
  )('%s gives %i dated posts, which read back unchanged', async (name, count) => {
    const { posts, skips, warnings } = await readPath(dataPath('formats', name));
    expect(posts.filter(({ createdAt, network }) => createdAt && network)).toHaveLength(count);
    expect([...skips, ...warnings]).toHaveLength(name.includes('cut-off') ? 1 : 0);
    expect((await read(jsonLines(posts))).posts).toEqual(posts);
  });
});
