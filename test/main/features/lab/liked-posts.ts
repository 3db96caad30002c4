import { expect } from 'vitest';
import { demoPosts } from '../../../../src/main/features/demo/demo-match.ts';
import { splitOf } from '../../../../src/main/learning/training/split.ts';

/** Distinct posts of the demo match, with invented likes that follow their authors' followers. */
export function likedPosts(count) {
  const distinct = [...new Map(demoPosts().map((post) => [post.text.toLowerCase(), post])).values()];
  const stride = Math.floor(distinct.length / count);
  return Array.from({ length: count }, (_, index) => {
    const { text, createdAt, author, media } = distinct[index * stride];
    const likes = Math.round(Math.sqrt(author.followers ?? 0) / 10) + (index % 3);
    return { id: `liked-${index}`, text, createdAt, author, media, likes };
  });
}

/** Every post of a match, as the Lab's table has it. */
export async function rowsOf({ call }, matchId, request = {}) {
  const { keys } = await call('lab/select', { matchId, ...request });
  const rows = [];
  for (let from = 0; from < keys.length; from += 250) {
    rows.push(...(await call('lab/rows', { matchId, keys: keys.slice(from, from + 250) })).rows);
  }
  return rows;
}

/** Some posts from each side of the split: as few as retraining takes, with a little to spare. */
export const enoughToRetrain = (rows) =>
  [...Map.groupBy(rows, ({ post }) => splitOf(post.id))].flatMap(([side, some]) =>
    some.slice(0, side === 'train' ? 40 : 8),
  );

export async function finished({ call }) {
  const job = async () => (await call('lab/job', {})).job;
  await expect.poll(async () => (await job()).state, { timeout: 900_000, interval: 200 }).not.toBe('running');
  return job();
}
