import type { Post } from '../../../shared/post.ts';
import type { Services } from '../../live/services.ts';
import { airHash } from '../../storage/post-store.ts';
import type { Health } from './health.ts';

/** The most posts to take in at a stretch, so that take and panic never wait. */
export const BATCH = 100;

/** The way from any source into the core, for posts, edits, deletes and account changes. It keeps the counts. */
export class Inlet {
  readonly #services: Services;
  readonly #health: Health;

  constructor(services: Services, health: Health) {
    this.#services = services;
    this.#health = health;
  }

  /** They are stored when it returns. Gives the number that were new. */
  receive(posts: readonly Post[], matchIds: readonly number[]): number {
    if (posts.length === 0) return 0;
    // A post dated ahead would carry the match's clock with it.
    const now = new Date().toISOString();
    const arrived = posts.map((post) => (post.createdAt && post.createdAt > now ? { ...post, createdAt: now } : post));
    const { added } = this.#services.intake.receive(arrived, matchIds);
    this.#health.count(added, posts.length - added);
    return added;
  }

  /** Applies the present version of a stored post, if it would look any different on air. Says whether it would. */
  edit(post: Post): boolean {
    const { posts, intake } = this.#services;
    const old = posts.byId(post.id)?.post;
    const isChanged = old !== undefined && airHash(old) !== airHash(post);
    if (isChanged) intake.revise(post);
    // An edit that the disk refused may since have been undone.
    else posts.unsavedEdits.delete(post.id);
    return isChanged;
  }

  /** Each id is kept for ever, so that it cannot come back. Gives the number of stored posts that went. */
  erase(ids: readonly string[]): number {
    if (ids.length === 0) return 0;
    const { posts } = this.#services;
    const stored = new Set(ids.filter((id) => posts.byId(id))).size;
    posts.erase(ids);
    this.#health.totals.erased += stored;
    return stored;
  }

  /** For an account that is deleted, suspended or protected. `author` is an `authorKey`. */
  eraseAuthor(author: string): number {
    return this.erase(this.#services.posts.idsBy(author));
  }
}
