import { describe, expect, it } from 'vitest';
import { demoMatch, demoPosts } from '../../../../src/main/features/demo/demo-match.ts';
import { MatchWatcher } from '../../../../src/main/football/match-watcher.ts';
import { scorePosts } from '../../../../src/main/ranking/score-posts.ts';
import { loadModels } from '../../../../src/main/stages/active-models.ts';
import { Post } from '../../../../src/shared/post.ts';

const posts = demoPosts();
const between = (from, to) => posts.filter(({ createdAt }) => createdAt.slice(11) >= from && createdAt.slice(11) < to);

describe('the demo match', () => {
  it('has the real goals, by players in the squad', () => {
    const { events, home } = demoMatch();
    const goals = events.filter(({ kind }) => kind === 'goal');
    expect(goals.map(({ minute, player }) => `${player} ${minute}`)).toEqual([
      'Bukayo Saka 56',
      'Gabriel Martinelli 66',
    ]);
    expect(home.squad).toEqual(expect.arrayContaining(goals.map(({ player }) => player)));
  });

  it('gives the same few thousand posts on every call, in time order', () => {
    expect(demoPosts()).toEqual(posts);
    expect(new Set(posts.map(({ id }) => id)).size).toBeGreaterThan(3000);
    expect(posts.map(({ createdAt }) => createdAt)).toEqual(posts.map(({ createdAt }) => createdAt).sort());
  });

  it('marks every post as a sample, by a handle that no network allows', () => {
    for (const post of posts) {
      expect(Post.parse(post).network).toBe('sample');
      expect(post.author.handle).toMatch(/^[a-z\d]+(?:-[a-z\d]+)+$/);
      expect(post.text).not.toMatch(/[{}|]|undefined|(?<!https):\/\/|https:\/\/(?!\w+\.example\/)/);
    }
  });

  it('is mostly noise, as a real crowd is', async () => {
    const sample = posts.filter((_, index) => index % 6 === 0);
    const scored = await scorePosts(sample, { models: loadModels('/nowhere') });
    const shareOf = (test) => scored.filter(test).length / scored.length;
    const airable = shareOf(({ held, worth }) => held.length === 0 && worth >= 1.5);
    expect(airable).toBeGreaterThan(0.15);
    expect(airable).toBeLessThan(0.4);
    for (const reason of ['spam', 'language', 'repost', 'swearing'])
      expect(
        shareOf(({ held }) => held.includes(reason)),
        reason,
      ).toBeGreaterThan(0.005);
  });

  it('teaches its crowd’s names as terms, and none from a promotion that has no link', () => {
    const watcher = new MatchWatcher(demoMatch());
    for (const post of posts) watcher.observe(post);
    const terms = watcher.learntTerms.map(({ term }) => term);
    expect(terms).toContain('Auba');
    expect(terms.join()).not.toMatch(/betting|tips|acca|whatsapp/i);
  });

  it('gives most posts next to no likes, and large accounts hundreds', () => {
    const likes = posts.map((post) => post.likes).toSorted((a, b) => a - b);
    expect(likes[likes.length >> 1]).toBeLessThan(2);
    expect(likes.at(-10)).toBeGreaterThan(100);
  });

  it('bursts within a minute of each goal', () => {
    expect(between('13:43:20', '13:44:20').length).toBeGreaterThan(8 * between('13:42:20', '13:43:20').length);
    expect(between('13:53:20', '13:54:20').length).toBeGreaterThan(5 * between('13:52:20', '13:53:20').length);
  });

  it('lets no big account give a score before it happens', () => {
    const said = (from, to) =>
      between(from, to)
        .filter(({ author }) => author.followers > 20_000)
        .flatMap(({ text }) => text.match(/\b\d-\d\b/g) ?? []);
    expect(new Set(said('00', '13:43:20'))).toEqual(new Set(['0-0']));
    expect(new Set(said('13:43:20', '13:53:20'))).toEqual(new Set(['1-0']));
  });
});
