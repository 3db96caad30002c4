import { readMatch } from '../src/main/football/matches/resolve-match.ts';
import type { Call } from '../src/shared/contract/index.ts';
import { FLOOD_BATCH, PACED, fill, inBatches, startWarmServe, timeArrivals, whileReading } from './arrivals.ts';
import { variedPosts } from './crowd.ts';
import { LARGE, type Row, matchFiles } from './measure.ts';

const FLOOR_POSTS_PER_SECOND = 5000;
const FLOOD = { thirdMs: 20_000, mostPosts: 1_000_000 };
const STEADY = { seconds: 20, after: 20_000 };

async function onMatch(work: (call: Call, matchId: number) => Promise<Row[]>) {
  await using server = await startWarmServe();
  const { id } = await server.call('matches/create', { match: readMatch(matchFiles(LARGE).match) });
  return await work(server.call, id);
}

/** A minute of posts, sent as fast as they are answered. The backlog is those that are stored but in no queue. */
async function flood(call: Call, matchId: number): Promise<Row[]> {
  const posts = await variedPosts(FLOOD.mostPosts);
  const [rates, backlogs]: [number[], number[]] = [[], []];
  let placed = 0;
  while (rates.length < 3) {
    const [startMs, before] = [performance.now(), placed];
    let backlog = 0;
    while (performance.now() - startMs < FLOOD.thirdMs) {
      await call('posts', { matchId, posts: Array.from({ length: FLOOD_BATCH }, () => posts.next().value) });
      const { posts: stored, pending } = await call('match', { matchId });
      [placed, backlog] = [stored - pending, Math.max(backlog, pending)];
    }
    rates.push((1000 * (placed - before)) / (performance.now() - startMs));
    backlogs.push(backlog);
  }
  const [slowest, fastest] = [Math.min(...rates), Math.max(...rates)];
  return [
    {
      name: 'a minute of varied posts over HTTP, placed in the slowest 20 s',
      value: slowest,
      spread: [slowest, fastest],
      unit: 'posts/s',
      floor: FLOOR_POSTS_PER_SECOND,
    },
    // A flat backlog never holds more than a second's posts.
    ...['first', 'second', 'last'].map((third, at) => ({
      name: `the greatest backlog in the ${third} 20 s`,
      value: backlogs[at]!,
      unit: 'posts',
      limit: FLOOR_POSTS_PER_SECOND,
    })),
  ];
}

async function steady(call: Call, matchId: number): Promise<Row[]> {
  const count = STEADY.after + PACED.postsPerSecond * STEADY.seconds;
  const posts = (await variedPosts(count)).take(count).toArray();
  await fill(call, matchId, posts.slice(0, STEADY.after));
  const batches = inBatches(matchId, posts.slice(STEADY.after), PACED.batch);
  return whileReading(call, [matchId], 250, timeArrivals(call, batches, 'one match'));
}

/** The way of a live post, from `POST /v1/posts` to a queue that a console is reading. */
export const benchIntake = async (): Promise<Row[]> => [
  ...(await onMatch((call, matchId) => whileReading(call, [matchId], 1000, flood(call, matchId)))),
  ...(await onMatch(steady)),
];
