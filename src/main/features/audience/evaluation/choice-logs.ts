import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HOUR_MS } from '../../../../shared/durations.ts';
import { InputError } from '../../../base/errors.ts';
import { readAllPosts } from '../../../posts/read-posts.ts';
import { readLog } from '../log/read-log.ts';
import { DEFAULT_MOST_TOPICS } from '../topics/topic-model.ts';
import { type FileTraining, prepareLog } from '../train-on-file.ts';

const PERIOD_MS = 12 * HOUR_MS;
const REAL_FROM_MS = Date.parse('2016-01-25');
const REAL_PERIODS = 14;

const eventsIn = async (path: string) => (await Array.fromAsync(readLog(path))).flat();

const defaults = (seed: number): FileTraining => ({
  variant: 'best',
  target: 'all',
  periodMs: PERIOD_MS,
  leastActivity: 0,
  mostTopics: DEFAULT_MOST_TOPICS,
  seed,
});

/** Runs the simulator that lies beside the data. It alone knows its viewers' true chances. */
export function runViewers(data: string, command: 'log' | 'judge', seed: number, input?: string): string {
  const script = join(data, '../tools/viewers.py');
  if (!existsSync(script)) throw new InputError(`--data: the simulated figures need ${script}.`);
  return execFileSync('python3', [script, command, String(seed)], { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

export async function simulatedLog(data: string, seed: number) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'touchline-viewers-'));
  const path = join(folder.path, 'log.csv');
  writeFileSync(path, runViewers(data, 'log', seed));
  const [written, training] = [await eventsIn(path), defaults(seed)];
  return { written, training, prepared: prepareLog(written, training) };
}

export async function realLog(data: string, seed: number) {
  const posts = await readAllPosts([join(data, 'audience/news-posts.jsonl.gz')]);
  const training = { ...defaults(seed), posts, fromMs: REAL_FROM_MS, toMs: REAL_FROM_MS + REAL_PERIODS * PERIOD_MS };
  return { training, prepared: prepareLog(await eventsIn(join(data, 'audience/news-engagements.csv.gz')), training) };
}
