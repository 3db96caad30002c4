import { availableParallelism } from 'node:os';
import type { EncoderStatus, Provider, ProviderChoice } from '../../../shared/encoder-status.ts';
import { messageOf } from '../../base/errors.ts';
import { ownWords } from '../../base/text/entities.ts';
import { EncoderProcess, ProcessEnded } from './encoder-process.ts';
import { DEFAULT_ENCODER, type Embedding, type Encoder } from './encoder.ts';
import { rememberedProvider, runTrial } from './provider-trial.ts';

/** Large jobs make full batches. Small ones share a short list among the processes, and keep no one waiting long. */
const TEXTS_A_JOB = { least: 32, cpu: 512, gpu: 256 };
const ATTEMPTS = 3;
/** A process takes about as long to start as these take to embed. */
const TEXTS_WORTH_A_PROCESS = 300;
/** Less work than this is over before a GPU could be tried. */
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

interface Job {
  texts: string[];
  failures: number;
  result: PromiseWithResolvers<Embedding[]>;
}

/**
 * Shares texts among encoder processes: one a core on the CPU, or one for a GPU. It replaces any that die, and
 * falls back to the CPU if a GPU fails, with no text lost.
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
  readonly #idle: EncoderProcess[] = [];
  #provider: Provider;
  #textsUntilTrial = Infinity;
  #endedWhileLoading = 0;

  constructor(options: PoolOptions = {}) {
    const { source = DEFAULT_ENCODER, provider = 'auto' } = options;
    const chosen = provider === 'auto' ? rememberedProvider() : provider;
    this.#options = options;
    this.#cpuProcesses = options.processes ?? defaultProcesses();
    this.source = source;
    this.#provider = chosen ?? 'cpu';
    if (!chosen) this.#textsUntilTrial = TEXTS_WORTH_A_TRIAL;
    this.available = this.#start();
  }

  get pids() {
    return [...this.#processes].flatMap((child) => child.pid ?? []);
  }

  /** The same encoder, for the few texts that someone is waiting for: they go before any others. */
  get ahead(): Encoder {
    return { source: this.source, embed: (texts) => this.embed(texts, 'unshift') };
  }

  async embed(texts: readonly string[], place: 'push' | 'unshift' = 'push'): Promise<Embedding[]> {
    if (!(await this.available) || this.#closing.signal.aborted) throw new Error('The encoder is not running');
    const cleaned = texts.map(ownWords);
    const distinct = [...new Set(cleaned)].toSorted((a, b) => b.length - a.length);
    const size = this.#jobSize(distinct.length);
    const results = [];
    for (let start = 0; start < distinct.length; start += size) {
      const result = Promise.withResolvers<Embedding[]>();
      this.#jobs[place]({ texts: distinct.slice(start, start + size), failures: 0, result });
      results.push(result.promise);
    }
    this.#dispatch();
    if ((this.#textsUntilTrial -= distinct.length) <= 0) void this.#tryGpus();
    const embeddings = (await Promise.all(results)).flat();
    const byText = new Map(distinct.map((text, index) => [text, embeddings[index]!]));
    return cleaned.map((text) => byText.get(text)!);
  }

  close() {
    this.#closing.abort();
    this.#abandonJobs('it was stopped');
    for (const child of this.#processes) child.stop();
  }

  get #limit() {
    return this.#provider === 'cpu' ? this.#cpuProcesses : 1;
  }

  #jobSize(texts: number) {
    if (this.#provider !== 'cpu') return TEXTS_A_JOB.gpu;
    const share = Math.ceil(texts / (2 * Math.max(1, this.#processes.size)));
    return Math.min(Math.max(share, TEXTS_A_JOB.least), TEXTS_A_JOB.cpu);
  }

  async #start(note?: string, attempt = 1): Promise<boolean> {
    const provider = this.#provider;
    try {
      await this.#spawn();
      this.#report({ state: 'ready', provider, note });
      return true;
    } catch (error) {
      if (provider !== 'cpu' && !this.#closing.signal.aborted) return this.#fallBack(error);
      if (error instanceof ProcessEnded && attempt < ATTEMPTS) return this.#start(note, attempt + 1);
      const reason = `The encoder (${this.#options.folder ?? this.source}) could not be loaded: ${messageOf(error)}`;
      this.#report({ state: 'unavailable', reason });
      this.#abandonJobs(reason);
      return false;
    }
  }

  #fallBack(error: unknown) {
    const note = `${this.#provider} failed, so the CPU took over: ${messageOf(error)}`;
    return this.#switchTo('cpu', note);
  }

  #switchTo(provider: Provider, note?: string) {
    this.#provider = provider;
    for (const child of this.#idle.splice(0)) this.#retire(child);
    return this.#start(note);
  }

  async #tryGpus() {
    this.#textsUntilTrial = Infinity;
    const launch = { source: this.source, folder: this.#options.folder };
    // A trial that cannot finish leaves the CPU serving, and is run again next time.
    const trial = await runTrial(launch, this.#limit, this.#closing.signal).catch(() => undefined);
    if (trial && trial.provider !== 'cpu') await this.#switchTo(trial.provider);
  }

  async #spawn() {
    const launch = { source: this.source, folder: this.#options.folder, provider: this.#provider };
    const child = new EncoderProcess(launch, (share) => {
      if (share < 1 && this.status.state !== 'ready') this.#report({ state: 'downloading', share });
    });
    this.#processes.add(child);
    await child.ready.catch((error: unknown) => {
      this.#retire(child);
      throw error;
    });
    this.#release(child);
  }

  #dispatch() {
    while (this.#jobs.length > 0 && this.#idle.length > 0) void this.#run(this.#idle.pop()!, this.#jobs.shift()!);
    if (this.#processes.size >= this.#limit) return;
    const waiting = this.#jobs.reduce((sum, { texts }) => sum + texts.length, 0);
    if (waiting < (this.#processes.size === 0 ? 1 : TEXTS_WORTH_A_PROCESS)) return;
    this.#spawn().catch((error: unknown) => {
      if (this.#processes.size > 0) return;
      if (error instanceof ProcessEnded && ++this.#endedWhileLoading % ATTEMPTS > 0) this.#dispatch();
      else this.#abandonJobs(messageOf(error));
    });
  }

  async #run(child: EncoderProcess, job: Job) {
    try {
      job.result.resolve(await child.embed(job.texts));
      this.#release(child);
    } catch (error) {
      this.#retire(child);
      if (this.#closing.signal.aborted || ++job.failures > ATTEMPTS + this.#limit) {
        job.result.reject(new Error(`The encoder failed: ${messageOf(error)}`));
      } else {
        this.#jobs.unshift(job);
        if (child.provider !== 'cpu') void this.#fallBack(error);
      }
      this.#dispatch();
    }
  }

  #release(child: EncoderProcess) {
    if (child.provider === this.#provider) this.#idle.push(child);
    else this.#retire(child);
    this.#dispatch();
  }

  #retire(child: EncoderProcess) {
    child.stop();
    this.#processes.delete(child);
  }

  #abandonJobs(reason: string) {
    for (const job of this.#jobs.splice(0)) job.result.reject(new Error(`The encoder failed: ${reason}`));
  }

  #report(status: EncoderStatus) {
    this.status = status;
    this.#options.onStatus?.(status);
  }
}
