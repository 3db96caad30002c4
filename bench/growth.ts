// Each feature at three sizes, each ten times the last. None may cost much more than ten times as much.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { runViewers } from '../src/main/features/audience/evaluation/choice-logs.ts';
import { readAllPosts } from '../src/main/posts/read-posts.ts';
import { crowdFile } from './crowd.ts';
import {
  DATA,
  LARGE,
  type Row,
  matchFiles,
  median,
  millisecondsOf,
  repeat,
  scratchFile,
  scratchFolder,
  startServe,
  touchline,
} from './measure.ts';

/** Sorting and indexes take n log n, and one run has noise. A quadratic step would show as about 100. */
const MOST_GROWTH = 15;
const MATCH = matchFiles(LARGE).match;

type Costs = Record<string, Omit<Row, 'name'>>;

async function grow(largest: number, things: string, measure: (size: number) => Promise<Costs>): Promise<Row[]> {
  const sizes = [largest / 100, largest / 10, largest];
  const costs = await repeat(sizes.length, (index) => measure(sizes[index]!));
  return Object.keys(costs[0]!).flatMap((name) => [
    ...sizes.map((size, index) => ({
      name: `${name}, ${size.toLocaleString('en')} ${things}`,
      ...costs[index]![name]!,
    })),
    { name: `${name}: growth`, value: costs[2]![name]!.value / costs[1]![name]!.value, unit: '×', limit: MOST_GROWTH },
  ]);
}

async function command(name: string, ...args: string[]): Promise<Costs> {
  const { seconds, megabytes } = await touchline([...name.split(' '), ...args]);
  return { [name]: { value: seconds, unit: 's' }, [`${name}, memory`]: { value: megabytes, unit: 'MB' } };
}

async function fileCommands(size: number): Promise<Costs> {
  const posts = await crowdFile(size);
  return {
    ...(await command('import', posts, '--match', MATCH)),
    ...(await command('rank', posts, '--match', MATCH, '--top', '20')),
    ...(await command('moments', posts, '--match', MATCH)),
    ...(await command('topics', posts)),
    ...(await command('report', posts, '--match', MATCH, '--out', join(scratchFolder(), 'report.html'))),
  };
}

async function storedMatch(size: number): Promise<Costs> {
  await using server = await startServe();
  const { call } = server;
  const costs: Costs = {};
  async function time<Item>(name: string, items: Item[], work: (item: Item) => Promise<unknown>) {
    const times = await repeat(items.length, (index) => millisecondsOf(() => work(items[index]!)));
    costs[`HTTP, ${name}`] = { value: median(times), unit: 'ms' };
  }
  const placed = async (request: { matchId: number }) => {
    while ((await call('match', request)).pending > 0) await setTimeout(20);
  };

  const match = JSON.parse(readFileSync(MATCH, 'utf8'));
  const matchId = (await call('import', { paths: [await crowdFile(size)], match })).matchId!;
  await placed({ matchId });
  const { cards } = await call('queue', { matchId, limit: 9 });
  await time('search', ['goal', 'the', 'ref', 'city win', 'pen'], (search) => call('queue', { matchId, search }));
  await time('an explanation', cards, ({ post }) => call('lab/explain', { matchId, postId: post.id }));
  await time('topics', [matchId], () => call('topics', { matchId }));
  await time('the report', [matchId], () => call('lab/report', { matchId }));
  const { toMs } = await call('replay/start', { matchId, playing: false });
  await time("a replay's jump to the end", [toMs], async (positionMs) => {
    const replay = await call('replay/control', { positionMs });
    while ((await call('replay', {})).replay!.seeking) await setTimeout(20);
    await placed(replay);
  });
  return costs;
}

async function training(): Promise<Row[]> {
  const posts = await readAllPosts([join(DATA, 'engagement/covid-2021.jsonl.gz')]);
  return grow(90_000, 'posts', async (size) => {
    const lines = posts.slice(0, size).map((post) => JSON.stringify(post));
    const options = [
      '--task',
      'engagement',
      '--data',
      scratchFile('posts.jsonl', lines.join('\n')),
      '--out',
      scratchFolder(),
    ];
    // This fills the embedding cache. `score` shows how the encoder's cost grows.
    await command('train', ...options, '--steps', 'prepare');
    return command('train', ...options);
  });
}

function audience(): Promise<Row[]> {
  const [header, ...lines] = runViewers(DATA, 'log', 0).trim().split('\n');
  const viewers = [...Map.groupBy(lines, (line) => line.split(',', 1)[0]).values()];
  return grow(viewers.length, 'viewers', async (size) => {
    const [log, model] = [
      scratchFile('log.csv', [header, ...viewers.slice(0, size).flat()].join('\n')),
      scratchFolder(),
    ];
    return {
      ...(await command('audience train', log, '--out', model)),
      ...(await command('audience recommend', log, '--model', model)),
    };
  });
}

export const benchGrowth = async (): Promise<Row[]> => [
  ...(await grow(300_000, 'posts', fileCommands)),
  ...(await grow(100_000, 'posts', async (size) => command('score', await crowdFile(size), '--match', MATCH))),
  ...(await grow(300_000, 'posts', storedMatch)),
  ...(await training()),
  ...(await audience()),
];
