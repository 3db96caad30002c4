import { Agent, get } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { appRoot } from '../src/main/base/paths.ts';
import { seededRandom } from '../src/main/base/random.ts';
import { splitExamples } from '../src/main/features/audience/choice/examples.ts';
import { realLog, runViewers, simulatedLog } from '../src/main/features/audience/evaluation/choice-logs.ts';
import { historyBefore } from '../src/main/features/audience/log/history.ts';
import { topicLabel } from '../src/shared/contract/audience.ts';
import type { FeedSlate } from '../src/shared/viewer-feed.ts';
import { crowdFile } from './crowd.ts';
import {
  DATA,
  LARGE,
  type Row,
  type Server,
  matchFiles,
  millisecondsOf,
  percentile,
  repeat,
  runProcess,
  scratchFile,
  scratchFolder,
  startServe,
  summary,
  touchline,
} from './measure.ts';
import { preparePeers } from './peers.ts';

const FEED = { approvedEach: 3, viewers: 2000, connections: 16, seconds: 10, panics: 100 };

/** A live desk with approved posts, and a model trained on the simulated log, relabelled as the match's topics. */
async function stockFeed({ call }: Server, log: string) {
  const { posts } = matchFiles(LARGE);
  const matchId = (await call('import', { paths: [posts], match: 'Manchester City v Newcastle' })).matchId!;
  const { topics } = await call('topics', { matchId });
  const relabelled = log.replace(/(?<=,p\d+-\d+,)\d+/g, (place) =>
    topicLabel(topics[Number(place) % topics.length]!.id),
  );
  await call('audience/import', { matchId, path: scratchFile('log.csv', relabelled) });
  await call('audience/settings/update', { periodMinutes: 720 });
  await call('audience/train', { matchId });
  await call('desk/mode', { mode: 'live' });
  for (const { id } of topics) {
    for (const { post, version } of (await call('queue', { matchId, topic: id, limit: FEED.approvedEach })).cards) {
      // The encoder may hold a post that the fast lane passed.
      await call('desk/approve', { matchId, postId: post.id, version }).catch(() => {});
    }
  }
}

async function benchFeed(log: string): Promise<Row[]> {
  await using server = await startServe();
  await stockFeed(server, log);
  const { feedToken } = await server.call('audience/settings', {});
  const agent = new Agent({ keepAlive: true });
  let [asked, served, isOver] = [0, 0, false];
  const slate = () =>
    new Promise<FeedSlate>((resolve, reject) => {
      const url = `${server.origin}/feed/slate?token=${feedToken}&viewer=v${asked++ % FEED.viewers}`;
      get(url, { agent }, (response) => resolve(json(response) as Promise<FeedSlate>)).on('error', reject);
    });
  const viewers = Array.from({ length: FEED.connections }, async () => {
    while (!isOver) if ((await slate()).posts.length > 0) served++;
  });
  const seconds = (await millisecondsOf(() => setTimeout(FEED.seconds * 1000))) / 1000;
  const rate = served / seconds;

  const panics = await repeat(FEED.panics, async () => {
    await server.call('desk/resume', {});
    await setTimeout(100);
    return millisecondsOf(() => server.call('desk/panic', {}));
  });
  isOver = true;
  await Promise.all(viewers);
  agent.destroy();
  return [
    { name: 'viewer feed: personal slates served and logged', value: rate, unit: '/s', floor: 500 },
    {
      name: 'viewer feed: panic, sent to answered, p99 under that load',
      value: percentile(panics, 0.99),
      unit: 'ms',
      limit: 100,
    },
  ];
}

export async function benchAudience(): Promise<Row[]> {
  const [posts, log] = [await crowdFile(30_000), runViewers(DATA, 'log', 0)];
  const secondsOf = async (args: string[]) => summary(await repeat(3, async () => (await touchline(args)).seconds));
  const train = ['audience', 'train', scratchFile('log.csv', log), '--out', scratchFolder()];
  return [
    { name: 'topics: 30,000 posts, 50 topics', ...(await secondsOf(['topics', posts])), unit: 's', limit: 10 },
    { name: 'audience train: the simulated log', ...(await secondsOf(train)), unit: 's', limit: 60 },
    ...(await benchFeed(log)),
  ];
}

/** LightGBM on the very splits that `evaluate` gives the networks. */
export async function benchChoicePeer(): Promise<Row[]> {
  const python = preparePeers();
  const logs = { 'simulated viewers': await simulatedLog(DATA, 0), 'real log': await realLog(DATA, 0) };
  const rows: Row[] = [];
  for (const [name, { prepared, training }] of Object.entries(logs)) {
    const { log, published } = prepared;
    const viewers = log.hasImpressions ? [...log.viewers] : [];
    const next = viewers.map(([, visits]) => ({ history: historyBefore(visits, log.lastPeriod + 1) }));
    const splits = splitExamples(log, { ...training, published }, seededRandom(0));
    const examples = scratchFile('examples.json', JSON.stringify({ ...splits, topics: log.topics, next }));
    const { stdout } = await runProcess(python, [join(appRoot, 'bench/peers/lightgbm_choice.py'), examples]);
    const { auc, crossEntropy, slates } = JSON.parse(stdout);
    const row = (figure: string, value: number) => rows.push({ name: `LightGBM, ${name}: ${figure}`, value, unit: '' });
    row('AUC', auc);
    row('cross-entropy', crossEntropy);
    const lines = viewers.map(([user], index) => JSON.stringify({ user, topics: slates[index] }));
    if (lines.length > 0)
      row('share of the best slate value', parseFloat(runViewers(DATA, 'judge', 0, lines.join('\n'))));
  }
  return rows;
}
