import type { OutputOf } from '../../../shared/contract/index.ts';
import { type Post, asDedicated, hasLocalId, timeOf } from '../../../shared/post.ts';
import { evenParts } from '../../base/even-parts.ts';
import { mapPaced } from '../../base/pacing.ts';
import type { Services } from '../../live/services.ts';
import { deletedBy } from '../../posts/formats/deletes.ts';
import { postsIn } from '../../posts/request-posts.ts';
import { catchDiskFault } from '../../storage/damage.ts';
import { airHash } from '../../storage/post-store.ts';
import { isSuperseded, markSuperseded } from '../../storage/superseded.ts';
import { batchesOf } from './batches.ts';
import { Health } from './health.ts';
import { BATCH, Inlet } from './inlet.ts';
import type { Source } from './source.ts';

const SUFFIX = '-feed';

interface Delivery {
  posts: unknown[];
  deletes: string[];
  deleteAuthors: string[];
  /** With none, each post joins the matches of its hours. */
  matchIds: number[];
  dedicated?: boolean;
}

/** The broadcaster's own posts, pushed over HTTP. Turning it on only names the matches that they go to. */
export class OwnFeed implements Source {
  readonly health: Health;
  readonly #services: Services;
  readonly #inlet: Inlet;

  constructor(services: Services) {
    this.#services = services;
    this.health = new Health(services.events);
    this.#inlet = new Inlet(services, this.health);
  }

  async run() {
    this.health.state = 'live';
  }

  /** One bad post refuses the whole delivery, so that the sender can mend it and send all of it again. */
  async deliver({
    posts: records,
    deletes,
    deleteAuthors,
    matchIds: named,
    dedicated,
  }: Delivery): Promise<OutputOf<'posts'>> {
    const receivedAt = new Date().toISOString();
    const posts = await mapPaced(asDedicated(await postsIn('posts', records), dedicated), (post) =>
      this.#withOwnId({ ...post, network: post.network ?? 'feed', createdAt: post.createdAt ?? receivedAt }),
    );
    const deleted = [...deletes, ...records.flatMap((record) => deletedBy(record) ?? [])];
    this.health.state = 'live';
    this.health.contact();
    const summary = { read: posts.length, added: 0, edited: 0, deleted: 0, unmatched: 0 };
    const matchesOf = named.length === 0 ? this.#matchesByTime() : () => named;
    const latest = await latestVersions(posts);
    const edits = (among: Post[]) =>
      among.map(({ id }) => () => {
        summary.edited += this.#edit(latest.get(id)!);
      });
    const erasures = (ids: string[]) => [
      ...evenParts(ids, BATCH).map((batch) => () => {
        summary.deleted += this.#inlet.erase(batch.map((id) => this.#storedId(id)));
      }),
      ...deleteAuthors.map((author) => () => {
        summary.deleted += this.#inlet.eraseAuthor(author.startsWith('@') ? author.toLowerCase() : author);
      }),
    ];
    // Stored posts go first, so that one leaves the air even if the disk is too full for the new ones.
    const isStored = (id: string) => this.#services.posts.byId(this.#storedId(id)) !== undefined;
    const { stored = [], unseen = [] } = Object.groupBy(deleted, (id) => (isStored(id) ? 'stored' : 'unseen'));
    const earlier = posts.filter((post) => latest.get(post.id) !== post);
    const wasStored = new Set(await mapPaced(earlier, ({ id }) => isStored(id) && id));
    await tryEach([...erasures(stored), ...edits([...latest.values()])]);
    for await (const batch of batchesOf(posts, BATCH)) {
      for (const group of Map.groupBy(batch, (post) => matchesOf(post).join()).values()) {
        const matchIds = matchesOf(group[0]!);
        const added = this.#inlet.receive(group, matchIds);
        summary.added += added;
        if (matchIds.length === 0) summary.unmatched += added;
      }
    }
    // The delivery may also change or withdraw posts of its own.
    await tryEach([
      ...edits(earlier.filter(({ id }) => !wasStored.has(id))),
      ...earlier.map((post) => () => this.#supersede(post)),
      ...erasures(unseen),
    ]);
    if (summary.unmatched > 0) this.health.notice('Posts came that belong to no match. Choose a match for the feed.');
    if (summary.added > 0) await this.#services.intake.keepPace();
    return { ...summary, duplicates: summary.read - summary.added - summary.edited };
  }

  /** A file's rows are numbered as a sender's messages are, and the same number is no edit of the file's post. */
  #withOwnId(post: Post): Post {
    if (!hasLocalId(post)) return post;
    const other = this.#services.posts.byId(post.id)?.post;
    return { ...post, id: other && !other.network ? post.id + SUFFIX : this.#storedId(post.id) };
  }

  #storedId(id: string) {
    const { posts } = this.#services;
    return posts.byId(id + SUFFIX) || posts.isErased(id + SUFFIX) ? id + SUFFIX : id;
  }

  /** Gives 1 if it changes a stored post. */
  #edit(post: Post): number {
    const { db, posts } = this.#services;
    const stored = posts.byId(post.id);
    if (!stored) return 0;
    const edited = merged(stored.post, post);
    if (isSuperseded(db, stored, edited)) {
      // It is a late retry, or the author has changed back. Only an editor can judge which.
      posts.recall(stored);
      if (edited.sensitive) this.#inlet.edit({ ...stored.post, sensitive: true });
      this.health.notice(
        'An earlier version of an edited post came again. The edit was kept, and needs a new approval.',
      );
      return 0;
    }
    if (!this.#inlet.edit(edited)) return 0;
    markSuperseded(db, posts.byId(post.id)!, stored.post);
    return 1;
  }

  /** For a version that a later one in the same delivery has replaced. */
  #supersede(post: Post) {
    const { db, posts } = this.#services;
    const stored = posts.byId(post.id);
    if (stored) markSuperseded(db, stored, merged(stored.post, post));
  }

  #matchesByTime() {
    const spans = this.#services.matches.dated();
    return (post: Post) => {
      const timeMs = timeOf(post)!;
      return spans.flatMap(({ id, fromMs, toMs }) => (timeMs >= fromMs && timeMs <= toMs ? id : []));
    };
  }
}

/** A field that an edit leaves out stays as it was. */
const merged = (old: Post, edit: Post): Post => ({ ...old, ...edit, network: old.network });

/** By id, the last version that does not repeat an earlier one. */
async function latestVersions(posts: Post[]) {
  const latest = new Map<string, Post>();
  const seen = new Set<string>();
  await mapPaced(posts, (post) => {
    const version = airHash(post) + post.id;
    if (!seen.has(version)) latest.set(post.id, post);
    seen.add(version);
  });
  return latest;
}

/** A step that the disk refuses still pulls its posts from the air, so the rest are tried before the fault is thrown. */
async function tryEach(steps: (() => unknown)[]) {
  const outcomes = await mapPaced(steps, catchDiskFault);
  const fault = outcomes.find((outcome) => outcome.fault)?.fault;
  if (fault) throw fault;
}
