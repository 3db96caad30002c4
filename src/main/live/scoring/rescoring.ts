import type { Post } from '../../../shared/post.ts';
import type { Scores } from '../../../shared/scores.ts';
import { startSlice } from '../../base/pacing.ts';
import { lastScoredKey, outdatedKeysBetween } from '../../storage/score-queries.ts';
import { readScores, saveScores } from '../../storage/score-store.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import type { Stores } from '../../storage/stores.ts';
import { scoreOrHold } from './checked-scores.ts';
import type { Engine } from './engine.ts';

const KEYS_A_STEP = 2000;

/** Stored scores, under today's term list and watch topics. Only the encoder knows a new topic by its meaning. */
export function underPresentSettings(old: Scores & { model: string }, post: Post, engine: Engine): Scores {
  const { terms, watchTopics } = engine.scorer;
  return {
    ...old,
    tier: terms.check(post).tier,
    watched: watchTopics.has(old.watched) ? old.watched : watchTopics.topicOf(post),
    lane: engine.hasNewTopics(old.model) ? 'fast' : old.lane,
  };
}

/**
 * Redoes, newest first, the scores that other models or settings made. The old ones serve meanwhile. Under the same
 * models a post keeps what the encoder found.
 */
export function keepScoresCurrent(stores: Stores, engine: Engine) {
  const { db, posts, events, background } = stores;
  const sweep = new StoredValue(db, 'rescoring', { model: '', fromKey: 0 });

  function rescore(key: number) {
    const [stored, old] = [posts.byKey(key)!, readScores(db, key)!];
    const scores = engine.hasSameModels(old.model)
      ? underPresentSettings(old, stored.post, engine)
      : scoreOrHold(engine.scorer, [stored.post], background)[0]!;
    saveScores(db, stored, scores, engine.id);
  }

  const wake = background.job('Rescoring', () => {
    const model = engine.id;
    if (sweep.value.model !== model) {
      sweep.update({ model, fromKey: lastScoredKey(db) });
    }
    const { fromKey } = sweep.value;
    if (fromKey <= 0) return false;
    const stale = outdatedKeysBetween(db, fromKey - KEYS_A_STEP, fromKey, model);
    const isSpent = startSlice();
    const done: number[] = [];
    db.transaction(() => {
      for (const key of stale) {
        rescore(key);
        if (done.push(key) && isSpent()) break;
      }
    });
    sweep.update({ fromKey: done.at(-1) ?? fromKey - KEYS_A_STEP });
    if (done.length > 0) events.emit('assessed', done);
    return true;
  });
  events.on('settings', () => void wake());
  void wake();
}
