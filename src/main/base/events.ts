import { EventEmitter } from 'node:events';
import type { Topic } from '../../shared/contract/operation.ts';

/** What one feature of the core tells the others. Listeners run at once, before the command returns. */
export interface CoreEvents {
  /** For the consoles: queries on this topic are stale. */
  change: [topic: Topic];
  /** Something that would air has changed in a post, and its version has risen. */
  revised: [postId: string];
  /** The posts are gone from the database. */
  erased: [postIds: string[], keys: number[]];
  /** A source has withdrawn posts, whether or not they were stored. */
  withdrawn: [];
  /** The disk has refused a delete or an edit of these posts, which must leave the air all the same. */
  unsaved: [postIds: readonly string[]];
  /** Stored scores or judgements have changed. */
  assessed: [keys: number[]];
  /** An import has brought posts to this match, whether or not it had them. */
  imported: [matchId: number];
  /** Sent before the match and its posts are removed. */
  'match-deleting': [matchId: number];
  /** A queue with these posts, from its top, has been sent to a desk. */
  'queue-shown': [postIds: string[]];
  /** The desk has changed, and these posts are now on air or in preview. */
  cued: [postIds: string[]];
  /** These posts were approved for later and are now due, so their sources should be asked about them at once. */
  due: [postIds: string[]];
  /** A source was asked at this time, and has answered that these posts still stand. */
  confirmed: [postIds: string[], askedMs: number];
  /** The host must close the core, restore this backup and start again. */
  'restore-requested': [backup: string];
  /** A background job or a request failed through no fault of the user's. */
  fault: [job: string, error: unknown];
  /** The stored settings, a token or the active models have changed. */
  settings: [];
}

/** These can change thousands of times a second. */
const THROTTLE_MS: Partial<Record<Topic, number>> = { posts: 100, status: 200, sources: 250 };

export class Events extends EventEmitter<CoreEvents> {
  /** By throttled topic, whether it has changed again since it was last announced. */
  readonly #quiet = new Map<Topic, boolean>();

  constructor() {
    super();
    // Every console and overlay listens.
    this.setMaxListeners(0);
  }

  /** Tells the consoles at once, and of a busy topic at most every so often. */
  notify(topic: Topic, quietMs = 0) {
    if (this.#quiet.has(topic)) return void this.#quiet.set(topic, true);
    const throttleMs = Math.max(quietMs, THROTTLE_MS[topic] ?? 0);
    if (throttleMs) {
      this.#quiet.set(topic, false);
      setTimeout(() => {
        const changed = this.#quiet.get(topic);
        this.#quiet.delete(topic);
        if (changed) this.notify(topic, quietMs);
      }, throttleMs).unref();
    }
    this.emit('change', topic);
  }
}
