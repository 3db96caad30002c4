import { type ChildProcess, type ForkOptions, fork } from 'node:child_process';
import { InputError, messageOf } from './errors.ts';
import { routeFetch } from './network/connections.ts';
import { entryPath } from './paths.ts';

export type Report = (message: string, share?: number) => void;

/** What a child process can do, by name. Inputs and outputs are plain data. */
type Abilities = Record<string, (input: never, report: Report) => unknown>;

interface Request {
  id: number;
  name: string;
  input: unknown;
}

type WorkerMessage = { id: number } & (
  | { kind: 'progress'; message: string; share?: number }
  | { kind: 'done'; output: unknown }
  | { kind: 'failed'; reason: string; isInput: boolean }
);

/** The child's side: all that its script needs to call. */
export function answerCalls(work: Abilities | Promise<Abilities>) {
  routeFetch();
  const loading = Promise.resolve(work);
  // If it fails to load, each call is told why.
  loading.catch(() => {});
  const send = (message: WorkerMessage) => process.send?.(message);
  process.on('disconnect', () => process.exit());
  process.on('message', async ({ id, name, input }: Request) => {
    try {
      const output = await (
        await loading
      )[name]!(input as never, (message, share) => send({ id, kind: 'progress', message, share }));
      send({ id, kind: 'done', output });
    } catch (error) {
      send({ id, kind: 'failed', reason: messageOf(error), isInput: error instanceof InputError });
    }
  });
}

/** It crashed or was killed, as opposed to saying why it could not go on. */
export class ProcessEnded extends Error {}

/** A child process that keeps long work off the core's thread. Once it has ended it is spent. */
export class WorkProcess<Work extends Abilities> {
  readonly ended: Promise<void>;
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, { reply: PromiseWithResolvers<unknown>; report?: Report }>();
  readonly #script: string;
  #lastId = 0;
  #failure?: Error;

  constructor(script: string, { env, execArgv = [] }: Pick<ForkOptions, 'env' | 'execArgv'> = {}) {
    this.#script = script;
    this.#child = fork(entryPath(script), {
      env: { ...process.env, ...env },
      serialization: 'advanced',
      execArgv,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.#child.on('message', (message: WorkerMessage) => this.#receive(message));
    this.ended = new Promise<string>((resolve) => {
      this.#child.on('error', ({ message }) => resolve(message));
      this.#child.on('exit', (code, signal) => resolve(String(signal ?? code)));
    }).then((cause) => this.#fail(this.#endedBy(cause)));
  }

  get pid() {
    return this.#child.pid;
  }

  get isUsable() {
    return this.#child.connected && !this.#child.killed;
  }

  get isBusy() {
    return this.#waiting.size > 0;
  }

  call<Name extends keyof Work & string>(name: Name, input: Parameters<Work[Name]>[0], report?: Report) {
    const reply = Promise.withResolvers<unknown>();
    const id = ++this.#lastId;
    this.#waiting.set(id, { reply, report });
    if (this.#failure) reply.reject(this.#failure);
    else
      this.#child.send(
        { id, name, input } satisfies Request,
        (error) => error && this.#fail(this.#endedBy(error.message)),
      );
    return reply.promise.finally(() => this.#waiting.delete(id)) as Promise<Awaited<ReturnType<Work[Name]>>>;
  }

  /** With a `reason`, its calls fail at once: a process that is stuck in a driver may be slow to die. */
  stop(reason?: Error): Promise<void> {
    if (reason) this.#fail(reason);
    this.#child.kill('SIGKILL');
    return this.ended;
  }

  #endedBy(cause: string) {
    return new ProcessEnded(`The ${this.#script} process ended (${cause}).`);
  }

  #fail(error: Error) {
    this.#failure ??= error;
    for (const { reply } of this.#waiting.values()) reply.reject(this.#failure);
  }

  #receive(message: WorkerMessage) {
    const waiting = this.#waiting.get(message.id);
    if (message.kind === 'progress') waiting?.report?.(message.message, message.share);
    else if (message.kind === 'done') waiting?.reply.resolve(message.output);
    else waiting?.reply.reject(new (message.isInput ? InputError : Error)(message.reason));
  }
}
