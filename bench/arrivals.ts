import { setTimeout } from 'node:timers/promises';
import type { Call } from '../src/shared/contract/index.ts';
import type { Post } from '../src/shared/post.ts';
import { type Row, median, percentile, startServe } from './measure.ts';

export const PACED = { postsPerSecond: 250, batch: 5 };
export const FLOOD_BATCH = 500;
const POLL_MS = 5;
/** Time to count each match's posts before the first batch leaves. */
const LEAD_MS = 500;

interface Batch {
  matchId: number;
  posts: Post[];
}

export const inBatches = (matchId: number, posts: Post[], size: number): Batch[] =>
  Array.from({ length: Math.ceil(posts.length / size) }, (_, at) => ({
    matchId,
    posts: posts.slice(at * size, (at + 1) * size),
  }));

/** A fresh `serve` process whose encoder has loaded, and rescores beside the intake as it would live. */
export async function startWarmServe() {
  const server = await startServe();
  await server.call('score', { posts: [{ text: 'Warming up' }] });
  while ((await server.call('status', {})).backlog > 0) await setTimeout(50);
  return server;
}

/** How many of a match's posts are scored, judged and in its queues. */
async function placedIn(call: Call, matchId: number) {
  const { posts, pending } = await call('match', { matchId });
  return posts - pending;
}

/** Resolves once every post is in its queue. */
export async function fill(call: Call, matchId: number, posts: Post[]) {
  for (const batch of inBatches(matchId, posts, FLOOD_BATCH)) await call('posts', batch);
  while ((await call('match', { matchId })).pending > 0) await setTimeout(50);
}

/** Reads the matches' queues in turn, as consoles would, until the work ends. */
export async function whileReading<Result>(call: Call, matchIds: number[], everyMs: number, work: Promise<Result>) {
  const done = new AbortController();
  const read = async () => {
    for (let turn = 0; !done.signal.aborted; turn++) {
      const matchId = matchIds[turn % matchIds.length]!;
      await Promise.all([call('queue', { matchId, view: 'reactions' }), setTimeout(everyMs)]);
    }
  };
  const [result] = await Promise.all([work.finally(() => done.abort()), read()]);
  return result;
}

/**
 * For each batch, the time from when it was due to be sent until its match is seen to have placed it. Batches leave
 * on the clock, whatever the server does. One watcher serves them all, so that a slow server is not asked more often.
 */
async function delaysIn(call: Call, matchId: number, batches: { batch: Batch; dueMs: number }[]) {
  let placed = await placedIn(call, matchId);
  let wanted = placed;
  const answers = batches.map(async ({ batch, dueMs }) => {
    await setTimeout(Math.max(0, dueMs - performance.now()));
    const { added } = await call('posts', batch);
    if (added < batch.posts.length) throw new Error('A post was sent twice.');
  });
  const delays: number[] = [];
  for (const [at, { batch, dueMs }] of batches.entries()) {
    await answers[at];
    wanted += batch.posts.length;
    while (placed < wanted && (placed = await placedIn(call, matchId)) < wanted) await setTimeout(POLL_MS);
    delays.push(performance.now() - dueMs);
  }
  return delays;
}

export async function timeArrivals(call: Call, batches: Batch[], setting: string): Promise<Row[]> {
  const startMs = performance.now() + LEAD_MS;
  const timed = batches.map((batch, at) => ({
    batch,
    dueMs: startMs + (1000 * at * PACED.batch) / PACED.postsPerSecond,
  }));
  const byMatch = Map.groupBy(timed, ({ batch }) => batch.matchId);
  const delays = (await Promise.all(Array.from(byMatch, ([id, own]) => delaysIn(call, id, own)))).flat();
  const name = `arrival to queue at ${PACED.postsPerSecond} posts/s, ${setting}`;
  return [
    { name: `${name}: median`, value: median(delays), unit: 'ms' },
    { name: `${name}: p99`, value: percentile(delays, 0.99), unit: 'ms', limit: 100 },
  ];
}
