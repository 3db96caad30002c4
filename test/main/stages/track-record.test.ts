import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  History,
  RECORD_POSTS,
  mediaEffect,
  withUsualLikes,
} from '../../../src/main/stages/engagement/track-record.ts';
import { startCore } from '../../support/core.ts';

const at = (minute) => new Date(Date.UTC(2021, 10, 27, 12, minute)).toISOString();
const post = (id, minute, likes, author = 'a') => ({
  id: `${id}`,
  text: '',
  createdAt: minute === undefined ? undefined : at(minute),
  likes,
  author: { id: author },
});

const NO_MEDIA = { mediaPosts: 0, mediaSurplus: 0 };
const pictured = (each) => ({ ...each, media: [{ kind: 'photo' }] });

function historyOf(...posts) {
  const history = new History();
  for (const each of posts) history.add(each);
  return history;
}

it('is the mean log likes of the same author’s earlier posts, each once', () => {
  const history = historyOf(post(1, 0, 9), post(1, 0, 9), post(2, 1, 999), post(3, 1, 5, 'b'), post(4, 1, undefined));
  expect(history.recordOf(post(9, 5))).toEqual({ posts: 2, meanLogLikes: 2, ...NO_MEDIA });
  expect(history.recordOf(post(9, 5, 0, 'c'))).toBeUndefined();
  expect(history.recordOf({ id: '9', text: '' })).toBeUndefined();
});

it('counts an undated post only when told that it is earlier, and never the post itself', () => {
  const undated = [post(1, undefined, 9), post(2, undefined, 99_999)];
  expect(historyOf(...undated).recordOf(post(3, 0))).toBeUndefined();
  const history = new History({ undatedAreEarlier: true });
  for (const each of undated) history.add(each);
  expect(history.recordOf(post(2, 0))).toEqual({ posts: 1, meanLogLikes: 1, ...NO_MEDIA });
  expect(history.recordOf(post(2, undefined))).toEqual({ posts: 1, meanLogLikes: 1, ...NO_MEDIA });
});

it('covers only the latest posts', () => {
  const recent = Array.from({ length: RECORD_POSTS }, (_, i) => post(`r${i}`, 10 + i, 9));
  expect(historyOf(...recent, post('old', 0, 99_999)).recordOf(post(9, 500))).toEqual({
    posts: RECORD_POSTS,
    meanLogLikes: 1,
    ...NO_MEDIA,
  });
});

it('owes nothing to posts of the same time or later, or to the order of adding', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(20), fc.nat(1000)), { maxLength: 120, size: 'max' }),
      fc.nat(20),
      (pairs, now) => {
        const posts = pairs.map(([minute, likes], id) => post(id, minute, likes));
        const earlier = posts.filter(({ createdAt }) => createdAt < at(now)).toReversed();
        expect(historyOf(...posts).recordOf(post('x', now))).toEqual(historyOf(...earlier).recordOf(post('x', now)));
      },
    ),
  );
});

it('tells what media is worth to an author, once they have posted both with and without', () => {
  const effectsOf = (...posts) =>
    [true, false].map((has) => mediaEffect(historyOf(...posts).recordOf(post(9, 9)), has));
  const pictures = [1, 2, 3].map((id) => pictured(post(id, id, 999)));
  expect(effectsOf(...pictures, post(4, 4, 9))).toEqual([0.375, -0.75]);
  for (const effect of [...effectsOf(...pictures), ...effectsOf(post(4, 4, 9))]) expect(effect).toBeCloseTo(0);
});

it('leaves media less to add as the usual likes are edited down, and no more as they go up', () => {
  const record = historyOf(pictured(post(1, 1, 999)), post(2, 2, 9)).recordOf(post(9, 9));
  expect([0, 1, 2, 4].map((usual) => withUsualLikes(record, usual).mediaSurplus)).toEqual([0, 0.5, 1, 1]);
});

it('is the same from the stored archive as from a history file', async () => {
  const { services } = await startCore();
  let authors = 0;
  const entries = fc.array(fc.tuple(fc.option(fc.nat(1000), { nil: undefined }), fc.boolean()), {
    maxLength: 80,
    size: 'max',
  });
  await fc.assert(
    fc.property(entries, fc.nat(90), (drawn, now) => {
      const author = `author-${authors++}`;
      const posts = drawn.map(([likes, hasMedia], minute) => {
        const plain = post(`${author}-${minute}`, minute, likes, author);
        return hasMedia ? pictured(plain) : plain;
      });
      services.db.transaction(() => posts.forEach((each) => services.posts.add(each, false)));
      const next = post('next', now, undefined, author);
      const [stored, given] = [
        services.posts.recordOf(post('next', now + 6 * 60, undefined, author)),
        historyOf(...posts).recordOf(next),
      ];
      expect(stored?.posts).toBe(given?.posts);
      for (const field in given) expect(stored[field]).toBeCloseTo(given[field], 9);
    }),
    { numRuns: 30 },
  );
});
