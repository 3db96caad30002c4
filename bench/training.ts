import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { appRoot } from '../src/main/base/paths.ts';
import { CLI, DATA, type Row, scratchFolder, touchline, watchMemory } from './measure.ts';

const TUNING_LIMIT_MB = 4096;
/** By then a checkpoint has been written, and the batches have had every length. */
const PERCENT_TUNED = 6;

/** The shipped engagement model's recipe. The first steps run untimed beforehand, which fills the embedding cache. */
export async function benchTraining(): Promise<Row[]> {
  const train = (...options: string[]) =>
    touchline(['train', '--data', DATA, '--task', 'engagement', '--out', scratchFolder(), ...options]);
  await train('--steps', 'prepare');
  const { seconds, megabytes } = await train();
  return [
    { name: 'training the engagement model, embeddings cached', value: seconds, unit: 's', limit: 600 },
    { name: 'its peak memory', value: megabytes, unit: 'MB', limit: 2048 },
  ];
}

/**
 * The shipped encoder's command takes over an hour, so its two halves are measured apart, each on all the rows. The
 * first is stopped early, as a step needs the same memory however many follow it. The second is `train`, on the shipped
 * encoder's cached embeddings.
 */
export async function benchTuning(): Promise<Row[]> {
  const encoder = await peakOfEarlyTuning();
  const heads = await touchline(['train', '--data', DATA, '--out', scratchFolder()]);
  return [
    { name: `peak memory of tune and its children, to ${PERCENT_TUNED}% of its steps`, value: encoder },
    { name: 'the same while its heads are trained', value: heads.megabytes },
  ].map((row) => ({ ...row, unit: 'MB', limit: TUNING_LIMIT_MB }));
}

async function peakOfEarlyTuning(): Promise<number> {
  const args = ['tune', '--data', DATA, '--settings', join(appRoot, 'models/settings.json'), '--out', scratchFolder()];
  const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, TOUCHLINE_HOME: scratchFolder() } });
  const [peakMb, exited] = [watchMemory(child.pid!), once(child, 'exit')];
  let last = '';
  for await (last of createInterface({ input: child.stderr })) {
    if (Number(/^epoch \d+ of \d+ \((\d+)%/.exec(last)?.[1]) >= PERCENT_TUNED) child.kill('SIGINT');
  }
  await exited;
  if (!child.killed) throw new Error(`tune ended early: ${last}`);
  return peakMb();
}
