import { MINUTE_MS } from '../../../shared/durations.ts';

/** Three lookups on X. */
const MOST_POSTS = 300;
/** A desk reads a quiet queue once, and may then keep it open. */
const WATCHED_MS = 30 * MINUTE_MS;

/** The posts that the desks have lately been shown, in any queue of any match. */
export class WatchedPosts {
  /** When each was last shown, earliest first. */
  readonly #shownMs = new Map<string, number>();

  /** `ids` run from the top of a queue, which is the last to be dropped. */
  add(ids: readonly string[]) {
    for (const id of ids.toReversed()) {
      this.#shownMs.delete(id);
      this.#shownMs.set(id, performance.now());
    }
    const excess = Math.max(0, this.#shownMs.size - MOST_POSTS);
    for (const id of this.#shownMs.keys().take(excess)) this.#shownMs.delete(id);
  }

  /** Latest first. */
  get ids(): string[] {
    const sinceMs = performance.now() - WATCHED_MS;
    return [...this.#shownMs].flatMap(([id, shownMs]) => (shownMs > sinceMs ? id : [])).toReversed();
  }
}
