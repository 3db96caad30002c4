import { ProcessEnded } from '../../base/work-process.ts';

const TICK_MS = 500;
/** A batch takes some tens of milliseconds. Loading is given the most, as it may have an adapter to merge. */
export const PATIENCE_MS = { least: 3000, most: 120_000 };
/** A process counts as late once it has been silent for a third of its timeout. */
const LATE = 3;

interface Listeners {
  onTick(): void;
  /** `isLate` has changed. */
  onLate?(): void;
  onHung(error: ProcessEnded): void;
}

/** Times a process's silences. It counts ticks, not the clock, so a core that was itself suspended blames nobody. */
export class Watchdog {
  isLate = false;
  readonly #listeners: Listeners;
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();
  #patienceMs = PATIENCE_MS.most;
  #silentMs = 0;
  #longestMs = 0;

  constructor(listeners: Listeners) {
    this.#listeners = listeners;
  }

  /**
   * The patience for the next job, as TCP sets its timeout: twice as much after a hang, which may have been only a
   * starved machine, and otherwise enough that the longest silence would not have been late.
   */
  get nextPatienceMs() {
    const neededMs = this.#silentMs >= this.#patienceMs ? 2 * this.#patienceMs : LATE * this.#longestMs;
    return Math.min(Math.max(neededMs, PATIENCE_MS.least), PATIENCE_MS.most);
  }

  /** From now on, a silence this long is a hang. */
  allow(patienceMs: number) {
    this.#patienceMs = patienceMs;
    this.#longestMs = 0;
  }

  heard() {
    this.#silentMs = 0;
    this.#setLate(false);
  }

  stop() {
    clearInterval(this.#timer);
  }

  #tick() {
    this.#silentMs += TICK_MS;
    this.#longestMs = Math.max(this.#longestMs, this.#silentMs);
    if (this.#silentMs >= this.#patienceMs) return this.#listeners.onHung(new ProcessEnded('it stopped answering'));
    this.#setLate(this.#silentMs > this.#patienceMs / LATE);
    this.#listeners.onTick();
  }

  #setLate(isLate: boolean) {
    if (isLate === this.isLate) return;
    this.isLate = isLate;
    this.#listeners.onLate?.();
  }
}
