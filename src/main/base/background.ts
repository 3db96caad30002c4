import { setTimeout } from 'node:timers/promises';
import { messageOf } from './errors.ts';
import type { Events } from './events.ts';
import { giveWay } from './pacing.ts';

const RETRY_MS = 2000;

/** The core's standing jobs: which are failing, and the signal that stops them all. */
export class Background {
  readonly #stop = new AbortController();
  readonly #faults = new Map<string, string>();
  readonly #events: Events;
  #lastTurn = Promise.resolve();

  constructor(events: Events) {
    this.#events = events;
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  get fault(): string | undefined {
    return [...this.#faults].map(([job, reason]) => `${job}: ${reason}`).join(' ') || undefined;
  }

  isFailing(job: string): boolean {
    return this.#faults.has(job);
  }

  /** Shows a job's failure on the console, or clears it. */
  report(job: string, error?: unknown) {
    if (error !== undefined && !this.#faults.has(job)) this.#events.emit('fault', job, error);
    if (error !== undefined) this.#faults.set(job, messageOf(error));
    else if (!this.#faults.delete(job)) return;
    this.#events.notify('status');
  }

  /**
   * Returns a function that wakes the job, and resolves once no work is left. `step` does a slice of work and says
   * whether more is left. A step that fails (a full disk, say) rejects the wait, and is tried again shortly.
   */
  job(name: string, step: () => boolean | Promise<boolean>): () => Promise<void> {
    let running: Promise<void> | undefined;
    let woken = false;
    const run = async () => {
      try {
        for (let hasMore = true; hasMore || woken;) {
          await this.#nextTurn();
          this.signal.throwIfAborted();
          woken = false;
          hasMore = await step();
          this.report(name);
        }
      } finally {
        running = undefined;
      }
    };
    const retry = async (error: unknown) => {
      if (this.signal.aborted) return;
      this.report(name, error);
      await setTimeout(RETRY_MS, undefined, { ref: false });
      void wake();
    };
    const wake = () => {
      woken = true;
      if (!running) (running = run()).catch(retry);
      return running;
    };
    return wake;
  }

  /** One job steps in each turn of the event loop, so that a command waits no longer with ten matches than with one. */
  #nextTurn() {
    return (this.#lastTurn = this.#lastTurn.then(giveWay));
  }

  stop() {
    this.#stop.abort(new Error('Touchline is closing.'));
  }
}
