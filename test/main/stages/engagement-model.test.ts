import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { appRoot } from '../../../src/main/base/paths.ts';
import { regressionFigures } from '../../../src/main/learning/evaluation/engagement-measures.ts';
import { splitOf } from '../../../src/main/learning/training/split.ts';
import { readAllPosts } from '../../../src/main/posts/read-posts.ts';
import { loadEngagement } from '../../../src/main/stages/engagement/engagement-model.ts';
import { logCount } from '../../../src/main/stages/engagement/track-record.ts';
import { dataPath, hasData } from '../../support/files.ts';

const model = loadEngagement(join(appRoot, 'models/engagement'));
const plain = { id: '1', text: 'What a strike from Saka, that is a joy to watch' };
const engagementOf = (post, record) => model.predict({ ...plain, ...post }, record).engagement;

it('gives any post a finite prediction, and weights that sum to 1', async () => {
  const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
  const time = maybe(fc.date({ noInvalidDate: true }).map((date) => date.toISOString()));
  const count = maybe(fc.maxSafeNat());
  const author = fc.record({
    bio: maybe(fc.string({ unit: 'binary' })),
    followers: count,
    following: count,
    posts: count,
    lists: count,
    createdAt: time,
  });
  const post = fc.record({
    id: fc.constant('1'),
    text: fc.string({ unit: 'binary', maxLength: 400 }),
    createdAt: time,
    author: maybe(author),
  });
  await fc.assert(
    fc.property(post, (each) => {
      const { engagement, attention } = model.predict(each);
      expect(engagement).toBeGreaterThanOrEqual(0);
      expect(engagement).toBeLessThan(8);
      expect(attention.text + attention.categorical + attention.numerical).toBeCloseTo(1, 5);
    }),
  );
});

it('never reads a post’s own counts, its id or its author’s name', () => {
  const expected = engagementOf({ author: { id: '1', handle: 'somebody' } });
  expect(
    engagementOf({ id: '2', likes: 9000, reposts: 800, replies: 70, author: { id: '2', handle: 'Arsenal' } }),
  ).toBe(expected);
});

it('scores a post alike whatever came before it', () => {
  const first = model.predict(plain);
  model.predict({ id: '2', text: 'What a strike '.repeat(50), author: { bio: 'from Saka', followers: 5 } });
  expect(model.predict(plain)).toEqual(first);
});

it('expects more of an author with more followers', () => {
  const scores = [10, 1000, 100_000, 10_000_000].map((followers) => engagementOf({ author: { id: '1', followers } }));
  expect(scores).toEqual(scores.toSorted((a, b) => a - b));
  expect(scores[3] - scores[0]).toBeGreaterThan(0.7);
});

it('trusts a long track record more than a short one', () => {
  const [none, short, long] = [undefined, 1, 30].map((posts) =>
    engagementOf({ author: { id: '1' } }, posts && { posts, meanLogLikes: 2.5, mediaPosts: 0, mediaSurplus: 0 }),
  );
  expect(short).toBeGreaterThan(none + 0.5);
  expect(long).toBeGreaterThan(short + 0.2);
});

it('expects more of a picture, and less without one, from an author whose pictures do best', () => {
  const record = { posts: 10, meanLogLikes: 1.5, mediaPosts: 5, mediaSurplus: 0 };
  const gainOf = (post) => engagementOf(post, { ...record, mediaSurplus: 3 }) - engagementOf(post, record);
  expect(gainOf({ author: { id: '1' }, media: [{ kind: 'photo' }] })).toBeGreaterThan(0.1);
  expect(gainOf({ author: { id: '1' } })).toBeLessThan(-0.1);
  // A shortened link may lead to a picture, unless the source lists none.
  const linked = { author: { id: '1' }, text: 'What a goal https://t.co/abc' };
  expect(gainOf(linked)).toBe(0);
  expect(gainOf({ ...linked, media: [] })).toBeLessThan(-0.1);
});

it('reads a picture alike however the network links to it', () => {
  const media = [{ kind: 'photo' }];
  const scraped = engagementOf({ text: 'Scenes pic.twitter.com/abc' });
  expect(engagementOf({ text: 'Scenes https://t.co/abc', media })).toBe(scraped);
  expect(engagementOf({ text: 'Scenes', media })).toBe(scraped);
  expect(scraped).toBeGreaterThan(engagementOf({ text: 'Scenes' }));
});

it('tells an absent field from a zero', () => {
  const followers = (author) => model.describe({ ...plain, author }).find(({ name }) => name === 'Followers').value;
  expect([followers({ followers: 0 }), followers({})]).toEqual(['0', undefined]);
  expect(engagementOf({ author: { followers: 0 } })).not.toBe(engagementOf({ author: {} }));
});

it('refuses embeddings of another size', () => {
  expect(() => model.predict(plain, undefined, { text: new Float32Array(512) })).toThrow(/768.*512/);
});

describe.skipIf(!hasData)('on real posts', () => {
  it('beats the tabular baselines on the fast lane, with attention that differs from post to post', async () => {
    const posts = (await readAllPosts([dataPath('engagement/covid-2021.jsonl.gz')])).filter(
      ({ id }) => splitOf(id) === 'test',
    );
    const scored = posts.map((post) => model.predict(post));
    expect(
      regressionFigures(
        posts.map(({ likes }) => logCount(likes)),
        scored.map(({ engagement }) => engagement),
      ).r2,
    ).toBeGreaterThan(0.5);
    for (const group of ['text', 'categorical', 'numerical']) {
      const weights = scored.map(({ attention }) => attention[group]).toSorted((a, b) => a - b);
      const [low, middle, high] = [0.05, 0.5, 0.95].map((share) => weights[Math.floor(share * weights.length)]);
      expect(middle).toBeGreaterThan(0.08);
      expect(high - low).toBeGreaterThan(0.02);
    }
  });
});
