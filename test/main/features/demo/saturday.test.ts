import { expect, test } from 'vitest';
import { demoPosts } from '../../../../src/main/features/demo/demo-match.ts';
import { demoSaturday } from '../../../../src/main/features/demo/saturday.ts';
import { knownTeam } from '../../../../src/main/football/matches/known-teams.ts';
import { Post } from '../../../../src/shared/post.ts';

test('the demo’s Saturday has no real club, and marks every match and post as invented', () => {
  const matches = demoSaturday();
  expect(matches).toHaveLength(4);
  for (const { match } of matches)
    expect([match.isInvented, knownTeam(match.home.name), knownTeam(match.away.name)]).toEqual([
      true,
      undefined,
      undefined,
    ]);
  const posts = matches.flatMap((each) => each.posts());
  for (const post of posts) {
    expect(Post.parse(post).network).toBe('sample');
    expect(post.text).not.toMatch(/[{}|$]|undefined/);
  }
  const ids = [...posts, ...demoPosts()].map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
});
