import type { Queue, QueueRequest } from '../../../shared/contract/queues.ts';
import { authorKey } from '../../../shared/post.ts';
import { NotFoundError } from '../../base/errors.ts';
import { sortPaced } from '../../base/long-lists.ts';
import { giveWay } from '../../base/pacing.ts';
import type { Services } from '../../live/services.ts';
import type { Entry } from '../../storage/entries.ts';
import type { Desk } from './desk.ts';

const AUTHORS_REMEMBERED = 200_000;

/** Finds the posts of the watch list's accounts. */
export class WatchListPosts {
  readonly #services: Services;
  readonly #desk: Desk;
  /** A queue's entry may know its author only by id, so each author's handle is read once, and kept by `authorKey`. */
  readonly #handles = new Map<string, string>();

  constructor(services: Services, desk: Desk) {
    this.#services = services;
    this.#desk = desk;
    services.events.on('revised', (postId) =>
      this.#handles.delete(authorKey(services.posts.byId(postId)?.post ?? {}) ?? ''),
    );
  }

  async read({ limit, ...scope }: Omit<QueueRequest, 'view'>): Promise<Queue> {
    const { queues, fullLane } = this.#services;
    const { watchList } = this.#desk.state;
    const { placeOf } = queues.standing(scope.matchId);
    const isListed = (entry: Entry) =>
      watchList.size > 0 && watchList.has(this.#handleOf(entry)) && placeOf(entry) !== 'rejected';
    const listed = await queues.select({ ...scope, view: 'all' }, isListed);
    const shown = (await sortPaced(listed, (a, b) => b.timeMs - a.timeMs || b.key - a.key)).slice(0, limit);
    fullLane.want(shown.filter(({ lane }) => lane === 'fast').map(({ key }) => key));
    const cards: Queue['cards'] = [];
    for (const { id } of shown) {
      await giveWay();
      try {
        cards.push(await queues.card(scope.matchId, id));
      } catch (error) {
        // It was deleted while the list was being read.
        if (!(error instanceof NotFoundError)) throw error;
      }
    }
    return { cards, total: listed.length, hasMore: listed.length > limit };
  }

  /** In lower case with its @, if the post has one. */
  #handleOf({ key, author = '' }: Entry): string {
    if (author === '' || /^(@|name:)/.test(author)) return author;
    // A post whose profile has not loaded says nothing of its author's other posts.
    if (!this.#handles.get(author)) {
      if (this.#handles.size >= AUTHORS_REMEMBERED) this.#handles.clear();
      const handle = this.#services.posts.byKey(key)?.post.author?.handle;
      this.#handles.set(author, authorKey({ author: { handle } }) ?? '');
    }
    return this.#handles.get(author)!;
  }
}
