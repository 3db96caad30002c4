import { availableParallelism } from 'node:os';
import { startSlice } from '../../base/pacing.ts';
import { inBatches } from '../../ranking/batches.ts';
import { saveScores } from '../../storage/score-store.ts';
import type { Stores } from '../../storage/stores.ts';
import {
  KEYS_A_LIST,
  countUnscored,
  countUrgent,
  isUnscored,
  newestUnscoredKeys,
  newestUrgentKeys,
} from '../../storage/unscored.ts';
import { scoreOrHold } from './checked-scores.ts';
import type { Engine } from './engine.ts';
import { Relief } from './relief.ts';

export const SCORING = 'Scoring';

/** Having scored this many while far behind, it starts the relief. A shorter rush is over before that has loaded. */
const POSTS_WORTH_RELIEF = 3000;
/** Fewer are sooner scored than lent. */
const POSTS_WORTH_A_LOAN = 50;
/** A flood's sender is held until the lane has caught up, so a rush lasts through short gaps. */
const RUSH_GAP_MS = 2000;

/** Scores every stored post that needs it: edits, then live posts from the newest, then the rest. */
export class FastLane {
  /** Set while an import stores posts: they wait for its end, when every earlier like count is known. */
  liveOnly = false;
  readonly relief: Relief;
  readonly #stores: Stores;
  readonly #engine: Engine;
  readonly #run: () => Promise<void>;
  readonly #edited = new Set<number>();
  #scoredBehind = 0;
  #behindAtMs = 0;
  #endWait?: () => void;

  constructor(stores: Stores, engine: Engine) {
    this.#stores = stores;
    this.#engine = engine;
    this.relief = new Relief(stores, engine, () => this.#endWait?.());
    this.#run = stores.background.job(SCORING, () => this.#step());
    void this.wake();
  }

  /** Resolves once nothing waits. */
  wake(): Promise<void> {
    this.#endWait?.();
    return this.#run();
  }

  get backlog(): number {
    return countUnscored(this.#stores.db);
  }

  get liveBacklog(): number {
    return countUrgent(this.#stores.db);
  }

  /** An edited post is out of the queues until it is scored, and its old key would put it behind every new one. */
  scoreFirst(key: number) {
    this.#edited.add(key);
    return this.wake();
  }

  #nextKeys(): number[] {
    const { db } = this.#stores;
    for (const key of this.#edited) if (!isUnscored(db, key)) this.#edited.delete(key);
    const live = [...new Set([...this.#edited, ...newestUrgentKeys(db)])];
    return live.length > 0 || this.liveOnly ? live : newestUnscoredKeys(db);
  }

  async #step(): Promise<boolean> {
    const { relief } = this;
    const collected = relief.collect();
    if (collected) this.#announce(collected);
    const [listed, lent] = [this.#nextKeys(), relief.lentKeys];
    const waiting = listed.filter((key) => !lent.has(key));
    const isForRelief = this.#isForRelief(waiting);
    if (isForRelief && relief.hasRoom) relief.lend(waiting);
    else if (!isForRelief && waiting.length > 0) {
      const scored = this.#scoreSome(waiting);
      if (listed.length >= KEYS_A_LIST) this.#noteBehind(scored.length);
      this.#announce(scored);
    } else if (lent.size === 0) return false;
    else if (!collected) await new Promise<void>((resolve) => (this.#endWait = resolve));
    return true;
  }

  /** After a fault the next step must store something, or lending would pass for a recovery. */
  #isForRelief(waiting: number[]) {
    if (waiting.length < POSTS_WORTH_A_LOAN || this.#edited.has(waiting[0]!)) return false;
    return this.relief.isReady && !this.#stores.background.isFailing(SCORING);
  }

  #scoreSome(keys: number[]): number[] {
    const { db, posts, background } = this.#stores;
    const { scorer, id } = this.#engine;
    const isSpent = startSlice();
    const scored: number[] = [];
    const stored = keys.values().map((key) => posts.byKey(key)!);
    db.transaction(() => {
      for (const batch of inBatches(stored, ({ post }) => post)) {
        const scores = scoreOrHold(
          scorer,
          batch.map(({ post }) => post),
          background,
        );
        batch.forEach((one, at) => saveScores(db, one, scores[at]!, id));
        scored.push(...batch.map(({ key }) => key));
        if (isSpent()) break;
      }
    });
    return scored;
  }

  #noteBehind(scored: number) {
    if (performance.now() - this.#behindAtMs > RUSH_GAP_MS) this.#scoredBehind = 0;
    this.#behindAtMs = performance.now();
    if ((this.#scoredBehind += scored) >= POSTS_WORTH_RELIEF && availableParallelism() > 1) this.relief.start();
  }

  #announce(scored: number[]) {
    this.#stores.events.emit('assessed', scored);
    this.#stores.events.notify('status');
  }
}
