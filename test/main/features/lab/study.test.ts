import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distributionOf } from '../../../../src/main/features/lab/study/distribution.ts';
import { STOP_WORDS } from '../../../../src/main/features/lab/study/term-table.ts';
import { correlation } from '../../../../src/main/learning/evaluation/statistics.ts';
import { readAllPosts } from '../../../../src/main/posts/read-posts.ts';
import { importPosts, post, startCore } from '../../../support/core.ts';
import { dataPath, hasData, tempFile } from '../../../support/files.ts';
import { airablePosts, heldPosts } from '../../../support/posts.ts';
import { likedPosts, rowsOf } from './liked-posts.ts';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const t = (count) => Math.log10(count + 1);

function pearson(xs, ys) {
  const [dx, dy] = [xs, ys].map((values) =>
    values.map(
      (
        (centre) => (value) =>
          value - centre
      )(mean(values)),
    ),
  );
  const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
  return dot(dx, dy) / Math.sqrt(dot(dx, dx) * dot(dy, dy));
}

async function wholeStudy({ call }, request) {
  const study = await call('lab/data', request);
  return study.read < study.posts ? wholeStudy({ call }, request) : study;
}

/** With the encoder out of reach, no score changes between two answers. */
async function stillCore() {
  const core = await startCore();
  await core.call('settings/update', { encoderFolder: 'no-such-folder' });
  return core;
}

