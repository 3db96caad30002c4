import { describe, expect, it } from 'vitest';
import { parseExactJson, postsFromRecord } from '../../../src/main/posts/records.ts';
import { postsIn } from '../../../src/main/posts/request-posts.ts';
import { read } from './read.ts';

const one = (record) => postsFromRecord(record)[0];
const sky = (view) => ({ uri: 'at://did:plc:a/app.bsky.feed.post/1', record: { text: 'Goal' }, ...view });
const toot = (status) => ({ id: '1', content: 'Goal', account: { acct: 'fan' }, ...status });
const tweet = (fields) => ({ id_str: '1', text: 'Goal', user: { screen_name: 'fan' }, ...fields });
const web = (user = {}) => ({ rest_id: '1', legacy: { full_text: 'Goal' }, core: { user_results: { result: user } } });

describe('a post is sensitive', () => {
  it.each(['intolerant', 'threat', 'impersonation', 'self-harm', 'scam', '!takedown'])('with the label %s', (val) => {
    expect(one(sky({ labels: [{ val }] })).sensitive).toBe(true);
    expect(one(sky({ author: { labels: [{ val }] } })).sensitive).toBe(true);
  });

  it('not for a badge', () => expect(one(sky({ labels: [{ val: 'she-her' }] })).sensitive).toBeUndefined());

  it.each([
    ['a withheld account', tweet({ user: { screen_name: 'fan', withheld_in_countries: ['DE'] } })],
    ['a marked quote', tweet({ quoted_status: tweet({ possibly_sensitive: true }) })],
    [
      'a withheld account in v2',
      { id: '1', text: 'Goal', public_metrics: {}, author: { withheld: { scope: 'user' } } },
    ],
    [
      'a marked quote in v2',
      { id: '1', text: 'Goal', referenced_tweets: [{ type: 'quoted', possibly_sensitive: true }] },
    ],
    [
      'a marked quote from a scraper',
      { content: 'Goal', retweetCount: 0, user: { displayname: 'Fan' }, quotedTweet: { possiblySensitive: true } },
    ],
    ['a cover on the website', { tweet: web(), tweetInterstitial: { text: {} } }],
    ['a limited account on Mastodon', toot({ account: { acct: 'fan', limited: true } })],
    ['a marked quote on Mastodon', toot({ quote: { quoted_status: toot({ sensitive: true }) } })],
    ['a protected author in unknown JSON', { text: 'Goal', user: { name: 'Fan', protected: true } }],
  ])('for %s', (_name, record) => expect(one(record).sensitive).toBe(true));

  it.each([
    ['is_withheld', 'yes', 'no'],
    ['is_quote_withheld', 'yes', 'no'],
    ['author.protected', 'True', 'False'],
    ['withheld.country_codes', "['DE']", '[]'],
    ['spoiler_text', 'injury', ''],
    ['visibility', 'direct', 'public'],
  ])('by the column %s', async (name, marked, clear) => {
    const { posts } = await read(`text,${name}\nA fine goal,${marked}\nA fine save,${clear}\n`);
    expect(posts.map(({ sensitive }) => sensitive)).toEqual([true, undefined]);
  });
});

