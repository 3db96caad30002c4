import { addAbortListener } from 'node:events';
import type { Provider } from '../../../shared/encoder-status.ts';
import { messageOf } from '../../base/errors.ts';
import { ProcessEnded } from '../../base/work-process.ts';
import { EncoderProcess, startEncoderWorker } from './encoder-process.ts';
import { type Embedding, similarity } from './encoder.ts';
import type { Launch } from './onnx-encoder.ts';
import { rememberProvider } from './remembered-provider.ts';
import { PATIENCE_MS } from './watchdog.ts';

const GPU_PROVIDERS: Partial<Record<NodeJS.Platform, Provider[]>> = {
  win32: ['dml', 'webgpu'],
  darwin: ['coreml', 'webgpu'],
  linux: ['cuda', 'webgpu'],
};

/** Full and 8-bit precision differ by about 0.01, so only a wrong result falls below this. */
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

/** Tries each provider of this platform against the CPU's `processes`, and remembers the best. */
export async function runTrial(
  launch: Omit<Launch, 'provider'>,
  processes: number,
  signal = new AbortController().signal,
) {
  const cpu = await measure({ ...launch, provider: 'cpu' }, signal);
  const cpuSpeed = cpu.textsPerSecond * processes;
  const results: TrialResult[] = [{ provider: 'cpu', textsPerSecond: cpuSpeed }];
  let hadFault = false;
  for (const provider of GPU_PROVIDERS[process.platform] ?? []) {
    try {
      const unusable = await whyNoDevice(provider, signal);
      if (unusable) results.push({ provider, unusable });
      else results.push(judge(provider, await measure({ ...launch, provider }, signal), cpu.embeddings, cpuSpeed));
    } catch (error) {
      hadFault = true;
      results.push({ provider, unusable: messageOf(error) });
    }
  }
  signal.throwIfAborted();
  const { provider } = results
    .filter(({ unusable }) => !unusable)
    .toSorted((a, b) => b.textsPerSecond! - a.textsPerSecond!)[0]!;
  // A crash or a failed download says nothing of the GPU, so the trial is run again next time.
  if (provider !== 'cpu' || !hadFault) await rememberProvider(provider);
  return { provider, results };
}

async function whyNoDevice(provider: Provider, signal: AbortSignal): Promise<string | undefined> {
  signal.throwIfAborted();
  const worker = startEncoderWorker();
  const limit = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS.most)]);
  using _stopping = addAbortListener(limit, () => void worker.stop());
  try {
    await worker.call('probe', provider);
    return undefined;
  } catch (error) {
    if (error instanceof ProcessEnded) throw error;
    return messageOf(error).split('\n')[0];
  } finally {
    void worker.stop();
  }
}

type Measurement = { embeddings: Embedding[]; textsPerSecond: number };

export function judge(provider: Provider, gpu: Measurement, reference: Embedding[], cpuSpeed: number): TrialResult {
  const least = Math.min(...gpu.embeddings.map((embedding, index) => similarity(embedding, reference[index]!)));
  const result = { provider, textsPerSecond: gpu.textsPerSecond, similarity: least };
  if (!(least >= LEAST_SIMILARITY)) return { ...result, unusable: 'its results differ from those of the CPU' };
  return gpu.textsPerSecond < LEAST_GAIN * cpuSpeed ? { ...result, unusable: 'it is no faster than the CPU' } : result;
}

async function timeEmbedding(child: EncoderProcess): Promise<Measurement> {
  const timed = async (count: number) => {
    const startMs = performance.now();
    const embeddings = await child.embed(sampleTexts(count));
    return { embeddings, textsPerSecond: (1000 * count) / (performance.now() - startMs) };
  };
  // The first run at a size is slower.
  await timed(WARM_UP_TEXTS);
  const small = await timed(WARM_UP_TEXTS);
  if ((1000 * TIMED_TEXTS) / small.textsPerSecond > TIME_LIMIT_MS) return small;
  return { ...small, textsPerSecond: (await timed(TIMED_TEXTS)).textsPerSecond };
}

async function measure(launch: Launch, signal: AbortSignal): Promise<Measurement> {
  signal.throwIfAborted();
  const child = new EncoderProcess(launch);
  using _stopping = addAbortListener(signal, () => child.stop());
  try {
    await child.ready;
    return await timeEmbedding(child);
  } finally {
    child.stop();
  }
}