describe.skipIf(!hasData)('on a real match', () => {
  test('the statistics agree with an independent calculation', async () => {
    const name = 'matches/2017-09-23-manchester-city-v-crystal-palace';
    const path = dataPath(`${name}.jsonl.gz`);
    const core = await stillCore();
    const match = JSON.parse(readFileSync(dataPath(`${name}.json`), 'utf8'));
    const { matchId } = await core.call('import', { paths: [path], match });
    const raw = gunzipSync(readFileSync(path)).toString().trim().split('\n').map(JSON.parse);
    const likes = raw.map((record) => record.public_metrics.like_count);
    const study = await wholeStudy(core, { matchId, popularLikes: 20 });

    const spread = study.distributions.find((each) => each.name === 'Likes');
    const between = (from, to) => likes.filter((count) => count >= from && count < to).length;
    expect(spread.posts).toBe(raw.length);
    expect(spread.median).toBe(likes.toSorted((a, b) => a - b)[raw.length >> 1]);
    expect(spread.bars.slice(0, 4).map(({ posts }) => posts)).toEqual([
      between(0, 1),
      between(1, 3),
      between(3, 10),
      between(10, 30),
    ]);

    const withLikes = (field) => study.correlations.find(({ a, b }) => a === 'Likes' && b.startsWith(field)).r;
    const reposts = raw.map((record) => t(record.public_metrics.retweet_count));
    const hours = raw.map((record) => new Date(record.created_at).getUTCHours());
    expect(withLikes('Reposts')).toBeCloseTo(pearson(likes.map(t), reposts), 9);
    expect(withLikes('Hour')).toBeCloseTo(pearson(likes.map(t), hours), 9);
    expect(study.lacking).toContain('Followers');

    const popular = raw.filter((_, index) => likes[index] >= 20);
    const wordsIn = ({ text }) =>
      (
        text
          .toLowerCase()
          .normalize('NFD')
          .replace(/\p{M}/gu, '')
          .replace(/[#@]\w+|\S*\/\S*/g, ' ')
          .match(/[a-z\d]+(?:['’][a-z]+)?/g) ?? []
      ).filter((word) => /[a-z].|.[a-z]/.test(word) && !STOP_WORDS.has(word));
    const pairsIn = (record) => wordsIn(record).flatMap((word, i, all) => (i ? `${all[i - 1]} ${word}` : []));
    expect(study.text.popular.posts).toBe(popular.length);
    for (const [size, termsIn] of Object.entries({ unigrams: wordsIn, bigrams: pairsIn })) {
      const counts = [
        ...Map.groupBy(
          popular.flatMap((record) => [...new Set(termsIn(record))]),
          String,
        ),
      ].map(([term, { length }]) => ({
        term,
        count: length,
      }));
      const expected = counts.toSorted((a, b) => b.count - a.count || (a.term < b.term ? -1 : 1));
      expect(study.text.popular[size].slice(0, 8)).toEqual(expected.slice(0, 8));
    }

    const rows = await rowsOf(core, matchId);
    const { fit, attention } = await core.call('lab/overview', { matchId });
    const error = mean(rows.map(({ post, scores }) => (t(post.likes) - scores.engagement) ** 2));
    const centre = mean(likes.map(t));
    expect(fit.mse).toBeCloseTo(error, 9);
    expect(fit.r2).toBeCloseTo(1 - error / mean(likes.map((count) => (t(count) - centre) ** 2)), 9);
    const below = rows.filter(({ scores }) => scores.attention.text < attention.text.percentiles[80]);
    expect(below.length / rows.length).toBeCloseTo(0.8, 2);
  });
});

test('choosing a cell or a kind of author in a chart gives just the posts behind it', async () => {
  const core = await stillCore();
  const matchId = await importPosts(core, likedPosts(200));
  const { fit, byAuthor } = await core.call('lab/overview', { matchId });
  const countOf = async (filter) => (await core.call('lab/select', { matchId, filter })).keys.length;
  expect(Math.min(fit.cells.length, byAuthor.length)).toBeGreaterThan(2);
  for (const { predicted, real, posts } of fit.cells) {
    expect(await countOf({ predicted: [predicted, predicted + fit.step], real: [real, real + fit.step] })).toBe(posts);
  }
  for (const { kind, posts } of byAuthor) expect(await countOf({ author: kind })).toBe(posts);
});

test('the table sorts and filters, and a post with no count comes last either way', async () => {
  const core = await stillCore();
  const posts = airablePosts().map((each, index) => ({ ...each, likes: index === 2 ? 90_000 : index }));
  const matchId = await importPosts(core, [...posts, heldPosts().swearing]);
  const ids = async (request) => (await rowsOf(core, matchId, request)).map((row) => row.post.id);
  expect((await ids({ sort: 'miss' }))[0]).toBe('102');
  expect((await ids({ sort: 'likes' })).join()).toBe('102,107,106,105,104,103,101,100,7');
  expect((await ids({ sort: 'likes', ascending: true })).join()).toBe('100,101,103,104,105,106,107,102,7');
  expect(await ids({ filter: { standing: 'held' } })).toEqual(['7']);
  expect(await ids({ filter: { search: 'ramsd' } })).toEqual(['102']);
});

test('an export in pieces reads back as the rows on screen, in their order', async () => {
  const core = await stillCore();
  const matchId = await importPosts(core, [...likedPosts(30), post('sum', '=1+1 Arsenal', { likes: 2 })]);
  const { keys } = await core.call('lab/select', { matchId, sort: 'likes' });
  const first = await core.call('lab/export', { matchId, keys: keys.slice(0, 7) });
  const second = await core.call('lab/export', { matchId, keys: keys.slice(7), heading: false });
  const read = await readAllPosts([tempFile('rows.csv', first.text + second.text)]);
  const shown = await rowsOf(core, matchId, { sort: 'likes' });
  expect(read.map(({ id, text }) => [id, text])).toEqual(shown.map((row) => [row.post.id, row.post.text]));
});

test('new and erased posts reach the next answer, and absent fields are said to be absent', async () => {
  const core = await stillCore();
  const matchId = await importPosts(core, airablePosts());
  const words = async () => (await wholeStudy(core, { matchId })).text.rest.unigrams.map(({ term }) => term);
  expect((await core.call('lab/overview', { matchId })).fit).toBeUndefined();
  expect((await wholeStudy(core, { matchId })).lacking).toEqual(expect.arrayContaining(['Likes', 'Followers']));
  await importPosts(core, [post('new', 'Arsenal in zugzwang'), post('newer', 'Zugzwang for Newcastle')]);
  expect(await words()).toContain('zugzwang');
  core.services.posts.erase(['new', 'newer']);
  expect(await words()).not.toContain('zugzwang');
  expect((await core.call('lab/overview', { matchId })).posts).toBe(airablePosts().length);
});

test('a correlation passes over absent values, and a constant has none', async () => {
  const value = fc.option(fc.integer({ min: 0, max: 1000 }), { nil: NaN });
  await fc.assert(
    fc.property(fc.array(fc.tuple(value, value), { minLength: 3 }), (pairs) => {
      const columns = (rows) => [0, 1].map((side) => rows.map((row) => row[side]));
      const expected = pearson(...columns(pairs.filter(([x, y]) => !Number.isNaN(x + y))));
      const r = correlation(...columns(pairs).map((column) => Float64Array.from(column)));
      return Number.isNaN(expected) ? Number.isNaN(r) : Math.abs(r - expected) < 1e-9;
    }),
  );
  expect(correlation(new Float64Array(7).fill(0.1), Float64Array.of(1, 2, 3, 4, 5, 6, 7))).toBeNaN();
});

test('every value falls in one bar of its distribution', async () => {
  const value = fc.oneof(fc.nat(40), fc.nat(), fc.double({ min: 0, max: 1e12, noNaN: true }));
  await fc.assert(
    fc.property(fc.array(value), (values) => {
      const { bars } = distributionOf({ name: 'Any' }, Float64Array.from([...values, NaN]));
      return bars.reduce((sum, { posts }) => sum + posts, 0) === values.length;
    }),
  );
});
