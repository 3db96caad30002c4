import { availableParallelism } from 'node:os';
import type { EncoderStatus, Provider, ProviderChoice } from '../../../shared/encoder-status.ts';
import { messageOf } from '../../base/errors.ts';
import { ProcessEnded } from '../../base/work-process.ts';
import { requireEncoderFiles } from './encoder-files.ts';
import { EncoderProcess } from './encoder-process.ts';
import { DEFAULT_ENCODER, type Encoder, type Projection } from './encoder.ts';
import { runTrial } from './provider-trial.ts';
import { readerOf } from './reading.ts';
import { rememberedProvider } from './remembered-provider.ts';
import { PATIENCE_MS } from './watchdog.ts';

/** Large jobs make full batches. Small ones share a short list among the processes, and keep no one waiting long. */
const TEXTS_A_JOB = { least: 32, cpu: 512, gpu: 256 };
const ATTEMPTS = 3;
/** A process takes about as long to start as these take to embed. */
const TEXTS_WORTH_A_PROCESS = 1000;
/** A smaller job would finish before a GPU trial did. */
const TEXTS_WORTH_A_TRIAL = 2000;

export const defaultProcesses = () => Math.min(4, availableParallelism());

export interface PoolOptions {
  source?: string;
  /** The user's own copy of the encoder's files. */
  folder?: string;
  provider?: ProviderChoice;
  processes?: number;
  onStatus?: (status: EncoderStatus) => void;
}

/** In the queue of jobs: last or first. */
type Place = 'push' | 'unshift';

type Work<Result> = (child: EncoderProcess, texts: string[]) => Promise<Result[]>;

interface Job {
  texts: string[];
  work: Work<unknown>;
  failures: number;
  result: PromiseWithResolvers<unknown[]>;
}

/**
 * Shares texts among encoder processes: one a core on the CPU, or one for a GPU. It replaces any that die or hang,
 * and falls back to the CPU if a GPU fails, with no text lost.
 */
export class EncoderPool implements Encoder {
  readonly source: string;
  status: EncoderStatus = { state: 'loading' };
  /** Whether the encoder could be loaded. If not, `status` says why. */
  readonly available: Promise<boolean>;

  readonly #options: PoolOptions;
  readonly #cpuProcesses: number;
  readonly #closing = new AbortController();
  readonly #processes = new Set<EncoderProcess>();
  readonly #jobs: Job[] = [];
  #idle: EncoderProcess[] = [];
  #provider: Provider = 'cpu';
  /** Why a GPU is no longer in use. */
  #note?: string;
  #textsUntilTrial = Infinity;
  #patienceMs = PATIENCE_MS.least;

  constructor(options: PoolOptions = {}) {
    const { source = DEFAULT_ENCODER, provider = 'auto' } = options;
    this.#options = options;
    this.#cpuProcesses = options.processes ?? defaultProcesses();
    this.source = source;
    this.available = provider === 'auto' ? this.#startOnBest() : this.#switchTo(provider);
  }

