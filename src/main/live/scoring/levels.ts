import type { Network } from '../../../shared/networks.ts';
import type { Post } from '../../../shared/post.ts';
import { likesOffset } from '../../storage/score-queries.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import type { Stores } from '../../storage/stores.ts';

const LEAST_POSTS = 50;
const LATEST_POSTS = 5000;

/**
 * Levels of likes differ by network and year, so a prediction is only relative until it is calibrated on that
 * network's own counts. The offset moves the likes that a card shows, and never a rank.
 */
export class Levels {
  readonly #stores: Stores;
  readonly #offsets: StoredValue<Partial<Record<Network, number>>>;

  constructor(stores: Stores) {
    this.#stores = stores;
    this.#offsets = new StoredValue(stores.db, 'levels', {});
  }

  /** In log10(likes + 1). Absent until the post's network has been refitted. */
  offsetFor({ network }: Post): number | undefined {
    return network && this.#offsets.value[network];
  }

  refit(network: Network) {
    const fit = likesOffset(this.#stores.db, network, LATEST_POSTS);
    if (fit.posts < LEAST_POSTS) return;
    this.#offsets.update({ [network]: fit.offset });
    this.#stores.events.notify('posts');
  }
}
