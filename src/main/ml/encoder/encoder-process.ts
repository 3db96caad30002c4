import { type ChildProcess, fork } from 'node:child_process';
import type { Provider } from '../../../shared/encoder-status.ts';
import { entryPath } from '../../base/paths.ts';
import type { Embedding } from './encoder.ts';

/** A process that has not answered a list of texts by now has hung, as a GPU driver can. */
const ANSWER_MS = 120_000;

export interface Launch {
  /** A hub name or folder, as a model's manifest has it. */
  source: string;
  /** The user's own copy of its files, to read in place of a download. */
  folder?: string;
  provider: Provider;
  /** By default int8 on the CPU, and full precision on a GPU. */
  precision?: 'q8' | 'fp32';
}

/** What the encoder's process tells its parent, which sends it lists of texts, one list at a time. */
export type WorkerMessage =
  | { kind: 'downloading'; share: number }
  | { kind: 'ready' }
  | { kind: 'embedded'; embeddings: Embedding[] }
  | { kind: 'failed'; reason: string };

/** It crashed or was killed, as opposed to saying why it could not go on. */
export class ProcessEnded extends Error {}

/** One child process that embeds one list of texts at a time. After any failure it is spent. */
export class EncoderProcess {
  readonly provider: Provider;
  readonly ready: Promise<unknown>;
  readonly #child: ChildProcess;
  #reply = Promise.withResolvers<Embedding[]>();
  #failure?: Error;

  constructor(launch: Launch, onDownload?: (share: number) => void) {
    this.provider = launch.provider;
    this.ready = this.#reply.promise;
    this.#child = fork(entryPath('encoder-worker'), [JSON.stringify(launch)], {
      serialization: 'advanced',
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.#child.on('message', (message: WorkerMessage) => {
      if (message.kind === 'downloading') onDownload?.(message.share);
      else if (message.kind === 'failed') this.stop(new Error(message.reason));
      else this.#reply.resolve(message.kind === 'embedded' ? message.embeddings : []);
    });
    this.#child.on('error', (error) => this.stop(error));
    this.#child.on('exit', (code, signal) => this.stop(new ProcessEnded(`its process ended (${signal ?? code})`)));
  }

  get pid() {
    return this.#child.pid;
  }

  async embed(texts: string[]): Promise<Embedding[]> {
    if (this.#failure) throw this.#failure;
    this.#reply = Promise.withResolvers();
    this.#child.send(texts);
    const timer = setTimeout(() => this.stop(new Error('it stopped answering')), ANSWER_MS);
    return this.#reply.promise.finally(() => clearTimeout(timer));
  }

  stop(reason = new Error('it was stopped')) {
    this.#failure ??= reason;
    this.#reply.reject(this.#failure);
    this.#child.kill('SIGKILL');
  }
}