  get pids() {
    return [...this.#processes].flatMap((child) => child.pid ?? []);
  }

  /** The same encoder, for the few texts that someone is waiting for: they go before any others. */
  get ahead(): Encoder {
    return {
      source: this.source,
      embed: (texts) => this.embed(texts, 'unshift'),
      project: (texts, projections) => this.project(texts, projections, 'unshift'),
    };
  }

  embed(texts: readonly string[], place: Place = 'push') {
    return this.#share(texts, place, (child, some) => child.embed(some));
  }

  project(texts: readonly string[], projections: readonly Projection[], place: Place = 'push') {
    return this.#share(texts, place, (child, some) => child.project(some, projections));
  }

  async #share<Result>(texts: readonly string[], place: Place, work: Work<Result>): Promise<Result[]> {
    if (!(await this.available) || this.#closing.signal.aborted) throw new Error('The encoder is not running');
    const cleaned = texts.map(readerOf(this.source));
    const distinct = [...new Set(cleaned)].toSorted((a, b) => b.length - a.length);
    const size = this.#jobSize(distinct.length);
    const results = [];
    for (let start = 0; start < distinct.length; start += size) {
      const result = Promise.withResolvers<unknown[]>();
      this.#jobs[place]({ texts: distinct.slice(start, start + size), work, failures: 0, result });
      results.push(result.promise);
    }
    this.#dispatch();
    if ((this.#textsUntilTrial -= distinct.length) <= 0) void this.#tryGpus();
    const answers = (await Promise.all(results)).flat() as Result[];
    const byText = new Map(distinct.map((text, index) => [text, answers[index]!]));
    return cleaned.map((text) => byText.get(text)!);
  }

  close() {
    this.#closing.abort();
    this.#abandonJobs('it was stopped');
    for (const child of this.#processes) this.#retire(child);
  }

  [Symbol.dispose]() {
    this.close();
  }

  get #limit() {
    return this.#provider === 'cpu' ? this.#cpuProcesses : 1;
  }

  #jobSize(texts: number) {
    if (this.#provider !== 'cpu') return TEXTS_A_JOB.gpu;
    const share = Math.ceil(texts / (2 * Math.max(1, this.#processes.size)));
    return Math.min(Math.max(share, TEXTS_A_JOB.least), TEXTS_A_JOB.cpu);
  }

  async #startOnBest() {
    const remembered = await rememberedProvider();
    if (!remembered) this.#textsUntilTrial = TEXTS_WORTH_A_TRIAL;
    return this.#switchTo(remembered ?? 'cpu');
  }

  async #start(attempt = 1): Promise<boolean> {
    const provider = this.#provider;
    try {
      await this.#spawn();
      return true;
    } catch (error) {
      if (provider !== 'cpu' && !this.#closing.signal.aborted) return this.#fallBack(error);
      if (error instanceof ProcessEnded && attempt < ATTEMPTS) return this.#start(attempt + 1);
      const reason = `The encoder (${this.#options.folder ?? this.source}) could not be loaded: ${messageOf(error)}`;
      this.#report({ state: 'unavailable', reason });
      this.#abandonJobs(reason);
      return false;
    }
  }

  #fallBack(error: unknown) {
    this.#note = `${this.#provider} failed, so the CPU took over: ${messageOf(error)}`;
    return this.#switchTo('cpu');
  }

  #switchTo(provider: Provider) {
    this.#provider = provider;
    for (const child of this.#idle) this.#retire(child);
    this.#reportHealth();
    return this.#start();
  }

  async #tryGpus() {
    this.#textsUntilTrial = Infinity;
    const launch = { source: this.source, folder: this.#options.folder };
    // A trial that cannot finish leaves the CPU serving, and is run again next time.
    const trial = await runTrial(launch, this.#limit, this.#closing.signal).catch(() => undefined);
    if (trial && trial.provider !== 'cpu') await this.#switchTo(trial.provider);
  }

  async #spawn() {
    this.#closing.signal.throwIfAborted();
    const launch = { source: this.source, folder: this.#options.folder, provider: this.#provider };
    // A process would load the whole runtime before it found this out.
    if (launch.folder) requireEncoderFiles(launch.folder);
    const child = new EncoderProcess(launch, {
      onDownload: (share) => {
        if (share < 1 && this.status.state !== 'ready') this.#report({ state: 'downloading', share });
      },
      onHealth: () => this.#reportHealth(),
    });
    this.#processes.add(child);
    await child.ready.catch((error: unknown) => {
      this.#retire(child);
      throw error;
    });
    void child.ended.then((error) => this.#processes.has(child) && this.#replace(child, error));
    this.#release(child);
  }

  #dispatch() {
    while (this.#jobs.length > 0 && this.#idle.length > 0) void this.#run(this.#idle.pop()!, this.#jobs.shift()!);
    if (this.#closing.signal.aborted || this.#processes.size >= this.#limit) return;
    const waiting = this.#jobs.reduce((sum, { texts }) => sum + texts.length, 0);
    if (this.#processes.size === 0) void this.#start();
    else if (waiting >= TEXTS_WORTH_A_PROCESS) this.#spawn().catch(() => this.#processes.size || this.#dispatch());
  }

  async #run(child: EncoderProcess, job: Job) {
    child.watchdog.allow(this.#patienceMs);
    try {
      const embedding = job.work(child, job.texts);
      job.result.resolve(await embedding.finally(() => (this.#patienceMs = child.watchdog.nextPatienceMs)));
      this.#release(child);
    } catch (error) {
      if (this.#closing.signal.aborted || ++job.failures > ATTEMPTS + this.#limit) {
        job.result.reject(new Error(`The encoder failed: ${messageOf(error)}`));
      } else this.#jobs.unshift(job);
      this.#replace(child, error);
    }
  }

  #release(child: EncoderProcess) {
    child.watchdog.allow(this.#patienceMs);
    if (child.provider === this.#provider) this.#idle.push(child);
    else this.#retire(child);
    this.#reportHealth();
    this.#dispatch();
  }

  #replace(child: EncoderProcess, error: unknown) {
    const wasOnGpu = this.#processes.has(child) && child.provider !== 'cpu';
    this.#retire(child);
    if (wasOnGpu) void this.#fallBack(error);
    this.#dispatch();
  }

  #retire(child: EncoderProcess) {
    child.stop();
    this.#processes.delete(child);
    this.#idle = this.#idle.filter((other) => other !== child);
    this.#reportHealth();
  }

  /** It is ready only while a process is answering and none is late. */
  #reportHealth() {
    if (this.#closing.signal.aborted) return;
    const healths = [...this.#processes].flatMap(({ provider, health }) => (provider === this.#provider ? health : []));
    const isReady = healths.includes('answering') && !healths.includes('late');
    if (isReady === (this.status.state === 'ready')) return;
    this.#report(isReady ? { state: 'ready', provider: this.#provider, note: this.#note } : { state: 'loading' });
  }

  #abandonJobs(reason: string) {
    for (const job of this.#jobs.splice(0)) job.result.reject(new Error(`The encoder failed: ${reason}`));
  }

  #report(status: EncoderStatus) {
    this.status = status;
    this.#options.onStatus?.(status);
  }
}
