import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../base/errors.ts';
import { type BackOff, Fault, type FaultKind } from './fault.ts';
import type { Health } from './health.ts';
import { TIMING } from './timing.ts';

/** Ends early, without an error, when the signal aborts. */
export const pause = (ms: number, signal: AbortSignal) => setTimeout(ms, undefined, { signal }).catch(() => {});

/** Does some work, and gives the wait before its next turn. */
type Step = () => Promise<number | 'finished'>;

/** Runs the standing jobs of a source until it is turned off. A job that fails says why, backs off and goes on. */
export class Jobs {
  readonly #health: Health;
  readonly #backOff: BackOff;
  readonly #signal: AbortSignal;

  constructor(health: Health, backOff: BackOff, signal: AbortSignal) {
    this.#health = health;
    this.#backOff = backOff;
    this.#signal = signal;
  }

  /** The job whose state is the source's. A stream calls `onLive` once it is connected, and throws when it ends. */
  async main(step: (onLive: () => void) => ReturnType<Step>) {
    const health = this.#health;
    const failures = new Map<FaultKind, number>();
    let liveMs = Infinity;
    const onLive = () => {
      liveMs = Math.min(liveMs, performance.now());
      health.state = 'live';
      health.problem('main');
      health.contact();
    };
    health.state = 'connecting';
    const onFault = ({ kind }: Fault) => {
      if (performance.now() - liveMs >= TIMING.steadyMs) failures.clear();
      liveMs = Infinity;
      health.state = kind === 'blocked' ? 'blocked' : 'retrying';
    };
    await this.#repeat('main', () => step(onLive), failures, onFault);
    if (!this.#signal.aborted) health.state = 'finished';
  }

  side(name: string, step: Step) {
    return this.#repeat(name, step, new Map());
  }

  async #repeat(name: string, step: Step, failures: Map<FaultKind, number>, onFault?: (fault: Fault) => void) {
    const signal = this.#signal;
    while (!signal.aborted) {
      let waitMs;
      try {
        waitMs = await step();
        failures.clear();
        this.#health.problem(name);
      } catch (error) {
        if (signal.aborted) break;
        // Anything else, such as a full disk, is shown and tried again too.
        const fault = error instanceof Fault ? error : new Fault('http', messageOf(error));
        onFault?.(fault);
        const earlier = failures.get(fault.kind) ?? 0;
        failures.set(fault.kind, earlier + 1);
        this.#health.problem(name, fault.message);
        waitMs =
          fault.kind === 'blocked'
            ? (fault.waitMs ?? TIMING.blockedMs)
            : Math.max(fault.waitMs ?? 0, this.#backOff(fault.kind, earlier));
      }
      if (waitMs === 'finished') break;
      await pause(waitMs, signal);
    }
    this.#health.problem(name);
  }
}
