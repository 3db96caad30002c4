import { mapPaced } from '../../base/pacing.ts';
import { momentFitter, momentSpan } from '../../football/moments/moment-fit.ts';
import type { Stores } from '../../storage/stores.ts';
import type { Entry, MatchIndex } from './match-index.ts';

const MOMENTS_REMEMBERED = 8;

/** Which posts are about a moment. That takes their text, so the answers for recent moments are remembered. */
export class MomentFits {
  readonly #stores: Stores;
  /** By everything that the answers depend on, and then by key. A post that changes is asked again. */
  readonly #remembered = new Map<string, Map<number, boolean>>();

  constructor(stores: Stores) {
    this.#stores = stores;
    stores.events.on('assessed', (keys) => {
      for (const fits of this.#remembered.values()) for (const key of keys) fits.delete(key);
    });
  }

  async of(index: MatchIndex, momentId: string): Promise<(entry: Entry) => boolean> {
    const { matches, moments, posts } = this.#stores;
    const { match } = matches.get(index.matchId);
    const all = moments.list(index.matchId);
    const moment = moments.get(index.matchId, momentId);
    const { fromMs, toMs } = momentSpan(moment, all);
    // It is slow to build, and most readings know every answer already.
    let fitter: ReturnType<typeof momentFitter> | undefined;
    const fits = this.#recall(JSON.stringify([index.matchId, momentId, match, all]));
    const isInSpan = ({ timeMs }: Entry) => timeMs >= fromMs && timeMs <= toMs;
    const fitOf = (entry: Entry): boolean => {
      if (!isInSpan(entry)) return false;
      if (!fits.has(entry.key)) {
        fitter ??= momentFitter(match, moment, all);
        const stored = posts.byKey(entry.key);
        fits.set(entry.key, stored !== undefined && fitter(stored.post));
      }
      return fits.get(entry.key)!;
    };
    await mapPaced(await index.rank((entry) => isInSpan(entry) && !fits.has(entry.key)), fitOf);
    return fitOf;
  }

  #recall(key: string) {
    const fits = this.#remembered.get(key) ?? new Map<number, boolean>();
    this.#remembered.delete(key);
    this.#remembered.set(key, fits);
    if (this.#remembered.size > MOMENTS_REMEMBERED) this.#remembered.delete(this.#remembered.keys().next().value!);
    return fits;
  }
}
