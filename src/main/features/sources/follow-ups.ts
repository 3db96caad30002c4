import type { Network } from '../../../shared/networks.ts';
import type { Post } from '../../../shared/post.ts';
import { giveWay } from '../../base/pacing.ts';
import { catchDiskFault } from '../../storage/damage.ts';
import { approvedIds } from './approved.ts';
import type { Health } from './health.ts';
import { Inlet } from './inlet.ts';
import type { Jobs } from './jobs.ts';
import { Likes } from './likes.ts';
import type { Assignment, Following, SourceContext } from './source.ts';
import { TIMING } from './timing.ts';
import { WatchedPosts } from './watched-posts.ts';

/** How far down each queue posts are re-checked. Many matches share the depth of two, so that a round stays short. */
const HEAD = { most: 25, shared: 50 };

/** How a network is asked about posts that are already stored. */
export interface Lookup {
  /** The most posts in one call. */
  batch: number;
  /** Whether the network could know a post by this id. */
  knows(id: string): boolean;
  /** The posts as they are now. It erases those that are gone. For `counts`, the rest of a post may be missing. */
  fetch(posts: Post[], detail: 'whole' | 'counts', signal: AbortSignal): Promise<Post[]>;
}

/** Takes in a network's posts and keeps them true: re-checks those that may air, and later fetches their likes. */
export class FollowUps {
  readonly inlet: Inlet;
  readonly #context: SourceContext;
  readonly #network: Network;
  readonly health: Health;
  /** Re-checked in each round, for a network whose stream carries no deletes. */
  readonly watched = new WatchedPosts();
  readonly #likes: Likes;
  readonly #doubted = new Set<string>();

  constructor(context: SourceContext, network: Network, health: Health) {
    this.#context = context;
    this.#network = network;
    this.health = health;
    this.inlet = new Inlet(context.services, health);
    this.#likes = new Likes(context.services, network);
    context.services.events.on('due', (ids) => this.doubt(ids));
  }

  receive(posts: readonly Post[], matchIds: readonly number[]): number {
    const fresh = posts.map(this.#likes.withoutEarlyCounts);
    const added = this.inlet.receive(fresh, matchIds);
    this.#likes.track(fresh);
    return added;
  }

  /** Has these re-checked next, wherever they stand in the queues. */
  doubt(ids: readonly string[]) {
    for (const id of ids) this.#doubted.add(id);
  }

  run(jobs: Jobs, lookup: Lookup, following: Following, signal: AbortSignal) {
    return Promise.all([
      jobs.side('recheck', this.#rechecker(lookup, following, signal)),
      jobs.side('likes', () => this.#fetchLikes(lookup, signal)),
    ]);
  }

  /** A post is checked as soon as it is approved, and then in each round. */
  #rechecker(lookup: Lookup, following: Following, signal: AbortSignal) {
    const { posts } = this.#context.services;
    const checked = new Set<string>();
    let head: string[] = [];
    let roundMs = -Infinity;
    return async () => {
      const approved = approvedIds(this.#context.services);
      if (performance.now() - roundMs >= TIMING.recheckMs) {
        // A queue that the disk keeps from being read must not hold up the checks of what is on air.
        const readHead = async () => (await catchDiskFault(() => this.#headsOf(following()))).result ?? head;
        head = this.health.state === 'finished' ? [] : await readHead();
        roundMs = performance.now();
        checked.clear();
      }
      const unchecked = (id: string) => !checked.has(id);
      const others = [...head, ...this.watched.ids, ...posts.unsavedEdits].filter(unchecked);
      const wanted = new Set([...approved.filter(unchecked), ...this.#doubted, ...others]);
      const ids = [...wanted].slice(0, lookup.batch);
      const stored = ids.flatMap((id) => (lookup.knows(id) && !posts.isErased(id) && posts.byId(id)?.post) || []);
      const own = stored.filter(({ network }) => network === this.#network);
      if (own.length > 0) await this.#recheck(own, lookup, signal);
      for (const id of ids) {
        checked.add(id);
        this.#doubted.delete(id);
      }
      return wanted.size > ids.length ? TIMING.tickMs / 5 : TIMING.tickMs;
    };
  }

  /** A full disk is no reason to back off: the posts of the next batch may be on air, and deleted too. */
  async #recheck(stored: Post[], lookup: Lookup, signal: AbortSignal) {
    const { posts, events } = this.#context.services;
    const askedMs = Date.now();
    const { result: fetched = [] } = await catchDiskFault(() => lookup.fetch(stored, 'whole', signal));
    for (const post of fetched) {
      const { likes, reposts, replies } = posts.byId(post.id)?.post ?? {};
      await catchDiskFault(() => this.inlet.edit({ ...post, likes, reposts, replies }));
    }
    const standing = fetched.map(({ id }) => id);
    events.emit('confirmed', standing, askedMs);
  }

  async #headsOf(assignments: readonly Assignment[]) {
    const { matches, queues } = this.#context.services;
    const limit = Math.min(HEAD.most, Math.ceil(HEAD.shared / assignments.length));
    const ids: string[] = [];
    for (const { matchId } of assignments) {
      for (const view of ['voices', 'reactions'] as const) {
        await giveWay();
        if (!matches.has(matchId)) break;
        const { cards } = await queues.read({ matchId, view, limit });
        ids.push(...cards.map(({ post }) => post.id));
      }
    }
    return ids;
  }

  async #fetchLikes(lookup: Lookup, signal: AbortSignal) {
    const due = this.#context.settings.value.fetchLikes ? this.#likes.due(lookup.batch) : [];
    if (due.length > 0) this.#likes.record(await lookup.fetch(due, 'counts', signal));
    else this.#likes.refit();
    return due.length === lookup.batch ? TIMING.tickMs / 2 : TIMING.recheckMs;
  }
}
