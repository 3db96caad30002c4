import * as fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { previewTable } from '../../../src/main/posts/preview-table.ts';
import { countIn } from '../../../src/main/posts/tables/cells.ts';
import { TablePreview } from '../../../src/shared/table-mapping.ts';
import { tempFile } from '../../support/files.ts';
import { read, xId } from './read.ts';

const AT = '2021-11-27T13:43:20.000Z';
const ID = xId(AT);
const times = async (csv, mapping) => (await read(csv, { mapping })).posts.map(({ createdAt }) => createdAt);

function workbook(...sheets) {
  const cell = (value, column, row) => {
    const place = `r="${value.place ?? String.fromCharCode(65 + column) + (row + 1)}"`;
    if (typeof value === 'string') return `<c ${place} t="inlineStr"><is><t>${value}</t></is></c>`;
    return `<c ${place}${value.day ? ' s="1"' : ''}><v>${value.day ?? value.number}</v></c>`;
  };
  const rowsOf = (rows) =>
    rows
      .map(
        (cells, row) => `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join('')}</row>`,
      )
      .join('');
  const each = (entry) => sheets.map((_, index) => entry(index + 1)).join('');
  const kinds = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const files = {
    'xl/workbook.xml': `<workbook xmlns:r="${kinds}"><sheets>${each((n) => `<sheet name="S${n}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((n) => `<Relationship Id="r${n}" Type="${kinds}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}<Relationship Id="s" Type="${kinds}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      sheets.map((rows, index) => [
        `xl/worksheets/sheet${index + 1}.xml`,
        `<worksheet><sheetData>${rowsOf(rows)}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])));
}

const SAME_POST = {
  twint: `id,conversation_id,created_at,date,time,timezone,user_id,username,name,tweet,likes_count,retweet,reply_to\n${ID},1,2021-11-27 19:13:20 IST,2021-11-27,19:13:20,+0530,7,ana,Ana,Saka &amp; co go on,1200,False,[]`,
  'twarc-csv': `id,referenced_tweets.retweeted.id,author_id,created_at,text,public_metrics.like_count,author.created_at,author.username,author.public_metrics.like_count\n${ID},,7,${AT},Saka &amp; co go on,1200,2010-01-01T00:00:00.000Z,ana,5`,
  twitteR: `"text","favorited","favoriteCount","replyToSN","created","id","screenName","retweeted"\n"Saka &amp; co go on",FALSE,1200,"bo",2021-11-27 13:43:20,"${ID}","ana",FALSE`,
  'older X analytics': `"Tweet id","Tweet permalink","Tweet text","time","likes"\n"${ID}","https://twitter.com/ana/status/${ID}","Saka &amp; co go on","2021-11-27 13:43:20 +0000","1200.0"`,
  GetOldTweets3: `date,username,to,replies,retweets,favorites,text,id\n2021-11-27 13:43:20+00:00,ana,bo,0,0,1200,"Saka & co go on",${ID}`,
  'a tweepy script': `id,created_at,screen_name,favourites_count,favorite_count,text\n${ID},2021-11-27 13:43:20,ana,9,1200,b'Saka \\x26 co go on'`,
  'pandas, with both dates alike in name': `,created_at,id,text,screen_name,likes,created_at\n0,2012-03-04 10:00:00,${ID},Saka & co go on,ana,1200,2021-11-27 13:43:20`,
  'unfamiliar names': `Report\n\nRef\tMember since\tWho\tWhat they said\tSeen\tHearts received\n${ID}\t3 May 2012\t@ana\tSaka & co go on\t27 Nov 2021 1:43:20 PM\t1.2K`,
  'a spreadsheet': `sep=;\r\nSTATUS ID;AUTHOR;DATE;TIME;MESSAGE;LIKES\r\n;;;;;\r\n="${ID}";ana;27.11.2021;14:43:20;"<p>Saka &amp; co go on</p>";1.200\r\n`,
};

describe('a table', () => {
  it.each(Object.entries(SAME_POST))('from %s gives the same post', async (_, csv) => {
    expect(await read(csv)).toMatchObject({
      posts: [{ id: ID, text: 'Saka & co go on', createdAt: AT, network: 'x', likes: 1200, author: { handle: 'ana' } }],
      skips: [],
    });
  });

  it('gives the same texts under any separator, line end, title and byte-order mark', async () => {
    const text = fc
      .array(fc.constantFrom('a', ' b ', '"', ',', ';', '\t', '|', '\n', 'é⚽'), { maxLength: 12 })
      .map((parts) => `x${parts.join('')}x`);
    const forms = [
      [',', ';', '\t', '|'],
      ['\n', '\r\n', '\r'],
      ['', 'Posts, November\n\n'],
      ['', '\uFEFF'],
    ].map((options) => fc.constantFrom(...options));
    await fc.assert(
      fc.asyncProperty(
        fc.array(text, { minLength: 1 }),
        ...forms,
        fc.boolean(),
        async (texts, separator, end, title, mark, isLast) => {
          const rows = [['Likes', 'Text'], ...texts.map((text) => ['3', `"${text.replaceAll('"', '""')}"`])];
          const csv =
            mark + title + rows.map((cells) => (isLast ? cells : cells.toReversed()).join(separator)).join('\n');
          expect(await read(csv.replaceAll('\n', end))).toMatchObject({ texts, skips: [] });
        },
      ),
    );
  });

  it('keeps rows that span lines whole across a long file, and counts their lines', async () => {
    const texts = Array.from({ length: 6000 }, (_, index) => `Line "one" of ${index}\nand, then, two`);
    const csv = `text,likes\r\n${texts.map((text) => `"${text.replaceAll('"', '""')}",1\r\n`).join('')}a,1,2`;
    expect(await read(csv)).toMatchObject({ texts, skips: ['FILE, line 12002: the row has 3 cells and the header 2'] });
  });

  it('loses one line to a quote that is never closed', async () => {
    expect(await read('id,text,likes\n1,"open,1\n2,"fine, too",2\n3,"Wow" he said,3\n4,last,4')).toMatchObject({
      texts: ['fine, too', '"Wow" he said', 'last'],
      skips: ['FILE, line 2: a quotation mark is never closed'],
    });
  });

  it('keeps the quotes that GetOldTweets does not double', async () => {
    const row = `ana;2021-11-27 13:43;0;0;"He said "no"; then "yes"";;;;"${ID}";https://twitter.com/ana/status/${ID}`;
    const { texts } = await read(
      `username;date;retweets;favorites;text;geo;mentions;hashtags;id;permalink\n${row}\n${row}`,
    );
    expect(texts).toEqual(Array(2).fill('He said "no"; then "yes"'));
  });

  it('with no header is read by its cells, with a warning', async () => {
    const { posts, warnings } = await read(
      `${ID},${AT},What a hit that was\n${xId(AT, 2)},${AT},Saka has done it again`,
    );
    expect(posts).toMatchObject([{ id: ID, createdAt: AT, text: 'What a hit that was' }, {}]);
    expect(warnings).toEqual([expect.stringContaining('"Column 3" as "Text"')]);
  });

  it('has no ids if different posts share them', async () => {
    const { posts, warnings } = await read('id,text\n7,one\n7,two\n7,three\n8,four');
    expect(new Set(posts.map(({ id }) => id)).size).toBe(4);
    expect(warnings).toEqual([expect.stringContaining('share')]);
  });

  it('finds media in whichever column has it', async () => {
    const { posts } = await read(
      `text,photos,thumbnail\na,"['https://pbs.twimg.com/media/a.jpg']",\nb,[],https://pbs.twimg.com/ext_tw_video_thumb/b.jpg\nc,[],`,
    );
    expect(posts.map(({ media }) => media.map(({ kind }) => kind))).toEqual([['photo'], ['video'], []]);
  });

  it('never takes the account’s likes for the post’s', async () => {
    expect((await read('text,favourites_count,friends_count,favorited\nGoal,9000,5,0')).posts[0].likes).toBeUndefined();
    expect((await read('content,favourites_count,reblogs_count\nGoal,9,5')).posts[0].likes).toBe(9);
  });

  it('never takes the account’s date for the post’s', async () => {
    const [post] = (await read('text,user_created,Signed up\nGoal,2012-01-20,2012-01-20')).posts;
    expect([post.createdAt, post.author.createdAt]).toEqual([undefined, '2012-01-20T00:00:00.000Z']);
  });

  it.each(['1.46459E+18', '1,46459E+18', '1.4645908123456789e+18', '1464590812345670000'])(
    'never trusts the id %s',
    async (id) => {
      const { posts, warnings } = await read(`id;text\n${id};one\n${id};two`);
      expect(new Set(posts.map(({ id }) => id)).size).toBe(2);
      expect(warnings).toEqual([expect.stringContaining('rounded')]);
      expect((await read(`id;text;url\n${id};one;https://x.com/ana/status/${ID}`)).posts[0].id).toBe(ID);
    },
  );

  it('reads a count however its thousands are marked', async () => {
    const locales = fc.constantFrom('en', 'de', 'fr', 'de-CH', 'en-IN');
    await fc.assert(fc.property(fc.nat(), locales, (count, locale) => countIn(count.toLocaleString(locale)) === count));
    expect(['12.0', '3,5K', '2M', '1.5', '-1', 'many'].map(countIn)).toEqual([
      12,
      3500,
      2e6,
      undefined,
      undefined,
      undefined,
    ]);
  });
});

