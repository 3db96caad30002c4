import { expect, test } from 'vitest';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { MATCHES } from '../../../../src/main/learning/engagement/rows.ts';
import { mean } from '../../../../src/main/learning/evaluation/statistics.ts';
import { likesExamples } from '../../../../src/main/learning/tuning/likes-examples.ts';
import { TuningSettings } from '../../../../src/main/learning/tuning/settings.ts';

/** Likes follow the followers, and are ten times as many for a goal. Words and bios are alike in length. */
function rowsOf(count, collection = 'engagement/news.jsonl') {
  return Array.from({ length: count }, (_, id) => {
    const [followers, isGoal] = [id % 2 ? 100_000 : 100, id % 4 < 2];
    const author = { followers, bio: `Fan number ${id % 10}` };
    const likes = (followers / 10) * (isGoal ? 10 : 1);
    return { post: { id: `${id}`, text: isGoal ? 'A goal' : 'A foul', likes, author }, collection, file: collection };
  });
}

async function examplesOf(train, settings = {}) {
  const context = { random: seededRandom(1), progress: async () => {} };
  return (await likesExamples({ train, validation: rowsOf(40) }, TuningSettings.parse(settings), context)).train;
}

test('a post is labels what its words add to its likes, and nothing of its author’s reach', async () => {
  const posts = (await examplesOf(rowsOf(20_000))).filter(({ engagement }) => engagement);
  const liftOf = (kind) => mean(posts.filter((_, id) => id % 4 === kind).map(({ engagement }) => engagement.lift));
  const [smallGoal, bigGoal, smallFoul, bigFoul] = [0, 1, 2, 3].map(liftOf);
  for (const gain of [smallGoal - smallFoul, bigGoal - bigFoul]) expect(gain).toBeCloseTo(1, 1);
  // In log likes, these two are 3 apart.
  expect(Math.abs(bigGoal - smallGoal)).toBeLessThan(0.3);
});

test('each distinct bio is one example, and no example is seen twice', async () => {
  const examples = await examplesOf(rowsOf(400), { epochs: 4 });
  expect(examples.filter(({ bio }) => bio)).toHaveLength(10);
  expect(examples.filter(({ rate }) => rate > 1 / 4)).toEqual([]);
});

test('the likes of matches, and of a file with no emphasis, are not labels', async () => {
  expect(await examplesOf(rowsOf(400, MATCHES))).toEqual([]);
  expect(await examplesOf(rowsOf(400), { emphasis: { news: 0 } })).toEqual([]);
});
