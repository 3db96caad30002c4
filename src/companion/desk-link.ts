import { setTimeout } from 'node:timers/promises';
import { SILENCE_MS } from '../shared/air-layout.ts';
import type { Tally } from '../shared/contract/desk.ts';
import type { Call } from '../shared/contract/index.ts';
import { httpClient } from '../shared/http-client.ts';
import { startPress } from '../shared/panic-press.ts';
import { sendPinned } from './pinned-send.ts';

/** The tally is polled, since a take can become impossible with the mere passing of time. */
const POLL_MS = 250;

/** Touchline answered, and said no. */
export class Refusal extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

interface Wiring {
  /** The console's, with its token. */
  address: URL;
  /** Of the certificate, for HTTPS. */
  fingerprint: string;
  /** Names the surface in the as-run log. */
  desk: string;
}

interface Listener {
  onTally(tally: Tally): void;
  onLost(error: Error): void;
}

/** Follows one desk until it is closed, and carries commands to it. */
export class DeskLink {
  readonly call: Call;
  readonly #closed = new AbortController();
  #owedPanic?: ReturnType<typeof startPress>;

  constructor({ address, fingerprint, desk }: Wiring, listener: Listener) {
    this.call = httpClient(address.origin, address.searchParams.get('token') ?? '', {
      desk,
      refuse: (message, status) => new Refusal(message, status),
      send(url, request) {
        const signal = AbortSignal.timeout(SILENCE_MS);
        return address.protocol === 'https:'
          ? sendPinned(fingerprint, signal, url, request)
          : fetch(url, { ...request, signal });
      },
    });
    void this.#follow(listener);
  }

  /** Dates the press by the core's clock, so that the core refuses it if the network holds it up. */
  async callInTime(name: 'desk/take-preview' | 'desk/resume') {
    const pressedMs = performance.now();
    const { nowMs } = await this.call('outputs/health', {});
    return this.call(name, { sentAtMs: nowMs - (performance.now() - pressedMs) });
  }

  /** The only command that is repeated until it is answered. A late take could air the wrong post. */
  async panic(press = startPress()) {
    this.#owedPanic = press;
    // The answer to an earlier press says nothing of a later one.
    const settle = () => {
      if (this.#owedPanic === press) this.#owedPanic = undefined;
    };
    try {
      await this.call('desk/panic', press());
      settle();
    } catch (error) {
      if (error instanceof Refusal && error.status < 500) settle();
      throw error;
    }
  }

  close() {
    this.#closed.abort();
  }

  async #follow({ onTally, onLost }: Listener) {
    const { signal } = this.#closed;
    while (!signal.aborted) {
      try {
        if (this.#owedPanic) await this.panic(this.#owedPanic);
        const tally = await this.call('desk/tally', {});
        if (!signal.aborted) onTally(tally);
      } catch (error) {
        if (!signal.aborted) onLost(error as Error);
      }
      await setTimeout(POLL_MS);
    }
  }
}
