import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { steadyList, waitingChanges } from '../../src/renderer/desk/queue/steady-list.ts';

const cards = (ids, predictedLikes = 0) => [...ids].map((id) => ({ post: { id }, predictedLikes }));
const answer = (ids, fields = {}) => ({ question: 'voices', limit: 3, cards: cards(ids), ...fields });
const order = (list) => list.cards.map(({ post }) => post.id).join('');

test('whatever the core answers, a list held still keeps every card in its place, once', async () => {
  const ids = fc.shuffledSubarray([...'abcdefghij'], { minLength: 1 });
  await fc.assert(
    fc.property(ids, fc.array(ids), (first, later) => {
      let shown = answer(first, { limit: first.length });
      for (const next of later) {
        const before = order(shown);
        shown = steadyList(shown, answer(next, { limit: Math.max(shown.limit, next.length) }), true);
        expect(order(shown).slice(0, before.length)).toBe(before);
        expect(new Set(order(shown)).size).toBe(shown.cards.length);
      }
    }),
  );
});

test('a card held still shows its latest figures', () => {
  const shown = steadyList(answer('ab'), answer('', { cards: cards('ba', 7) }), true);
  expect(shown.cards).toEqual(cards('ab', 7));
});

test('the next page joins the end, and a new leader goes on waiting', () => {
  expect(order(steadyList(answer('abc'), answer('xabcde', { limit: 6 }), true))).toBe('abcde');
});

test.each([
  ['nobody is working in it', answer('abc'), false],
  ['the editor changed a filter', answer('abc', { question: 'held' }), true],
  ['it was empty', answer(''), true],
])('a list redraws at once when %s', (_why, shown, still) => {
  expect(order(steadyList(shown, answer('xyz'), still))).toBe('xyz');
});

test('the counter tells new posts from a new order', () => {
  expect(waitingChanges(cards('abc'), cards('xab'))).toEqual({ added: 1, departed: new Set('c'), differs: true });
  expect(waitingChanges(cards('abc'), cards('bac'))).toEqual({ added: 0, departed: new Set(), differs: true });
  expect(waitingChanges(cards('abc'), cards('abc')).differs).toBe(false);
});
