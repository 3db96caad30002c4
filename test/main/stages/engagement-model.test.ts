import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { appRoot } from '../../../src/main/base/paths.ts';
import { regressionFigures } from '../../../src/main/learning/evaluation/engagement-measures.ts';
import { splitOf } from '../../../src/main/learning/training/split.ts';
import { readAllPosts } from '../../../src/main/posts/read-posts.ts';
import { loadEngagement } from '../../../src/main/stages/engagement/engagement-model.ts';
import { logCount } from '../../../src/main/stages/engagement/track-record.ts';
import { appraise } from '../../support/appraise.ts';
import { dataPath, hasData } from '../../support/files.ts';

const model = loadEngagement(join(appRoot, 'models/engagement'));
const plain = { id: '1', text: 'What a strike from Saka, that is a joy to watch' };
const engagementOf = (post, record) => appraise(model, { ...plain, ...post }, record).engagement;

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const time = maybe(fc.date({ noInvalidDate: true }).map((date) => date.toISOString()));
const magnitude = fc.double({ min: 0, max: 9, noNaN: true }).map((power) => Math.floor(10 ** power - 1));
const count = maybe(fc.oneof(magnitude, fc.maxSafeNat()));
const TEXTS = [plain.text, 'GOAL 1-0 (56 mins) #ARSNEW', 'Free stream here https://t.co/abc', 'Come on!', '😂'];
const anyPost = fc.record({
  id: fc.constant('1'),
  text: fc.oneof(fc.constantFrom(...TEXTS), fc.string({ unit: 'binary', maxLength: 400 })),
  createdAt: time,
  isReply: maybe(fc.boolean()),
  author: maybe(
    fc.record({
      bio: maybe(fc.string({ unit: 'binary' })),
      followers: count,
      following: count,
      posts: count,
      lists: count,
      verified: maybe(fc.boolean()),
      createdAt: time,
    }),
  ),
});

it('gives any post two scores that are each exactly a base plus three contributions', async () => {
  const { why: first } = appraise(model, plain);
  await fc.assert(
    fc.property(anyPost, (post) => {
      const { worth, engagement, why, attention, worthAttention, causes } = appraise(model, post);
      const sum = (parts) => Object.values(parts).reduce((total, part) => total + part);
      expect([sum(why.worth), sum(why.engagement)]).toEqual([expect.closeTo(worth, 6), expect.closeTo(engagement, 6)]);
      expect([why.worth.base, why.engagement.base]).toEqual([first.worth.base, first.engagement.base]);
      expect([sum(attention), sum(worthAttention)]).toEqual([expect.closeTo(1, 5), expect.closeTo(1, 5)]);
      expect(sum(causes)).toBeLessThan(1.0001);
      expect(engagement >= 0 && engagement < 8).toBe(true);
      expect(worth > -0.3 && worth < 3.3).toBe(true);
    }),
  );
});

it('never predicts fewer likes for more followers', async () => {
  await fc.assert(
    fc.property(anyPost, magnitude, magnitude, (post, fewer, more) => {
      const likesWith = (followers) => appraise(model, { ...post, author: { ...post.author, followers } }).engagement;
      expect(likesWith(fewer + more)).toBeGreaterThanOrEqual(likesWith(fewer) - 1e-6);
    }),
    { numRuns: 1000 },
  );
});

/** The group whose contributions differ most between two posts. */
function movedMost(before, after, scores = ['worth', 'engagement']) {
  const [a, b] = [before, after].map((post) => appraise(model, { ...plain, ...post }).why);
  const change = (group) => scores.reduce((sum, score) => sum + Math.abs(a[score][group] - b[score][group]), 0);
  return ['text', 'categorical', 'numerical'].toSorted((x, y) => change(y) - change(x))[0];
}

it.each([undefined, 40, 3000])('puts a change of words down to the text, with %s followers', (followers) => {
  const author = { id: '1', followers };
  for (const text of ['Come on!', 'GOAL Arsenal 1-0 Newcastle (56 mins)', 'Que golazo de Saka, madre mía'])
    expect(movedMost({ author }, { author, text })).toBe('text');
});

it.each(TEXTS)('puts a change of followers down to the numbers, under “%s”', (text) => {
  const by = (followers) => ({ text, author: { id: '1', followers, following: 300, posts: 5000 } });
  for (const followers of [5000, 100_000, 5_000_000]) expect(movedMost(by(200), by(followers))).toBe('numerical');
});

