import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { appRoot, cacheFolder } from '../src/main/base/paths.ts';
import { DEFAULT_ENCODER } from '../src/main/ml/encoder/encoder.ts';
import { DATA, LARGE, type Row, matchFiles, repeat, runProcess, summary, touchline } from './measure.ts';

const ROUNDS = 3;
const THESIS_SAMPLE = 400;
const PEERS = join(appRoot, 'bench/peers');
const ENVIRONMENT = join(appRoot, '.cache/peers');
const PYTHON = join(ENVIRONMENT, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');

/** Makes the peers' Python environment, and returns its interpreter. */
export function preparePeers(): string {
  const run = (command: string, ...args: string[]) => execFileSync(command, args, { stdio: ['ignore', 2, 2] });
  const [requirements, stamp] = [join(PEERS, 'requirements.txt'), join(ENVIRONMENT, 'installed.txt')];
  const wanted = readFileSync(requirements, 'utf8');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return PYTHON;
  run('python3', '-m', 'venv', ENVIRONMENT);
  run(PYTHON, '-m', 'pip', 'install', '--quiet', '--requirement', requirements);
  run(PYTHON, join(PEERS, 'prepare.py'), DATA);
  writeFileSync(stamp, wanted);
  return PYTHON;
}

/** One run of each of the three, in turn, as whole processes. */
async function race(command: 'rank' | 'score', name: string) {
  const { posts, match } = matchFiles(name);
  const peer = (script: string, ...options: string[]) =>
    runProcess(PYTHON, [join(PEERS, script), command, posts, match, ...options]);
  const ours = await touchline([command, posts, '--match', match, ...(command === 'rank' ? ['--top', '20'] : [])]);
  const best = await peer('best_script.py', '--encoder', join(cacheFolder(), 'encoders', DEFAULT_ENCODER));
  const sampled = await peer('thesis.py', '--sample', String(THESIS_SAMPLE));
  const thesis = sampled.seconds + Number(sampled.stderr.trim().split('\n').at(-1));
  return { ours: ours.seconds, best: best.seconds, thesis };
}

async function compare(
  command: 'rank' | 'score',
  name: string,
  rounds: number,
  floors?: [number, number],
): Promise<Row[]> {
  const runs = await repeat(rounds, () => race(command, name));
  const row = (what: string, unit: string, of: (run: (typeof runs)[number]) => number, floor?: number): Row => ({
    name: `${command} ${name.slice(11)}: ${what}`,
    ...summary(runs.map(of)),
    unit,
    floor,
  });
  return [
    row('Touchline', 's', ({ ours }) => ours),
    row('against the thesis', '×', ({ ours, thesis }) => thesis / ours, floors?.[0]),
    row('against the best script', '×', ({ ours, best }) => best / ours, floors?.[1]),
  ];
}

export async function benchPeers(): Promise<Row[]> {
  preparePeers();
  return [...(await compare('rank', LARGE, ROUNDS, [50, 4])), ...(await compare('score', LARGE, ROUNDS, [6, 1]))];
}

export async function benchPeersOnOtherMatches(): Promise<Row[]> {
  preparePeers();
  const names = readdirSync(join(DATA, 'matches')).flatMap((file) => file.match(/^(.*)\.json$/)?.[1] ?? []);
  const others = names.filter((name) => name !== LARGE);
  return (await repeat(others.length, (index) => compare('rank', others[index]!, 1))).flat();
}
