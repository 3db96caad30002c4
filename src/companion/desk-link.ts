import { setTimeout } from 'node:timers/promises';
import { SILENCE_MS } from '../shared/air-layout.ts';
import type { Tally } from '../shared/contract/desk.ts';
import type { Call } from '../shared/contract/index.ts';
import { httpClient } from '../shared/http-client.ts';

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

interface Listener {
  onTally(tally: Tally): void;
  onLost(error: Error): void;
}

/** Follows one desk until it is closed, and carries commands to it. */
export class DeskLink {
  readonly call: Call;
  readonly #closed = new AbortController();
  #isPanicOwed = false;

  /** `address` is the console's, with its token. `desk` names the surface in the as-run log. */
  constructor(address: URL, desk: string, listener: Listener) {
    this.call = httpClient(address.origin, address.searchParams.get('token') ?? '', {
      desk,
      refuse: (message, status) => new Refusal(message, status),
      send: (url, request) => fetch(url, { ...request, signal: AbortSignal.timeout(SILENCE_MS) }),
    });
    void this.#follow(listener);
  }

  /** The only command that is repeated until it is answered. A late take could air the wrong post. */
  async panic() {
    try {
      await this.call('desk/panic', {});
      this.#isPanicOwed = false;
    } catch (error) {
      this.#isPanicOwed = !(error instanceof Refusal && error.status < 500);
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
        if (this.#isPanicOwed) await this.panic();
        const tally = await this.call('desk/tally', {});
        if (!signal.aborted) onTally(tally);
      } catch (error) {
        if (!signal.aborted) onLost(error as Error);
      }
      await setTimeout(POLL_MS);
    }
  }
}
