import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom, shuffled } from '../../../../src/main/base/random.ts';
import { MOST_WORDS, explain } from '../../../../src/main/features/lab/explain/explain.ts';
import { FIELDS } from '../../../../src/main/features/lab/explain/fields.ts';
import { Scorer } from '../../../../src/main/ranking/scorer.ts';
import { loadModels } from '../../../../src/main/stages/active-models.ts';
import { LIKES_SETTLE_MS } from '../../../../src/shared/post.ts';
import { atMinute, importPosts, post, startCore } from '../../../support/core.ts';
import { tempFolder } from '../../../support/files.ts';
import { airablePosts, heldPosts } from '../../../support/posts.ts';
import { likedPosts, rowsOf } from './liked-posts.ts';

const MEASURES = ['worth', 'engagement', 'toxicity', 'sentiment'];
const profile = (followers, verified) => ({ followers, verified, bio: 'Season ticket holder' });
const ORDINARY = airablePosts().map((each) => ({
  ...each,
  createdAt: atMinute(5),
  author: { ...each.author, ...profile(200, false) },
}));
const STAR = post('star', 'What a wonderful goal from Saka! #ARSNEW', {
  createdAt: atMinute(95),
  author: { handle: 'star', ...profile(900_000, true) },
  media: [{ kind: 'photo' }],
});

async function starExplained() {
  const core = await startCore();
  const matchId = await importPosts(core, [...ORDINARY, STAR]);
  const explained = (edits) => core.call('lab/explain', { matchId, postId: 'star', edits });
  /** Through the public scoring route, which shares nothing with the Lab but the models. */
  async function expectRescored(outcome, changed) {
    const [scored] = (await core.call('score', { posts: [changed] })).posts;
    for (const measure of MEASURES) expect(outcome[measure], measure).toBeCloseTo(scored[measure], 5);
  }
  return { core, matchId, explained, expectRescored };
}

test('each stated effect equals a real rescoring', async () => {
  const { explained, expectRescored } = await starExplained();
  const { outcome, words, features, sentence } = await explained();
  await expectRescored(outcome, STAR);

  const tokens = STAR.text.split(' ');
  expect(words.map(({ from, to }) => STAR.text.slice(from, to))).toEqual(tokens);
  for (const [index, { without }] of words.entries()) {
    await expectRescored(without, { ...STAR, text: tokens.toSpliced(index, 1).join(' ') });
  }

  const withAuthor = (change) => ({ author: { ...STAR.author, ...change } });
  const typical = {
    Followers: ['200', withAuthor({ followers: 200 })],
    Verified: ['no', withAuthor({ verified: false })],
    'Has a bio': ['no', withAuthor({ bio: '' })],
    'Hour of day (UTC)': ['12:00', { createdAt: atMinute(-25) }],
    Media: ['0', { media: [] }],
    Hashtags: ['0', { text: 'What a wonderful goal from Saka!' }],
  };
  expect(features.map(({ name }) => name)).toEqual(Object.keys(typical));
  for (const feature of features) {
    expect(feature.typical).toBe(typical[feature.name][0]);
    await expectRescored(feature.without, { ...STAR, ...typical[feature.name][1] });
  }
  expect(sentence).toMatch(/^Its predicted likes are lifted most by the author’s 900,000 followers.*positive.*\.$/);
});

test('an edit is scored as that post would be, and is never stored', async () => {
  const { core, matchId, explained, expectRescored } = await starExplained();
  const { outcome } = await explained({ text: 'Zugzwang for Arsenal', followers: 3, media: 0, hour: 2 });
  const author = { ...STAR.author, followers: 3 };
  await expectRescored(outcome, {
    ...STAR,
    text: 'Zugzwang for Arsenal',
    author,
    media: [],
    createdAt: atMinute(-625),
  });
  await core.call('lab/explain', { matchId, edits: { text: 'A zugzwang from nobody' } });
  expect(core.services.posts.byId('star').post).toMatchObject(STAR);
  expect((await core.call('queue', { matchId, search: 'zugzwang' })).total).toBe(0);
  expect((await core.call('match', { matchId })).posts).toBe(ORDINARY.length + 1);
});