describe('a table’s time with no zone', () => {
  it('comes from the id, else from the chosen zone, else is UTC with a warning', async () => {
    expect(await read(`id,text,date\n${ID},a,2021-11-27 08:43`)).toMatchObject({
      posts: [{ createdAt: AT }],
      warnings: [],
    });
    const csv = 'id,text,date\n1,a,2021-07-01 12:00\n2,b,2021-12-01 12:00';
    expect(await times(csv, { timeZone: 'Europe/London' })).toEqual([
      '2021-07-01T11:00:00.000Z',
      '2021-12-01T12:00:00.000Z',
    ]);
    expect((await times(csv, { timeZone: '+05:30' }))[0]).toBe('2021-07-01T06:30:00.000Z');
    expect(await read(csv)).toMatchObject({
      posts: [{ createdAt: '2021-07-01T12:00:00.000Z' }, {}],
      warnings: [expect.stringContaining('UTC')],
    });
    await expect(times(csv, { timeZone: 'Mars/Base' })).rejects.toThrow('not a time zone');
  });

  it('is not taken from a long id that tells another time', async () => {
    expect(await times(`id,text,date\n${ID},a,2019-05-20 10:00`)).toEqual(['2019-05-20T10:00:00.000Z']);
  });

  it('is refused if day and month could be either way, unless the file or the user says which', async () => {
    const csv = `text,date\n${'a,01/02/2024\n'.repeat(300)}`;
    await expect(read(csv)).rejects.toThrow(/line 2: the date "01\/02\/2024" is ambiguous/);
    expect((await times(`${csv}b,13/02/2024`))[0]).toBe('2024-02-01T00:00:00.000Z');
    expect((await times(`${csv}b,02/13/2024`))[0]).toBe('2024-01-02T00:00:00.000Z');
    await expect(read(`${csv}b,13/02/2024\nc,02/13/2024`)).rejects.toThrow('ambiguous');
    expect((await times(csv, { dateOrder: 'month-first' }))[0]).toBe('2024-01-02T00:00:00.000Z');
    expect(await times(`id,text,date\n${xId('2024-02-01T10:00:00Z')},a,01/02/2024`)).toEqual([
      '2024-02-01T10:00:00.000Z',
    ]);
  });
});

