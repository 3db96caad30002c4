import type { Post } from '../../../shared/post.ts';
import { SLUR_TIER, type Scores } from '../../../shared/scores.ts';
import type { Background } from '../../base/background.ts';
import { startSlice } from '../../base/pacing.ts';
import { inBatches } from '../../ranking/batches.ts';
import { unpackExplanation } from '../../storage/explanation.ts';
import { saveScores } from '../../storage/score-store.ts';
import type { Stores } from '../../storage/stores.ts';
import {
  countUnscored,
  countUrgent,
  isUnscored,
  newestUnscoredKeys,
  newestUrgentKeys,
} from '../../storage/unscored.ts';
import type { Engine } from './engine.ts';

export const SCORING = 'Scoring';

/** The scores of a post on which a stage threw. No threshold lets it pass. */
const UNCHECKED: Scores = {
  toxicity: 1,
  hate: 1,
  tier: SLUR_TIER,
  sentiment: 0,
  risks: [],
  worth: 0,
  engagement: 0,
  ...unpackExplanation(),
  attention: { text: 1 / 3, categorical: 1 / 3, numerical: 1 / 3 },
  lane: 'fast',
};

/** Scores every stored post that needs it: edits, then live posts from the newest, then the rest. */
export class FastLane {
  /** Resolves once nothing waits. */
  readonly wake: () => Promise<void>;
  /** Set while an import stores posts: they wait for its end, when every earlier like count is known. */
  liveOnly = false;
  readonly #stores: Stores;
  readonly #engine: Engine;
  readonly #edited = new Set<number>();

  constructor(stores: Stores, engine: Engine) {
    this.#stores = stores;
    this.#engine = engine;
    this.wake = stores.background.job(SCORING, () => this.#scoreSome());
    void this.wake();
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

  #scoreSome(): boolean {
    const { db, posts, events, background } = this.#stores;
    const waiting = this.#nextKeys();
    if (waiting.length === 0) return false;
    const isSpent = startSlice();
    const scored: number[] = [];
    db.transaction(() => {
      for (const batch of inBatches(
        waiting.values().map((key) => posts.byKey(key)!),
        ({ post }) => post,
      )) {
        const scores = scoreFast(
          batch.map(({ post }) => post),
          this.#engine,
          background,
        );
        batch.forEach((stored, at) => saveScores(db, stored, scores[at]!, this.#engine.id));
        scored.push(...batch.map(({ key }) => key));
        if (isSpent()) break;
      }
    });
    events.emit('assessed', scored);
    events.notify('status');
    return true;
  }
}

const isNumeric = ({ toxicity, hate, sentiment, worth, engagement }: Scores) =>
  Number.isFinite(toxicity + hate + sentiment + worth + engagement);

/** A batch that fails is scored post by post, so that only the post at fault is held. */
export function scoreFast(posts: readonly Post[], engine: Engine, background: Background): Scores[] {
  try {
    const scores = engine.scorer.scoreBatch(posts);
    if (scores.every(isNumeric)) return scores;
    throw new Error('a score is not a number');
  } catch (error) {
    if (posts.length > 1) return posts.flatMap((post) => scoreFast([post], engine, background));
    background.report('A post was held unchecked', error);
    return [UNCHECKED];
  }
}