it.each([
  ['update', 'GOAL Arsenal 2-0 Newcastle (66 mins) Martinelli #ARSNEW'],
  ['promo', 'Watch Arsenal v Newcastle live in HD, free stream here https://t.co/abc'],
  ['foreign', 'GOOOOL DO ARSENAL! Martinelli faz o segundo'],
  ['bare', 'Come on Arsenal!!!'],
])('ranks a fan’s own view above a post whose cause is %s', (cause, text) => {
  const { worth, causes } = appraise(model, { id: '1', text });
  expect(Object.keys(causes).toSorted((a, b) => causes[b] - causes[a])[0]).toBe(cause);
  const view = 'Saka has been our best player all season and he is still only twenty, I love watching him';
  expect(appraise(model, { id: '2', text: view }).worth).toBeGreaterThan(worth + 0.7);
});

it('judges worth by the words, whoever wrote them', () => {
  const famous = { id: '1', followers: 9_000_000, following: 80, lists: 20_000, posts: 90_000, verified: true };
  for (const text of TEXTS)
    expect(appraise(model, { id: '1', text, author: famous }).worth).toBeCloseTo(
      appraise(model, { id: '1', text }).worth,
      0.5,
    );
});

it('never reads a post’s own counts, its id or its author’s name', () => {
  const expected = engagementOf({ author: { id: '1', handle: 'somebody' } });
  expect(
    engagementOf({ id: '2', likes: 9000, reposts: 800, replies: 70, author: { id: '2', handle: 'Arsenal' } }),
  ).toBe(expected);
});

it('scores a post alike whatever came before it', () => {
  const first = appraise(model, plain);
  appraise(model, { id: '2', text: 'What a strike '.repeat(50), author: { bio: 'from Saka', followers: 5 } });
  expect(appraise(model, plain)).toEqual(first);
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

it('expects more of a picture from an author whose pictures do best', () => {
  const record = { posts: 10, meanLogLikes: 1.5, mediaPosts: 5, mediaSurplus: 0 };
  const gainOf = (post) => engagementOf(post, { ...record, mediaSurplus: 3 }) - engagementOf(post, record);
  expect(gainOf({ author: { id: '1' }, media: [{ kind: 'photo' }] })).toBeGreaterThan(0.1);
  expect(gainOf({ author: { id: '1' } })).toBeLessThanOrEqual(0);
  // A shortened link may lead to a picture.
  const linked = { author: { id: '1' }, text: 'What a goal https://t.co/abc' };
  expect(gainOf(linked)).toBe(0);
});

it('reads a picture alike however the network links to it', () => {
  const media = [{ kind: 'photo' }];
  const scraped = engagementOf({ text: 'Scenes pic.twitter.com/abc' });
  expect(engagementOf({ text: 'Scenes https://t.co/abc', media })).toBe(scraped);
  expect(engagementOf({ text: 'Scenes', media })).toBe(scraped);
  expect(scraped).not.toBe(engagementOf({ text: 'Scenes' }));
});

it('tells an absent field from a zero', () => {
  const followers = (author) => model.describe({ ...plain, author }).find(({ name }) => name === 'Followers').value;
  expect([followers({ followers: 0 }), followers({})]).toEqual(['0', undefined]);
  expect(engagementOf({ author: { followers: 0 } })).not.toBe(engagementOf({ author: {} }));
});

it('refuses embeddings of another size', () => {
  expect(() => appraise(model, plain, undefined, { text: new Float32Array(512) })).toThrow(/768.*512/);
});

describe.skipIf(!hasData)('on real posts', () => {
  it('beats the tabular baselines on the fast lane, with attention that differs from post to post', async () => {
    const posts = (await readAllPosts([dataPath('engagement/covid-2021.jsonl.gz')])).filter(
      ({ id }) => splitOf(id) === 'test',
    );
    const scored = posts.map((post) => appraise(model, post));
    expect(
      regressionFigures(
        posts.map(({ likes }) => logCount(likes)),
        scored.map(({ engagement }) => engagement),
      ).r2,
    ).toBeGreaterThan(0.5);
    for (const group of ['text', 'categorical', 'numerical']) {
      const weights = scored.map(({ attention }) => attention[group]).toSorted((a, b) => a - b);
      const [low, high] = [0.05, 0.95].map((share) => weights[Math.floor(share * weights.length)]);
      expect(high - low).toBeGreaterThan(0.05);
    }
  });
});
