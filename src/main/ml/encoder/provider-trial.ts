import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus, hostname } from 'node:os';
import { join } from 'node:path';
import manifest from '../../../../package.json' with { type: 'json' };
import type { Provider } from '../../../shared/encoder-status.ts';
import { messageOf } from '../../base/errors.ts';
import { cacheFolder } from '../../base/paths.ts';
import { EncoderProcess, type Launch } from './encoder-process.ts';
import { type Embedding, similarity } from './encoder.ts';

const GPU_PROVIDERS: Partial<Record<NodeJS.Platform, Provider[]>> = {
  win32: ['dml', 'webgpu'],
  darwin: ['coreml', 'webgpu'],
  linux: ['cuda', 'webgpu'],
};

/** Full and 8-bit precision differ by about 0.01, so this catches a wrong result and no less. */
const LEAST_SIMILARITY = 0.95;
/** A GPU must be clearly faster, since it also draws the programme's graphics. */
const LEAST_GAIN = 1.2;
const WARM_UP_TEXTS = 8;
const TIMED_TEXTS = 256;
const TIME_LIMIT_MS = 20_000;

const WORDS = 'what a goal that was from the edge of the box and the keeper never moved best team in the league'.split(
  ' ',
);
const sampleTexts = (count: number) =>
  Array.from({ length: count }, (_, i) =>
    Array.from({ length: 6 + (i % 24) }, (__, j) => WORDS[(i + j * (1 + (i % 5))) % WORDS.length]).join(' '),
  );

export interface TrialResult {
  provider: Provider;
  textsPerSecond?: number;
  /** The least cosine between its embeddings and the CPU's. */
  similarity?: number;
  /** Why it is not to be used. */
  unusable?: string;
}

const trialFile = () => join(cacheFolder(), 'provider-trial.json');
const machine = () => [hostname(), cpus()[0]?.model, manifest.dependencies['onnxruntime-common']].join(' ');

/** The winner of the last trial on this machine, if there has been one. */
export function rememberedProvider(): Provider | undefined {
  try {
    const trial = JSON.parse(readFileSync(trialFile(), 'utf8'));
    return trial.machine === machine() ? trial.provider : undefined;
  } catch {
    return undefined;
  }
}

/** Tries each provider of this platform against the CPU's `processes`, and remembers the best. */
export async function runTrial(launch: Omit<Launch, 'provider'>, processes: number, signal?: AbortSignal) {
  const results: TrialResult[] = [];
  const gpus: Provider[] = [];
  for (const provider of GPU_PROVIDERS[process.platform] ?? []) {
    // Loading the small int8 model shows whether there is a device, before the large one is downloaded for it.
    await withProcess({ ...launch, provider, precision: 'q8' }, signal, async () => gpus.push(provider)).catch(
      (error) => results.push({ provider, unusable: messageOf(error) }),
    );
  }
  const cpu = await withProcess({ ...launch, provider: 'cpu' }, signal, measure);
  const cpuSpeed = cpu.textsPerSecond * processes;
  for (const provider of gpus) {
    const result = await withProcess({ ...launch, provider }, signal, measure).then(
      (gpu) => judge(provider, gpu, cpu.embeddings, cpuSpeed),
      (error) => ({ provider, unusable: messageOf(error) }),
    );
    results.push(result);
  }
  signal?.throwIfAborted();
  results.unshift({ provider: 'cpu', textsPerSecond: cpuSpeed });
  const { provider } = results
    .filter(({ unusable }) => !unusable)
    .toSorted((a, b) => b.textsPerSecond! - a.textsPerSecond!)[0]!;
  mkdirSync(cacheFolder(), { recursive: true });
  writeFileSync(trialFile(), JSON.stringify({ machine: machine(), provider }));
  return { provider, results };
}

type Measurement = { embeddings: Embedding[]; textsPerSecond: number };

export function judge(provider: Provider, gpu: Measurement, reference: Embedding[], cpuSpeed: number): TrialResult {
  const least = Math.min(...gpu.embeddings.map((embedding, index) => similarity(embedding, reference[index]!)));
  const result = { provider, textsPerSecond: gpu.textsPerSecond, similarity: least };
  if (!(least >= LEAST_SIMILARITY)) return { ...result, unusable: 'its results differ from those of the CPU' };
  return gpu.textsPerSecond < LEAST_GAIN * cpuSpeed ? { ...result, unusable: 'it is no faster than the CPU' } : result;
}

async function measure(child: EncoderProcess): Promise<Measurement> {
  const timed = async (count: number) => {
    const startMs = performance.now();
    const embeddings = await child.embed(sampleTexts(count));
    return { embeddings, textsPerSecond: (1000 * count) / (performance.now() - startMs) };
  };
  // The first run compiles shaders.
  await timed(WARM_UP_TEXTS);
  const small = await timed(WARM_UP_TEXTS);
  if ((1000 * TIMED_TEXTS) / small.textsPerSecond > TIME_LIMIT_MS) return small;
  return { ...small, textsPerSecond: (await timed(TIMED_TEXTS)).textsPerSecond };
}

async function withProcess<Result>(
  launch: Launch,
  signal: AbortSignal | undefined,
  use: (child: EncoderProcess) => Promise<Result>,
) {
  signal?.throwIfAborted();
  const child = new EncoderProcess(launch);
  const stop = () => child.stop();
  signal?.addEventListener('abort', stop);
  try {
    await child.ready;
    return await use(child);
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}
