import { MatchWatcher } from '../../football/match-watcher.ts';
import { NearDuplicates } from '../../stages/quality/near-duplicates/near-duplicates.ts';
import { saveJudgement } from '../../storage/judgements.ts';
import type { Place } from '../../storage/match-store.ts';
import type { Stores } from '../../storage/stores.ts';

/** One run of a stored match's posts, in time order, through relevance, folding and the moment detector. */
export class Pass {
  readonly watcher: MatchWatcher;
  readonly #stores: Stores;
  readonly #matchId: number;
  readonly #nearDuplicates = new NearDuplicates();
  /** A group is stored as the key of its first post, so that the groups of two passes never clash. */
  readonly #firstKeys: number[] = [];

  constructor(stores: Stores, matchId: number) {
    this.#stores = stores;
    this.#matchId = matchId;
    this.watcher = new MatchWatcher(stores.matches.get(matchId).match);
  }

  judge(place: Place) {
    const { key } = place;
    const post = this.#stores.posts.byKey(key)?.post;
    if (!post) return;
    // A post that has joined several matches cannot be dedicated to them all.
    const dedicated = post.dedicated && this.#stores.matches.idsWith(key).length === 1;
    saveJudgement(this.#stores.db, this.#matchId, place, {
      relevance: this.watcher.observe({ ...post, dedicated }),
      duplicateGroup: (this.#firstKeys[this.#nearDuplicates.add(post.text)] ??= key),
    });
  }
}
