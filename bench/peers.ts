import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { appRoot, cacheFolder } from '../src/main/base/paths.ts';
import { DEFAULT_ENCODER } from '../src/main/ml/encoder/encoder.ts';
import { DATA, LARGE, type Row, matchFiles, matchNames, repeat, runProcess, summary, touchline } from './measure.ts';

const ROUNDS = 3;
const THESIS_SAMPLE = 400;
const PEERS = join(appRoot, 'bench/peers');
const ENVIRONMENT = join(appRoot, '.cache/peers');
const PYTHON = join(ENVIRONMENT, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');

type Command = 'rank' | 'score';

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

function runPeer(script: string, command: Command, name: string, ...options: string[]) {
  const { posts, match } = matchFiles(name);
  return runProcess(PYTHON, [join(PEERS, script), command, posts, match, ...options]);
}

/** One run of Touchline and one of the best script, as whole processes. */
async function race(command: Command, name: string) {
  const { posts, match } = matchFiles(name);
  const ours = await touchline([command, posts, '--match', match, ...(command === 'rank' ? ['--top', '20'] : [])]);
  const encoder = join(cacheFolder(), 'encoders', DEFAULT_ENCODER);
  return { ours: ours.seconds, best: (await runPeer('best_script.py', command, name, '--encoder', encoder)).seconds };
}

/** The thesis would take many minutes, so it runs on a sample and prints what the rest would add. */
async function thesisSeconds(command: Command, name: string) {
  const { seconds, stderr } = await runPeer('thesis.py', command, name, '--sample', String(THESIS_SAMPLE));
  return seconds + Number(stderr.trim().split('\n').at(-1));
}

async function compare(
  command: Command,
  name: string,
  rounds: number,
  floors: { thesis?: number; best?: number } = {},
): Promise<Row[]> {
  const runs = await repeat(rounds, () => race(command, name));
  const thesis = await thesisSeconds(command, name);
  const row = (what: string, unit: string, of: (run: (typeof runs)[number]) => number, floor?: number): Row => ({
    name: `${command} ${name.slice(11)}: ${what}`,
    ...summary(runs.map(of)),
    unit,
    floor,
  });
  return [
    row('Touchline', 's', ({ ours }) => ours),
    row('against the thesis', '×', ({ ours }) => thesis / ours, floors.thesis),
    row('against the best script', '×', ({ ours, best }) => best / ours, floors.best),
  ];
}

export async function benchPeers(): Promise<Row[]> {
  preparePeers();
  return [
    ...(await compare('rank', LARGE, ROUNDS, { thesis: 300, best: 6 })),
    ...(await compare('score', LARGE, ROUNDS, { best: 2 })),
  ];
}

export async function benchPeersOnOtherMatches(): Promise<Row[]> {
  preparePeers();
  const others = matchNames().filter((name) => name !== LARGE);
  return (await repeat(others.length, (index) => compare('rank', others[index]!, 1))).flat();
}
