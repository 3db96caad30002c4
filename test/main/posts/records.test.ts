import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../src/main/base/errors.ts';
import { postsFromJson, postsFromRecord } from '../../../src/main/posts/records.ts';
import { Post } from '../../../src/shared/post.ts';
import { xId } from './read.ts';

const AT = '2021-11-27T13:43:20.000Z';
const V1_AT = 'Sat Nov 27 13:43:20 +0000 2021';
const ID = xId(AT);
const PHOTO = 'https://pbs.twimg.com/media/a.jpg';
const one = (record) => {
  const posts = postsFromRecord(record);
  expect(posts).toHaveLength(1);
  return posts[0];
};

const v1 = { id_str: ID, full_text: 'Saka &amp; co', created_at: V1_AT, favorite_count: 7 };
const v1Media = { extended_entities: { media: [{ type: 'photo', media_url_https: PHOTO }] } };
const v1User = { screen_name: 'ana', name: 'Ana', followers_count: 90 };
const v2 = { id: ID, text: 'Saka &amp; co', created_at: AT, author_id: '7', public_metrics: { like_count: 7 } };
const v2User = { id: '7', username: 'ana', name: 'Ana', public_metrics: { followers_count: 90 } };
const v2Page = {
  data: [{ ...v2, attachments: { media_keys: ['3_1'] } }],
  includes: { users: [v2User], media: [{ media_key: '3_1', type: 'photo', url: PHOTO }] },
};
const web = (user) => ({ rest_id: ID, legacy: { ...v1, ...v1Media }, core: { user_results: { result: user } } });
const scraped = { id: ID, date: '2021-11-27T13:43:20+00:00', likeCount: 7, retweetCount: 0 };
const scrapedUser = { username: 'ana', displayname: 'Ana', followersCount: 90 };

const SAME_POST = {
  'v1.1': { ...v1, ...v1Media, user: v1User },
  'a v1.1 stream’s long post': {
    ...v1,
    full_text: undefined,
    text: 'Sa…',
    truncated: true,
    extended_tweet: { full_text: v1.full_text, ...v1Media },
    user: v1User,
  },
  'a v1.1 search page': { statuses: [{ ...v1, ...v1Media, user: v1User }], search_metadata: {} },
  'a v2 page': v2Page,
  'a v2 stream line': { ...v2Page, data: v2Page.data[0], matching_rules: [] },
  'v2’s other dialect': { ...v2Page, data: { ...v2Page.data[0], text: 'Sa…', note_post: { text: v2.text } } },
  'flattened twarc': { ...v2, author: v2User, attachments: { media: [{ type: 'photo', url: PHOTO }] } },
  'older Zeeschuimer': { item_id: ID, data: web({ legacy: v1User }) },
  'newer Zeeschuimer': { data: { tweet: web({ core: v1User, legacy: { followers_count: 90 } }) } },
  'a website timeline': {
    data: { home: { instructions: [{ entries: [{ tweet_results: { result: web({ legacy: v1User }) } }] }] } },
  },
  'older snscrape': { ...scraped, content: v2.text, user: scrapedUser, media: [{ fullUrl: PHOTO }] },
  twscrape: { ...scraped, rawContent: v2.text, user: scrapedUser, media: { photos: [{ url: PHOTO }], videos: [] } },
  Apify: {
    ...scraped,
    date: undefined,
    createdAt: V1_AT,
    text: v2.text,
    author: { userName: 'ana', name: 'Ana', followers: 90 },
    media: [PHOTO],
  },
  'an unknown tool': {
    tweet_id: ID,
    creation_date: V1_AT,
    text: v2.text,
    favorite_count: 7,
    media_url: [PHOTO],
    user: {
      creation_date: 'Sun Dec 13 03:52:21 +0000 2009',
      username: 'ana',
      name: 'Ana',
      follower_count: 90,
      favourites_count: 5000,
    },
  },
};