describe('a workbook', () => {
  it('gives the posts of each sheet that has some, with dates and exact ids', async () => {
    const posts = [
      ['Export'],
      ['ID', 'Text', 'Date', 'Likes'],
      [{ number: ID }, 'Goal', { day: 44527.5 }, { number: 7 }],
      [{ number: '1.46459081234567E+18' }, 'Again', { day: 44000.75 }, { number: 0 }],
    ];
    expect((await read(workbook([['Notes'], ['None']], posts))).posts).toMatchObject([
      { id: ID, text: 'Goal', createdAt: AT, likes: 7 },
      { id: expect.stringMatching(/^h/), createdAt: '2020-06-18T18:00:00.000Z', likes: 0 },
    ]);
  });

  it('is refused if one far-off cell would make it huge', async () => {
    await expect(read(workbook([['Text'], [{ place: 'XFD1048576', number: 1 }]]))).rejects.toThrow('20,000,000 cells');
  });
});

describe('a preview', () => {
  const path = () => tempFile('a.csv', 'Text,Note,Date,Likes\nGoal,Other,01/02/2024 12:00,4');

  it('shows the guesses and the problem', async () => {
    expect(TablePreview.parse(await previewTable(path()))).toMatchObject({
      columns: ['Text', 'Note', 'Date', 'Likes'],
      mapping: { columns: { text: 'Text', createdAt: 'Date', likes: 'Likes' } },
      rows: [['Goal', 'Other', '01/02/2024 12:00', '4']],
      problem: expect.stringContaining('ambiguous'),
    });
  });

  it('follows the user’s corrections, as the import then does', async () => {
    const chosen = { columns: { text: 'Note', likes: null }, dateOrder: 'day-first', timeZone: 'Europe/Paris' };
    const { posts, mapping } = await previewTable(path(), chosen);
    expect(posts).toEqual([{ id: expect.any(String), text: 'Other', createdAt: '2024-02-01T11:00:00.000Z' }]);
    expect((await read('Text,Note,Date,Likes\nGoal,Other,01/02/2024 12:00,4', { mapping })).posts).toEqual(posts);
  });

  it('is not offered for JSON', async () =>
    expect(await previewTable(tempFile('a.csv', '{"text":"a"}'))).toBeUndefined());
});
