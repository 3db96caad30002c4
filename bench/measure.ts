import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { appRoot } from '../src/main/base/paths.ts';
import { httpClient } from '../src/shared/http-client.ts';

export interface Row {
  name: string;
  value: number;
  unit: string;
  /** The most that is acceptable. */
  limit?: number;
  /** The least that is acceptable. */
  floor?: number;
  /** The least and greatest of several runs. */
  spread?: [number, number];
}

export const DATA = resolve(process.env.TOUCHLINE_DATA ?? join(appRoot, '../shared/data'));
export const CLI = join(appRoot, 'out/main/cli.js');

export const matchFiles = (name: string) => ({
  posts: join(DATA, `matches/${name}.jsonl.gz`),
  match: join(DATA, `matches/${name}.json`),
});

export const matchNames = () =>
  readdirSync(join(DATA, 'matches')).flatMap((file) => file.match(/^(.*)\.json$/)?.[1] ?? []);

export const SMALL = '2018-10-06-leicester-city-v-everton';
export const LARGE = '2015-10-03-manchester-city-v-newcastle-united';

const scratch = mkdtempSync(join(tmpdir(), 'touchline-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const scratchFolder = () => mkdtempSync(join(scratch, 'run-'));

export function scratchFile(name: string, text: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)]!;
}

export const median = (values: number[]) => percentile(values, 0.5);

export const summary = (values: number[]): Pick<Row, 'value' | 'spread'> => ({
  value: median(values),
  spread: [Math.min(...values), Math.max(...values)],
});

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** Runs one after another, so that none slows the next. */
export async function repeat<Result>(times: number, work: (round: number) => Promise<Result>): Promise<Result[]> {
  const results = [];
  for (let round = 0; round < times; round++) results.push(await work(round));
  return results;
}

/** The resident memory of a process and its descendants. It reads /proc, so elsewhere than Linux it gives nothing. */
function megabytesOf(pid: number): number {
  try {
    const kilobytes = Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmRSS:\s+(\d+)/)?.[1] ?? 0);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return children.reduce((sum, child) => sum + megabytesOf(Number(child)), kilobytes / 1024);
  } catch {
    return 0;
  }
}

/** Samples until the returned function is called, which gives the peak in megabytes. */
export function watchMemory(pid: number): () => number {
  let peak = 0;
  const timer = setInterval(() => (peak = Math.max(peak, megabytesOf(pid))), 50).unref();
  return () => (clearInterval(timer), peak);
}

/** Times a whole process, from its start to its exit. */
export async function runProcess(command: string, args: string[], home = scratchFolder()) {
  const startMs = performance.now();
  const child = spawn(command, args, { env: { ...process.env, TOUCHLINE_HOME: home } });
  const peakMb = watchMemory(child.pid!);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  if (code !== 0) throw new Error(`${[command, ...args].join(' ')} failed:\n${stderr}`);
  return { seconds: (performance.now() - startMs) / 1000, megabytes: peakMb(), stdout, stderr };
}

export const touchline = (args: string[], home?: string) =>
  runProcess(process.execPath, [CLI, ...args, '--json'], home);

/** A `serve` process, which ends with the `await using` block that holds it. */
export async function startServe(home = scratchFolder()) {
  const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', '--json'], {
    env: { ...process.env, TOUCHLINE_HOME: home },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [line] = await once(createInterface({ input: child.stdout }), 'line');
  const { url, token } = JSON.parse(line) as { url: string; token: string };
  const { origin } = new URL(url);
  return {
    url,
    origin,
    token,
    pid: child.pid!,
    call: httpClient(origin, token),
    async [Symbol.asyncDispose]() {
      child.kill();
      await exited;
    },
  };
}

export type Server = Awaited<ReturnType<typeof startServe>>;