describe('a record', () => {
  it.each(Object.entries(SAME_POST))('from %s gives the same post', (_, record) => {
    expect(one(JSON.parse(JSON.stringify(record)))).toMatchObject({
      id: ID,
      text: 'Saka & co',
      createdAt: AT,
      network: 'x',
      likes: 7,
      author: { handle: 'ana', name: 'Ana', followers: 90 },
      media: [{ kind: 'photo', url: PHOTO }],
    });
  });

  it('needs only text, and gets an id from its text, author and time', () => {
    expect(one({ text: 'Goal' })).toEqual({ id: one({ text: 'Goal' }).id, text: 'Goal' });
    const others = [{}, { text: 'Goal!' }, { author: { handle: 'ana' } }, { createdAt: AT }];
    expect(new Set(others.map((other) => one({ text: 'Goal', ...other }).id)).size).toBe(4);
  });

  it('has its entities decoded once, however often it is read back', () => {
    for (const record of [{}, { id: '1' }, { id: '1', username: 'ana' }, v2, { user: v1User }]) {
      const post = one({ ...record, text: '&amp;lt;3 R&D &copy' });
      expect(post.text).toBe('&lt;3 R&D &copy');
      expect(one(post)).toEqual(post);
    }
  });

  it('keeps every digit of a bare number, or refuses one that has lost some', () => {
    expect(postsFromJson(`{"id":${ID},"text":"a","user":{"id":${ID},"screen_name":"a"}}`)[0]).toMatchObject({
      id: ID,
      author: { id: ID },
    });
    expect(postsFromJson(`{"tweet_id":${ID},"content":"a"}`)[0].id).toBe(ID);
    expect(postsFromJson('{"id":1.4645908e+18,"text":"a"}')[0].id).toMatch(/^h/);
    expect(() => one({ id: Number(ID), text: 'a' })).toThrow(/lost digits/);
  });

  it('says that there is no media only where the source can tell', () => {
    expect(one(v2).media).toEqual([]);
    expect(one({ ...v2, text: 'Look https://t.co/a' }).media).toBeUndefined();
    expect(one({ ...v1, full_text: 'Look https://t.co/a', entities: {} }).media).toEqual([]);
  });

  it('replaces earlier versions only', () => {
    expect(one({ ...v2, edit_history_post_ids: ['1', ID, '3'] }).replaces).toEqual(['1']);
  });

  it('carries what it quotes, and whether it is a repost', () => {
    const page = (type) => ({
      data: { ...v2, referenced_posts: [{ type, id: '5' }] },
      includes: { users: [v2User], posts: [{ id: '5', text: 'a &gt; b', author_id: '7' }] },
    });
    expect(one(page('quoted'))).toMatchObject({
      isRepost: false,
      quoted: { text: 'a > b', author: { handle: 'ana' } },
    });
    expect(one(page('retweeted')).isRepost).toBe(true);
  });

  it('from either Jetstream is the same post, and other events give none', () => {
    const record = { text: 'a &amp; b', createdAt: AT, langs: ['en-GB'], labels: { values: [{ val: 'porn' }] } };
    const commit = { operation: 'create', collection: 'app.bsky.feed.post', rkey: '3k', record };
    const event = { did: 'did:plc:a', time_us: 1, kind: 'commit', commit };
    const post = one(event);
    expect(post).toMatchObject({
      id: 'at://did:plc:a/app.bsky.feed.post/3k',
      text: 'a &amp; b',
      lang: 'en',
      sensitive: true,
    });
    const payload = { $type: 'network.bsky.jetstream.subscribeEvents#commit', did: event.did, ...commit };
    expect(one({ $type: 'message', payload })).toEqual(post);
    expect(postsFromRecord({ ...event, commit: { ...commit, operation: 'delete' } })).toEqual([]);
    expect(postsFromRecord([{ delete: { status: {} } }, { meta: { result_count: 0 } }])).toEqual([]);
  });

  it('from Mastodon has its HTML turned to text', () => {
    const content = '<p>Goal &amp;amp; <a href="x">#<span>Saka</span></a><br>1 &lt; 2</p><p>Next</p>';
    const status = {
      id: '9',
      content,
      created_at: AT,
      spoiler_text: 'score',
      account: { acct: 'ana', note: '<p>Fan</p>' },
    };
    expect(one(status)).toMatchObject({
      text: 'Goal &amp; #Saka\n1 < 2\n\nNext',
      sensitive: true,
      author: { bio: 'Fan' },
    });
    expect(one({ event: 'update', payload: JSON.stringify(status) })).toEqual(one(status));
    expect(one({ ...status, content: '', reblog: status })).toMatchObject({ isRepost: true, text: one(status).text });
  });

  it('from a Mastodon export is read only if it was public', () => {
    const activity = (to) => ({
      type: 'Create',
      actor: 'https://a.example/users/ana',
      object: { content: '<p>Hi</p>', to: [to] },
    });
    const orderedItems = [
      activity('https://www.w3.org/ns/activitystreams#Public'),
      activity('https://a.example/users/bo'),
    ];
    expect(one({ orderedItems })).toMatchObject({ text: 'Hi', author: { handle: 'ana@a.example' } });
  });

  it.each([
    [{ id: '1' }, 'no "text" field'],
    [{ text: 5 }, '"text" must be a string'],
    [{ text: 'a', likes: -1 }, '"likes"'],
    [{ text: 'a', author: { followers: 'many' } }, '"author.followers"'],
    [{ ...v2, created_at: '2021-02-30T00:00:00.000Z' }, '"created_at" is not a time'],
    [{ text: 'a'.repeat(100_001) }, 'limit of 100,000 characters'],
    [{ text: 'a'.repeat(60_000), quoted: { text: 'a'.repeat(60_000) } }, 'with its quote and descriptions is past'],
    [{ errors: [{ title: 'operational-disconnect' }] }, 'operational-disconnect'],
    [JSON.parse('['.repeat(5000) + ']'.repeat(5000)), 'limit of 100 levels'],
    [null, 'expected a post'],
  ])('%# that is no post names the cause', (record, message) => {
    expect(() => postsFromRecord(record)).toThrow(message);
  });

  it('of any shape gives valid posts that read back unchanged, or an InputError', async () => {
    const mutated = (value, choices) => {
      if (typeof value !== 'object' || !value) return value;
      const entries = Object.entries(value).map(([key, inner]) => {
        const [roll, other] = choices.pop() ?? [1];
        return [key, roll === 0 ? other : mutated(inner, choices)];
      });
      return Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
    };
    const choices = fc.array(fc.tuple(fc.nat(6), fc.jsonValue({ maxDepth: 2 })), { minLength: 25, maxLength: 25 });
    await fc.assert(
      fc.property(fc.constantFrom(...Object.values(SAME_POST)), choices, (record, choices) => {
        let posts = [];
        try {
          posts = postsFromJson(JSON.stringify(mutated(record, [...choices])));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
        for (const post of posts) expect(postsFromJson(JSON.stringify(Post.parse(post)))).toEqual([post]);
      }),
      { numRuns: 1000 },
    );
  });
});

describe('a post that is not for the public is marked, so that it never airs', () => {
  const v1 = { id_str: ID, text: 'Goal', user: { screen_name: 'ana' } };
  const v2 = { id: ID, text: 'Goal', author_id: '7', edit_history_tweet_ids: [ID] };
  const toot = { id: '1', content: '<p>Goal</p>', account: { acct: 'ana' }, visibility: 'public' };
  const sky = { uri: 'at://did:plc:a/app.bsky.feed.post/1', record: { text: 'Goal' } };
  it.each([
    ['a protected account on X', v1, { user: { screen_name: 'ana', protected: true } }],
    ['a country that withholds it', v1, { withheld_in_countries: ['GB'] }],
    ['a withheld quote', v1, { quoted_status: { ...v1, withheld_copyright: true } }],
    ['a withheld post of API v2', v2, { withheld: { country_codes: ['GB'] } }],
    ['a protected author of API v2', { data: v2 }, { includes: { users: [{ id: '7', protected: true }] } }],
    ['a direct message on Mastodon', toot, { visibility: 'direct' }],
    ['a quote for followers only', toot, { quote: { quoted_status: { ...toot, visibility: 'private' } } }],
    ['a labelled quote on Bluesky', sky, { embed: { record: { uri: `${sky.uri}2`, labels: [{ val: '!hide' }] } } }],
  ])('%s', (_name, record, change) => {
    expect([one(record).sensitive, one({ ...record, ...change }).sensitive]).toEqual([undefined, true]);
  });
});

it.each([
  [`{"delete":{"status":{"id":${ID},"user_id":7}}}`, ID],
  [`{"status_withheld":{"id":${ID},"withheld_in_countries":["GB"]}}`, ID],
  [`{"data":{"delete":{"tweet":{"id":"${ID}"}}}}`, ID],
  ['{"event":"delete","payload":"1151"}', '1151'],
  [
    '{"did":"did:plc:a","time_us":1,"commit":{"operation":"delete","collection":"app.bsky.feed.post","rkey":"1"}}',
    'at://did:plc:a/app.bsky.feed.post/1',
  ],
  ['{"did":"did:plc:a","time_us":1,"commit":{"operation":"delete","collection":"app.bsky.feed.like","rkey":"1"}}', []],
])('reports the post that %s deletes', (json, ids) => {
  const deleted = [];
  expect(postsFromJson(json, { onDelete: (id) => deleted.push(id) })).toEqual([]);
  expect(deleted).toEqual([ids].flat());
});
