import { DAY_MS, MINUTE_MS } from '../../../shared/durations.ts';
import type { Network } from '../../../shared/networks.ts';
import { type Post, authorKey, timeOf } from '../../../shared/post.ts';
import type { Services } from '../../live/services.ts';
import { TIMING } from './timing.ts';

/** When to fetch a post's likes. X bills a post once in a UTC day, so a little early is better than the day after. */
export function likesDueMs(network: Network, postedMs: number): number {
  const settledMs = postedMs + TIMING.likesSettleMs;
  const lastFreeMs = (Math.floor(postedMs / DAY_MS) + 1) * DAY_MS - 20 * MINUTE_MS;
  const isWorthIt = network === 'x' && lastFreeMs - postedMs >= TIMING.likesSettleMs / 6;
  return isWorthIt ? Math.min(settledMs, lastFreeMs) : settledMs;
}

/** The real like counts of one network's posts: which are awaited, and what follows when they come. */
export class Likes {
  readonly #services: Services;
  readonly #network: Network;
  #needsRefit = false;

  constructor(services: Services, network: Network) {
    this.#services = services;
    this.#network = network;
  }

  /** A new post has no likes yet. Stored as its result, that zero would spoil its author's track record. */
  withoutEarlyCounts = (post: Post): Post => {
    if (this.#dueMs(post) <= Date.now()) return post;
    const { likes: _likes, reposts: _reposts, replies: _replies, ...rest } = post;
    return rest;
  };

  /** For posts that have just been stored. */
  track(posts: readonly Post[]) {
    const { db, posts: store } = this.#services;
    const sql = 'INSERT OR IGNORE INTO awaited_likes VALUES (?, ?, ?)';
    db.transaction(() => {
      for (const post of posts) {
        const stored = store.byId(post.id);
        if (stored && stored.post.likes === undefined) db.run(sql, stored.key, this.#network, this.#dueMs(post));
      }
      for (const post of posts) if (post.likes !== undefined) this.#counted(post);
    });
  }

  due(limit: number): Post[] {
    const { db, posts } = this.#services;
    const sql = 'SELECT key FROM awaited_likes WHERE network = ? AND due_ms <= ? ORDER BY due_ms LIMIT ?';
    return db.column<number>(sql, this.#network, Date.now(), limit).map((key) => posts.byKey(key)!.post);
  }

  /** Takes only the counts from the fetched posts. */
  record(fetched: readonly Post[]) {
    const { db, posts, intake } = this.#services;
    db.transaction(() => {
      for (const { id, likes, reposts, replies } of fetched) {
        const stored = posts.byId(id);
        if (!stored) continue;
        db.run('DELETE FROM awaited_likes WHERE key = ?', stored.key);
        if (likes === undefined) continue;
        intake.revise({ ...stored.post, likes, reposts, replies });
        this.#counted(stored.post);
      }
    });
  }

  /** Call it when no more counts are due. */
  refit() {
    if (!this.#needsRefit) return;
    this.#needsRefit = false;
    const { fastLane, levels } = this.#services;
    // The fit sets counts against predictions, so it must wait for the posts to have them.
    fastLane
      .wake()
      .then(() => levels.refit(this.#network))
      .catch(() => (this.#needsRefit = true));
  }

  #counted(post: Post) {
    const [author, timeMs] = [authorKey(post), timeOf(post)];
    if (author !== undefined && timeMs !== undefined) this.#services.posts.rescoreAfter(author, timeMs);
    this.#needsRefit = true;
  }

  #dueMs(post: Post) {
    return likesDueMs(this.#network, timeOf(post) ?? Date.now());
  }
}
