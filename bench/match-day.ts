import { statSync } from 'node:fs';
import { readMatch } from '../src/main/football/matches/resolve-match.ts';
import { readAllPosts } from '../src/main/posts/read-posts.ts';
import type { Call } from '../src/shared/contract/index.ts';
import { MINUTE_MS } from '../src/shared/durations.ts';
import { type Post, timeOf } from '../src/shared/post.ts';
import { PACED, fill, inBatches, startWarmServe, timeArrivals, whileReading } from './arrivals.ts';
import { type Row, matchFiles, matchNames, median, repeat } from './measure.ts';
import { panicTimer } from './panic.ts';

const MATCHES = 10;
const SECONDS = 60;
const PLAYED_MS = 30 * MINUTE_MS;
/** Each match's queue is read once a second. */
const READ_EVERY_MS = 1000 / MATCHES;

/** A real match, moved in time so that it is being played. Gives the rest of its posts, in batches. */
async function kickOff(call: Call, name: string) {
  const files = matchFiles(name);
  const match = readMatch(files.match);
  const nowInMatchMs = Date.parse(match.kickoff!) + PLAYED_MS;
  const moved = (timeMs: number) => new Date(timeMs + Date.now() - nowInMatchMs).toISOString();
  const kickoff = moved(Date.parse(match.kickoff!));
  const { id: matchId } = await call('matches/create', { match: { ...match, kickoff, events: [] } });
  // Matches of one afternoon share some posts.
  const byId = new Map((await readAllPosts([files.posts])).map((post) => [`${post.id}-${matchId}`, post]));
  const posts = Array.from(byId, ([id, post]): Post => ({ ...post, id }));
  const { past = [], coming = [] } = Object.groupBy(posts, (post) =>
    timeOf(post)! < nowInMatchMs ? 'past' : 'coming',
  );
  await fill(
    call,
    matchId,
    past.map((post) => ({ ...post, createdAt: moved(timeOf(post)!) })),
  );
  const batches = inBatches(matchId, coming, PACED.batch).map((batch) => ({
    afterMs: timeOf(batch.posts[0]!)! - nowInMatchMs,
    // The feed dates them as they come.
    batch: { matchId, posts: batch.posts.map((post) => ({ ...post, createdAt: undefined })) },
  }));
  return { matchId, batches };
}

/** Arrivals and panics together, while the ten largest matches are live and every queue is being read. */
export async function benchMatchDay(): Promise<Row[]> {
  const bytesOf = (name: string) => statSync(matchFiles(name).posts).size;
  const names = matchNames().toSorted((a, b) => bytesOf(b) - bytesOf(a));
  await using server = await startWarmServe();
  const { call } = server;
  const matches = await repeat(MATCHES, (at) => kickOff(call, names[at]!));
  const matchIds = matches.map(({ matchId }) => matchId);
  const batches = matches
    .flatMap((match) => match.batches)
    .toSorted((a, b) => a.afterMs - b.afterMs)
    .slice(0, (SECONDS * PACED.postsPerSecond) / PACED.batch)
    .map(({ batch }) => batch);
  const timePanic = await panicTimer(server, matchIds[0]!);

  const endMs = performance.now() + 1000 * SECONDS;
  async function timePanics() {
    const timesMs: number[] = [];
    while (performance.now() < endMs) timesMs.push(await timePanic());
    return timesMs;
  }
  const work = Promise.all([timeArrivals(call, batches, 'ten matches'), timePanics()]);
  const [arrivals, panics] = await whileReading(call, matchIds, READ_EVERY_MS, work);
  const name = `panic to cleared output, ten matches, of ${panics.length}`;
  return [
    ...arrivals,
    { name: `${name}: median`, value: median(panics), unit: 'ms' },
    { name: `${name}: slowest`, value: Math.max(...panics), unit: 'ms', limit: 100 },
  ];
}