test('removing the top-ranked words moves each score more than removing random ones', async () => {
  const core = await startCore();
  const posts = [...likedPosts(60), heldPosts().toxic].filter(({ text }) => text.split(/\s+/).length >= 8).slice(-24);
  const matchId = await importPosts(core, posts);
  const random = seededRandom(1);
  const moved = Object.fromEntries(MEASURES.map((measure) => [measure, { top: 0, random: 0 }]));
  for (const { id: postId, text } of posts) {
    const { outcome, words } = await core.call('lab/explain', { matchId, postId });
    async function without(removed) {
      const kept = words.filter((word) => !removed.includes(word)).map(({ from, to }) => text.slice(from, to));
      return (await core.call('lab/explain', { matchId, postId, edits: { text: kept.join(' ') } })).outcome;
    }
    const byChance = await without(shuffled(words, random).slice(0, 3));
    for (const measure of MEASURES) {
      // The words that push the same way as the strongest. A clean post's toxicity has room only to rise.
      const effectOf = (word) => outcome[measure] - word.without[measure];
      const way = Math.sign(words.map(effectOf).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a)));
      const top = words.toSorted((a, b) => way * (effectOf(b) - effectOf(a))).slice(0, 3);
      moved[measure].top += way * (outcome[measure] - (await without(top))[measure]);
      moved[measure].random += Math.abs(outcome[measure] - byChance[measure]);
    }
  }
  for (const measure of MEASURES) expect(moved[measure].top, measure).toBeGreaterThan(moved[measure].random);
});

test('any text is explained on the fast lane, up to the limit of words', async () => {
  const scorer = new Scorer({ models: loadModels(tempFolder()) });
  const typical = new Map(FIELDS.map(({ name }) => [name, 0]));
  const word = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('#a', '@b', 'https://t.co/x', 'pic.x.com/y'));
  await fc.assert(
    fc.asyncProperty(fc.array(word, { maxLength: 90, size: 'max' }), async (parts) => {
      const text = parts.join(' ');
      const { words, features, unmeasured, sentence } = await explain({ post: { id: '1', text } }, typical, scorer);
      expect(words.length).toBeLessThanOrEqual(MOST_WORDS);
      expect(words.length + unmeasured).toBe(text.match(/\S+/g)?.length ?? 0);
      expect([...words, ...features].flatMap(({ without }) => Object.values(without)).every(Number.isFinite)).toBe(
        true,
      );
      expect(sentence).toMatch(/; it reads as .*\.$/);
    }),
    { numRuns: 30 },
  );
});

test('a feature has the same name and value in the Lab as on the desk', async () => {
  const core = await startCore();
  const earlier = (author, likes) =>
    post(`old-${author.handle}`, 'Arsenal today', { author, likes, createdAt: atMinute(-LIKES_SETTLE_MS / 60_000) });
  const history = [...ORDINARY.map(({ author }) => earlier(author, 2)), earlier(STAR.author, 689)];
  const matchId = await importPosts(core, [...history, ...ORDINARY, STAR]);
  const { features } = await core.call('lab/explain', { matchId, postId: 'star' });
  const onDesk = (await core.call('inspect', { matchId, postId: 'star' })).features;
  expect(onDesk).toMatchObject(
    expect.arrayContaining(features.map(({ name, value }) => expect.objectContaining({ name, value }))),
  );
  const ordinary = (await core.call('inspect', { matchId, postId: ORDINARY[0].id })).features;
  const usualLikes = (list) => list.find(({ name }) => name === 'Author’s usual likes');
  expect(usualLikes(features).typical).toBe(usualLikes(ordinary).value);
});

test('a post is set against the mean of its own match, and a low worth is given its cause', async () => {
  const core = await startCore();
  await core.call('settings/update', { encoderFolder: 'no-such-folder' });
  const update = post('update', "GOAL! Arsenal 1-0 Newcastle (Saka 56') #ARSNEW");
  const matchId = await importPosts(core, [...ORDINARY, update]);
  const { matchMean, worthSentence } = await core.call('lab/explain', { matchId, postId: 'update' });
  const rows = await rowsOf(core, matchId);
  const mean = (of) => rows.reduce((sum, { scores }) => sum + of(scores), 0) / rows.length;
  expect(matchMean.why.worth.text).toBeCloseTo(
    mean(({ why }) => why.worth.text),
    6,
  );
  expect(matchMean.attention.numerical).toBeCloseTo(
    mean(({ attention }) => attention.numerical),
    6,
  );
  expect(worthSentence).toMatch(/^Its worth is dull: it looks like an update/);
});

test('every field of the author can be edited', async () => {
  const { explained, expectRescored } = await starExplained();
  const author = { following: 9, lists: 4, posts: 70, verified: false, defaultPicture: true, bio: 'Goalkeeper' };
  const { outcome } = await explained({ ...author, accountDays: 2 });
  await expectRescored(outcome, {
    ...STAR,
    author: { ...STAR.author, ...author, createdAt: atMinute(95 - 2 * 24 * 60) },
  });
});
