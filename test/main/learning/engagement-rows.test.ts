import { expect, test } from 'vitest';
import { loadRows } from '../../../src/main/learning/engagement/rows.ts';
import { archive, inventedPosts } from './training/archive.ts';

test('likes in a test file are not trained on', async () => {
  const posts = inventedPosts(30, { profiles: false, level: 1 });
  const data = archive({ 'season.jsonl': posts.slice(0, 20), 'season.test.jsonl': posts.slice(20) });

  const rows = await loadRows({ data, count() {}, async progress() {} });

  expect(rows.filter(({ post }) => post.likes !== undefined).map(({ file }) => file)).toEqual(
    Array(20).fill('season.jsonl'),
  );
});
