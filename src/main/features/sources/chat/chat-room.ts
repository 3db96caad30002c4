import type { Network } from '../../../../shared/networks.ts';
import { type Post, authorKey } from '../../../../shared/post.ts';
import { mapPaced } from '../../../base/pacing.ts';
import type { Services } from '../../../live/services.ts';
import type { ChatEvent } from '../../../posts/formats/chat-event.ts';
import { attempt } from '../../../posts/values.ts';
import { catchDiskFault } from '../../../storage/damage.ts';
import type { StoredPost } from '../../../storage/post-store.ts';
import { approvedIds } from '../approved.ts';
import { batchesOf } from '../batches.ts';
import type { Health } from '../health.ts';
import { BATCH, Inlet } from '../inlet.ts';

/** One match's copy of a chat, kept as its moderators leave it. */
export class ChatRoom {
  /** Ends when the cleared messages are all erased. */
  clearing: Promise<unknown> = Promise.resolve();
  readonly #services: Services;
  readonly #health: Health;
  readonly #inlet: Inlet;
  readonly #network: Network;
  readonly #matchId: number;
  readonly #otherIds: () => number[];

  /** `otherIds` gives the matches that have a chat of their own on the same network. */
  constructor(services: Services, health: Health, network: Network, matchId: number, otherIds: () => number[]) {
    this.#services = services;
    this.#health = health;
    this.#inlet = new Inlet(services, health);
    this.#network = network;
    this.#matchId = matchId;
    this.#otherIds = otherIds;
  }

  /** Reads some of the service's records, oldest first. Removals go first, so that a full disk cannot delay one. */
  obey<Item>(items: readonly Item[], read: (item: Item) => ChatEvent | undefined) {
    const skip = ({ message }: Error) => this.#health.skip(`Left out a message: ${message}.`);
    const events = items.flatMap((item) => attempt(() => read(item), skip) ?? []);
    const removed: string[] = [];
    const messages: Post[] = [];
    const idsOf = (posts: Post[]) => posts.map(({ id }) => id);
    for (const event of events) {
      if (event.kind === 'message') messages.push(event.post);
      else if (event.kind === 'delete') removed.push(event.id);
      else if (event.kind === 'clear') removed.push(...this.#clear(), ...idsOf(messages));
      else
        removed.push(
          ...this.#idsBy(event.author),
          ...idsOf(messages.filter((post) => authorKey(post) === event.author)),
        );
    }
    this.#inlet.erase(removed);
    this.#inlet.receive(
      messages.filter(({ id }) => !removed.includes(id)),
      [this.#matchId],
    );
  }

  /** A delete may have gone unheard, so what is approved goes back to review, unless another chat answers for it. */
  async doubt() {
    const isElsewhere = ({ key }: StoredPost) =>
      this.#services.matches.idsWith(key).some((id) => this.#otherIds().includes(id));
    const approved = this.#approved().filter((stored) => this.#isHere(stored) || !isElsewhere(stored));
    if (approved.length > 0)
      this.#health.notice(
        'A delete may have been missed while the chat was out of reach. Its approved messages are back in review.',
      );
    await Promise.all(approved.map((stored) => catchDiskFault(() => this.#services.posts.recall(stored))));
  }

  /** A ban holds for one channel, and leaves the author's messages about other matches. */
  #idsBy(author: string) {
    const { posts } = this.#services;
    return posts.idsBy(author).filter((id) => this.#isHere(posts.byId(id)!));
  }

  #isHere({ key }: StoredPost) {
    return this.#services.matches.idsWith(key).includes(this.#matchId);
  }

  #approved() {
    const stored = approvedIds(this.#services).flatMap((id) => this.#services.posts.byId(id) ?? []);
    return stored.filter(({ post }) => post.network === this.#network);
  }

  /** Gives the ids of what may be on air, which must go at once. The rest goes in slices. */
  #clear() {
    const approved = this.#approved().filter((stored) => this.#isHere(stored));
    const rest = this.#eraseAll().catch((error: unknown) => this.#services.background.report('Clearing a chat', error));
    this.clearing = Promise.all([this.clearing, rest]);
    this.#health.notice('A moderator cleared the chat, so its messages were erased.');
    return approved.map(({ post }) => post.id);
  }

  async #eraseAll() {
    const { posts, matches } = this.#services;
    const lastKey = posts.lastKey();
    const ids = await mapPaced(matches.places(this.#matchId), ({ key }) => {
      const post = key <= lastKey ? posts.byKey(key)?.post : undefined;
      return post?.network === this.#network ? post.id : [];
    });
    for await (const batch of batchesOf(ids.flat(), BATCH)) this.#inlet.erase(batch);
  }
}
