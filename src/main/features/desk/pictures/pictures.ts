import { randomUUID } from 'node:crypto';
import type { Post } from '../../../../shared/post.ts';
import { messageOf } from '../../../base/errors.ts';
import type { StoredPost } from '../../../storage/post-store.ts';
import type { Stores } from '../../../storage/stores.ts';
import { drawingAt } from '../../demo/drawings.ts';
import type { Facts } from '../rules/context.ts';
import type { Picture } from './fetch-picture.ts';

const MEDIA_A_POST = 4;

const mediaUrls = ({ media = [] }: Post) => media.flatMap(({ url }) => url ?? []).slice(0, MEDIA_A_POST);

/** X's API links to a 48-pixel avatar, and keeps a 400-pixel one beside it. */
const avatarUrl = ({ author }: Post) =>
  author?.avatarUrl?.replace(/^(https?:\/\/pbs\.twimg\.com\/.+)_normal(\.\w+)$/, '$1_400x400$2');

/** The copies of approved posts' avatars and media. Each is fetched once, so what was previewed is what airs. */
export class Pictures {
  readonly #stores: Stores;
  readonly #allowedHosts: () => readonly string[];
  readonly #fetching = new Set<string>();
  /** Why pictures did not come, by post key and address. */
  readonly #failures = new Map<number, Map<string, string>>();

  constructor(stores: Stores, allowedHosts: () => readonly string[]) {
    this.#stores = stores;
    this.#allowedHosts = allowedHosts;
    stores.events.on('erased', (_ids, keys) => keys.forEach((key) => this.#failures.delete(key)));
  }

  get(id: string): Picture | undefined {
    return this.#stores.db.get('SELECT type, bytes FROM pictures WHERE id = ?', id);
  }

  of({ key, post }: StoredPost): Facts['pictures'] {
    const avatar = avatarUrl(post);
    return {
      // Media is off until it is switched on, so only the avatar can hold up a take.
      loading: this.#fetching.has(`${key} ${avatar}`),
      avatarId: avatar && this.#idOf(key, avatar),
      mediaIds: mediaUrls(post).flatMap((url) => this.#idOf(key, url) ?? []),
      failures: Array.from(
        this.#failures.get(key) ?? [],
        ([url, reason]) => `${url === avatar ? 'The avatar' : 'A picture'} could not be fetched: ${reason}.`,
      ),
    };
  }

  /** Fetches those that are not stored. `onSettled` hears of each, and whether it was the avatar. */
  fetchFor({ key, post }: StoredPost, onSettled: (isAvatar: boolean) => void) {
    const avatar = avatarUrl(post);
    this.#failures.delete(key);
    for (const url of [avatar, ...mediaUrls(post)]) {
      const name = `${key} ${url}`;
      if (!url || this.#fetching.has(name) || this.#idOf(key, url)) continue;
      this.#fetching.add(name);
      void this.#fetch(key, url).then(() => {
        this.#fetching.delete(name);
        if (!this.#stores.background.signal.aborted) onSettled(url === avatar);
      });
    }
  }

  async #fetch(key: number, url: string) {
    const { db, posts, background } = this.#stores;
    try {
      const { fetchPicture } = await import('./fetch-picture.ts');
      const { type, bytes } =
        (await drawingAt(url)) ?? (await fetchPicture(url, this.#allowedHosts(), background.signal));
      // The post may have been erased meanwhile.
      if (posts.has(key)) db.run('INSERT INTO pictures VALUES (?, ?, ?, ?, ?)', randomUUID(), key, url, type, bytes);
    } catch (error) {
      this.#failures.set(key, (this.#failures.get(key) ?? new Map()).set(url, messageOf(error)));
    }
  }

  #idOf(key: number, url: string): string | undefined {
    return this.#stores.db.column<string>('SELECT id FROM pictures WHERE post_key = ? AND url = ?', key, url)[0];
  }
}
