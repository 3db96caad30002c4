import { EventEmitter, once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { type IncomingMessage, get } from 'node:http';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { readMatch } from '../src/main/football/matches/resolve-match.ts';
import type { Frame } from '../src/shared/air.ts';
import { crowdFile } from './crowd.ts';
import { LARGE, type Row, type Server, matchFiles, median, percentile, startServe } from './measure.ts';

const IMPORT_POSTS = 200_000;
const PANICS = 100;
/** The desk refuses a take within a second of the last. */
const BETWEEN_TAKES_MS = 1000;

/** Listens as an overlay does, and says when a frame has a post and when it has none. */
async function listenAsOverlay({ origin, token }: Server) {
  const overlay = new EventEmitter<{ lit: []; blank: [] }>();
  const [response] = (await once(get(`${origin}/output/frames/live?token=${token}`), 'response')) as [IncomingMessage];
  createInterface({ input: response })
    .on(
      'line',
      (line) =>
        line.startsWith('data: ') && overlay.emit((JSON.parse(line.slice(6)) as Frame).graphic ? 'lit' : 'blank'),
    )
    .on('error', () => {});
  return overlay;
}

/**
 * Goes live, and returns a function that airs a post of the match and then panics. It gives the time from sending
 * panic over HTTP until an overlay's socket has the blank frame.
 */
export async function panicTimer(server: Server, matchId: number): Promise<() => Promise<number>> {
  const { call } = server;
  await call('desk/mode', { mode: 'live' });
  const overlay = await listenAsOverlay(server);
  let approved;
  for (const card of (await call('queue', { matchId })).cards) {
    approved ??= await call('desk/approve', { matchId, postId: card.post.id, version: card.version }).then(
      ({ preview }) => preview,
      () => undefined,
    );
  }
  if (!approved) throw new Error('No post of the match could be approved.');
  const post = { postId: approved.graphic.post.id, version: approved.version };

  return async () => {
    // Each panic sends the post back to review.
    if (!(await call('desk', {})).preview) await call('desk/approve', { matchId, ...post });
    await Promise.all([once(overlay, 'lit'), call('desk/take', post)]);
    // The wait ends at no particular point of the core's work.
    await setTimeout(BETWEEN_TAKES_MS);
    const sentMs = performance.now();
    const cleared = once(overlay, 'blank').then(() => performance.now() - sentMs);
    await call('desk/panic', {});
    return cleared;
  };
}

/** Panics while a large file is being imported. */
export async function benchPanic(): Promise<Row[]> {
  const { posts, match } = matchFiles(LARGE);
  const crowd = await crowdFile(IMPORT_POSTS);
  await using server = await startServe();
  const { call } = server;
  const matchId = (await call('import', { paths: [posts], match: readMatch(match) })).matchId!;
  const timePanic = await panicTimer(server, matchId);

  // Each import has new ids, so that one is running for as long as there are panics to time.
  let importing: Promise<unknown> | undefined;
  const isImporting = () => importing !== undefined;
  const timesMs: number[] = [];
  while (timesMs.length < PANICS) {
    if (!isImporting()) {
      const path = timesMs.length === 0 ? crowd : await renumbered(crowd, timesMs.length);
      importing = call('import', { paths: [path], matchId }).finally(() => (importing = undefined));
    }
    const timeMs = await timePanic();
    if (isImporting()) timesMs.push(timeMs);
  }
  await call('import/cancel', {});
  await importing;
  const name = `panic to cleared output during an import, of ${PANICS}`;
  return [
    { name: `${name}: median`, value: median(timesMs), unit: 'ms' },
    { name: `${name}: p99`, value: percentile(timesMs, 0.99), unit: 'ms', limit: 100 },
  ];
}

async function renumbered(path: string, round: number): Promise<string> {
  const copy = `${path}.${round}.jsonl`;
  await writeFile(copy, (await readFile(path, 'utf8')).replace(/^\{"id":"/gm, `$&${round}-`));
  return copy;
}
