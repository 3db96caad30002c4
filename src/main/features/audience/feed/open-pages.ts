import { FEED_HEARTBEAT_MS } from '../../../../shared/viewer-feed.ts';
import type { Background } from '../../../base/background.ts';
import { mapPaced } from '../../../base/pacing.ts';
import { FRESH_MS, type CandidatePool } from './candidate-pool.ts';

type Send = (ids: string) => void;

/** Tells open pages which posts may still be shown, so that a panic or a delete reaches those already served. */
export class OpenPages {
  /** What each page was last told, and when. */
  readonly #pages = new Map<Send, { ids: string; atMs: number }>();
  readonly #tell: () => void;
  #ticker?: NodeJS.Timeout;

  constructor(pool: CandidatePool, background: Background) {
    // A background job, so that a panic reaches the broadcast outputs first.
    const wake = background.job('Updating the viewer feed', async () => {
      const ids = JSON.stringify(await pool.ids());
      const atMs = performance.now();
      await mapPaced(this.#pages, ([send, told]) => {
        if (told.ids === ids && atMs - told.atMs < FEED_HEARTBEAT_MS) return;
        Object.assign(told, { ids, atMs });
        send(ids);
      });
      return false;
    });
    this.#tell = () => void (this.#pages.size > 0 && wake());
    pool.on('stale', this.#tell);
  }

  get size() {
    return this.#pages.size;
  }

  add(send: Send) {
    this.#pages.set(send, { ids: '', atMs: 0 });
    this.#ticker ??= setInterval(this.#tell, FRESH_MS).unref();
    this.#tell();
  }

  remove(send: Send) {
    this.#pages.delete(send);
    if (this.#pages.size > 0) return;
    clearInterval(this.#ticker);
    this.#ticker = undefined;
  }
}
