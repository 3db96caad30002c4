import { expect, test } from 'vitest';
import { reportOfPosts } from '../../../src/main/features/report/of-files.ts';
import { reportOfStored } from '../../../src/main/features/report/of-stored.ts';
import { parseMatch } from '../../../src/main/football/matches/resolve-match.ts';
import { postsIn } from '../../../src/main/posts/request-posts.ts';
import { QueueRequest } from '../../../src/shared/contract/queues.ts';
import { httpClient } from '../../../src/shared/http-client.ts';
import { touchline } from '../../support/cli.ts';
import { MATCH, atMinute, startCore } from '../../support/core.ts';
import { dataPath, hasData, jsonLines, tempFile } from '../../support/files.ts';
import { airablePosts } from '../../support/posts.ts';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

const idsOf = (shown) => shown.map(({ post }) => post.id);

/** The top posts of the match and of its first goal, in both orders, by every way of asking. Each way has the same records. */
async function topsOf(records, match) {
  const { call, access, services } = await startCore();
  const [file, matchFile] = [
    tempFile('posts.jsonl', jsonLines(records)),
    tempFile('match.json', JSON.stringify(match)),
  ];
  const { matchId } = await call('import', { paths: [file], match });
  const goal = (await call('moments', { matchId })).moments.find(({ kind }) => kind === 'goal');
  const [models, encoder] = [services.engine.scorer.models, await services.engine.encoder()];
  const reports = [
    await reportOfPosts(await postsIn('posts', records), parseMatch(match), models, encoder),
    await reportOfStored(services, call, matchId),
  ];
  const http = httpClient(access.localOrigin, access.token);

  async function agreedTop(by: 'best' | 'likes', moment?: string) {
    const flags = [...(by === 'likes' ? ['--by', by] : []), ...(moment ? ['--moment', moment] : [])];
    const { lines } = await touchline(['rank', file, '--match', matchFile, '--top', '10', '--json', ...flags]);
    const top = lines.map(({ id, similar }) => ({ id, similar }));
    expect((await http('rank', { posts: records, match, top: 10, moment, by })).posts).toMatchObject(top);

    const request = { matchId, momentId: moment, limit: 10, view: by === 'best' ? 'reactions' : undefined };
    await services.queues.readFinal(QueueRequest.parse(request));
    const { cards } = await http('queue', request);
    expect(cards.map(({ post, similar }) => ({ id: post.id, similar }))).toEqual(top);

    for (const report of by === 'best' ? reports : []) {
      const shown = moment ? report.moments.find(({ id }) => id === moment).top : report.top;
      expect(idsOf(shown)).toEqual(idsOf(cards).slice(0, moment ? 3 : 5));
    }
    return top;
  }
  return {
    ofMatch: await agreedTop('best'),
    ofGoal: await agreedTop('best', goal.id),
    likedOfMatch: await agreedTop('likes'),
    likedOfGoal: await agreedTop('likes', goal.id),
  };
}

/** A post in the X API's form, which can be an edit of another. */
const tweet = (number, text, minute, followers, earlier = []) => ({
  id: `146400000000000${number}`,
  text,
  created_at: atMinute(minute),
  edit_history_tweet_ids: [...earlier, number].map((version) => `146400000000000${version}`),
  author: { id: `9${number}`, username: `fan${number}`, name: 'A fan', public_metrics: { followers_count: followers } },
});

test('rank, HTTP, the desk and the report agree on edits, copies and a moment', async () => {
  const cheer = 'What a goal by Saka, Arsenal deserve that after all their pressure';
  const records = [
    ...airablePosts().map(({ text }, at) => tweet(1000 + at, text, 30 + at, 100 * (at + 1))),
    tweet(2000, 'Saka scores a lovely goal for Arsenal and the whole ground is singing', 20, 9_000_000),
    tweet(2001, 'That Saka goal for Arsenal was worth the ticket on its own', 20.5, 300, [2000]),
    ...[1, 2, 3].map((copy) => tweet(3000 + copy, cheer, 20 + copy / 10, 1000 * copy)),
    tweet(4000, 'GOAL! Arsenal 1-0 Newcastle (Saka 20)', 20, 5_000_000),
  ];
  const events = [{ kind: 'goal', minute: 20, side: 'home', player: 'Saka' }];
  const { ofMatch, ofGoal, likedOfGoal } = await topsOf(records, { ...MATCH, events });
  const numbers = (top) => top.map(({ id }) => Number(id.slice(-4)));
  expect(numbers(ofMatch)).not.toContain(2000);
  // The restated score is the most liked, and still comes after the reactions.
  expect(numbers(ofGoal)).toHaveLength(3);
  expect(numbers(ofGoal).at(-1)).toBe(4000);
  expect(numbers(likedOfGoal)[0]).toBe(4000);
  expect(ofGoal.map(({ similar }) => similar).toSorted((a, b) => a - b)).toEqual([0, 0, 2]);
}, 120_000);

test('`score` and the desk predict the same likes, from those that had settled when a post appeared', async () => {
  const [{ author }] = airablePosts();
  const minutes = [-2000, 5, 17];
  const engagementWith = async (likes) => {
    const posts = minutes.map((minute, at) => ({
      ...airablePosts()[at],
      author,
      createdAt: atMinute(minute),
      likes: likes[at],
    }));
    const file = tempFile('posts.jsonl', jsonLines(posts));
    const { call, services } = await startCore();
    const { matchId } = await call('import', { paths: [file], match: MATCH });
    const { id } = posts.at(-1);
    await services.fullLane.ensure([services.posts.byId(id).key]);
    const { engagement } = (await touchline(['score', file, '--json'])).lines.at(-1);
    expect((await call('inspect', { matchId, postId: id })).scores.engagement).toBeCloseTo(engagement, 4);
    return engagement;
  };
  expect(await engagementWith([9000, 0, 0])).toBeGreaterThan((await engagementWith([0, 9000, 9000])) + 0.2);
}, 120_000);

test.skipIf(!hasData)(
  'they agree on a real match',
  async () => {
    const path = dataPath('matches', '2017-09-24-brighton-hove-albion-v-newcastle-united');
    const lines = gunzipSync(readFileSync(`${path}.jsonl.gz`))
      .toString()
      .trim()
      .split('\n');
    const records = lines.map((line) => JSON.parse(line));
    const { ofMatch, ofGoal } = await topsOf(records, JSON.parse(readFileSync(`${path}.json`, 'utf8')));
    expect([ofMatch.length, ofGoal.length]).toEqual([10, 10]);
  },
  240_000,
);