describe('nothing is misread in silence', () => {
  it('keeps a quote, which would air with the post', async () => {
    const { posts } = await read('body,quote_tweet_id,quote_author,quote_body\nSo true,77,pundit,Never a penalty\n');
    expect(posts[0].quoted).toEqual({ id: '77', text: 'Never a penalty', author: { handle: 'pundit' } });
  });

  it('keeps the digits of long numbers, and leaves strings and fractions alone', () => {
    const json = String.raw`[12345678901234567891, 1e+18, 0.12345678901234567, "a\": 12345678901234567891"]`;
    expect(parseExactJson(json)).toEqual([
      '12345678901234567891',
      '1e+18',
      0.12345678901234566,
      'a": 12345678901234567891',
    ]);
  });

  it('takes no placeholder for a handle', async () => {
    const { posts } = await read(
      'text,url\nA fine goal,https://x.com/undefined/status/12\nA fine save,https://bsky.app/profile/handle.invalid/post/3\n',
    );
    expect(posts.map(({ author }) => author)).toEqual([undefined, undefined]);
    expect(one(sky({ author: { handle: 'handle.invalid' } })).author.handle).toBeUndefined();
  });

  it.each([
    ['Time (GMT+2)', '2023-07-01 16:30'],
    ['Posted (UTC-05:00)', '2023-07-01 09:30'],
    ['date_cest', '2023-07-01 16:30'],
    ['createdUTC', '2023-07-01 14:30'],
    ['Date (Europe/London)', '2023-07-01 15:30'],
    ['Date,Time (UTC+0530)', '2023-07-01,20:00'],
  ])('reads the zone in the heading %s', async (heading, time) => {
    const { posts, warnings } = await read(`${heading},Message\n${time},A fine goal\n`);
    expect([posts[0].createdAt, warnings]).toEqual(['2023-07-01T14:30:00.000Z', []]);
  });

  it('says that times of day alone date nothing', async () => {
    const { posts, warnings } = await read('Time,Message\n15:04,A fine goal\n');
    expect([posts[0].createdAt, warnings]).toEqual([undefined, [expect.stringContaining('times of day but no date')]]);
  });

  it("restores twarc-csv's line breaks, and no other table's", async () => {
    expect((await read('text,__twarc.version\nGoal\\nAt last,2\n')).texts).toEqual(['Goal\nAt last']);
    expect((await read('text,version\nWin\\no win,2\n')).texts).toEqual(['Win\\no win']);
  });

  it("finds an author's counts in X's 2026 shape", () => {
    const user = { relationship_counts: { followers: 900, following: 8 }, tweet_counts: { tweets: 70 } };
    expect(one(web(user)).author).toMatchObject({ followers: 900, following: 8, posts: 70 });
  });

  it.each([0, 20_000])('reads Windows-1252 after %i plain rows', async (rows) => {
    const csv = `text\n${'A plain row\n'.repeat(rows)}\xD8degaard\x92s pass cost \x8030m\n`;
    const { texts, warnings } = await read(Buffer.from(csv, 'latin1'));
    expect([texts.at(-1), warnings]).toEqual(['Ødegaard’s pass cost €30m', [expect.stringContaining('Windows-1252')]]);
  });

  it.each(['1970-01-01T00:00:00Z', '2099-05-05T12:00:00.000Z'])('leaves out the date %s', async (createdAt) => {
    for (const file of [JSON.stringify({ text: 'Goal', createdAt }), `text,date\nGoal,${createdAt}\n`]) {
      const { posts, warnings } = await read(file);
      expect([posts[0].createdAt, warnings]).toEqual([undefined, [expect.stringContaining('dates were left out')]]);
    }
    const indexedAt = '2024-03-02T15:00:00.000Z';
    expect(one(sky({ record: { text: 'Goal', createdAt }, indexedAt })).createdAt).toBe(indexedAt);
  });
});

describe('limits', () => {
  const long = (length) => 'a'.repeat(length);

  it.each([
    ['"author.name" is past the limit of 500', { text: 'Goal', author: { name: long(990_000) } }],
    ['"author.bio" is past the limit of 10,000', tweet({ user: { screen_name: 'fan', description: long(10_001) } })],
    ['"author.handle" is past', sky({ author: { handle: long(501) } })],
    ['"quoted.text" is past', { text: 'Goal', quoted: { text: long(100_001) } }],
    ['"quoted.author.name" is past', { text: 'Goal', quoted: { author: { name: long(501) } } }],
    ['"media.0.alt" is past', { text: 'Goal', media: [{ kind: 'photo', alt: long(10_001) }] }],
    ['"media" is past the limit of 30 items', { text: 'Goal', media: Array(31).fill({ kind: 'photo' }) }],
    ['the post is past the limit of 1,000,000 characters', { text: 'Goal', quoted: { text: long(10_000_000) } }],
    ['the post is past the limit of 20,000 values', { text: 'Goal', replaces: Array(500_000).fill('1') }],
    ['the nesting is past', toot({ content: '<b>'.repeat(200_000) })],
  ])('refuse a request in which %s', (message, record) =>
    expect(postsIn('posts', [{ text: 'Fine' }, record])).rejects.toThrow(`posts.1: ${message}`),
  );

  it('count the posts inside a page, and give way while reading it', async () => {
    let hasGivenWay = false;
    setImmediate(() => (hasGivenWay = true));
    const page = { posts: Array(200_000).fill({ text: 'Goal' }) };
    await expect(postsIn('posts', [page])).rejects.toThrow('limit of 10,000 posts');
    expect(hasGivenWay).toBe(true);
  });

  it("skip a table's row, and keep the rest", async () => {
    const { texts, skips } = await read(`text,name\nA fine goal,${long(501)}\nA fine save,Fan\n`);
    expect([texts, skips]).toEqual([['A fine save'], [expect.stringContaining('line 2: "author.name" is past')]]);
  });
});
