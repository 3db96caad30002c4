import { type Post, supersededIds } from '../../shared/post.ts';
import { mapPaced } from '../base/pacing.ts';
import { hoursOf } from '../storage/match-store.ts';
import type { Stores } from '../storage/stores.ts';
import type { FastLane } from './scoring/fast-lane.ts';
import { MatchJudge } from './scoring/match-judge.ts';

const PAGE = 200;

/** A match for posts to join, with the span of times that it takes, if it has one. */
export interface Destination {
  id: number;
  fromMs?: number;
  toMs?: number;
}

/** The one way in for posts, from files, streams and replays: each is stored first, and then scored and judged. */
export class Intake {
  readonly #stores: Stores;
  readonly #fastLane: FastLane;
  readonly #judges = new Map<number, MatchJudge>();

  constructor(stores: Stores, fastLane: FastLane) {
    this.#stores = stores;
    this.#fastLane = fastLane;
    for (const id of stores.matches.staleIds()) void this.judgeOf(id).restart();
    stores.events.on('revised', (id) => {
      const stored = stores.posts.byId(id)!;
      for (const matchId of stores.matches.idsWith(stored.key)) void this.judgeOf(matchId).extend([stored]);
      void fastLane.wake();
    });
  }

  judgeOf(matchId: number): MatchJudge {
    let judge = this.#judges.get(matchId);
    if (!judge) this.#judges.set(matchId, (judge = new MatchJudge(this.#stores, matchId)));
    return judge;
  }

  /** Takes live posts into some matches. They are stored when it returns, and reach the queues soon after. */
  receive(posts: readonly Post[], matchIds: readonly number[]): { added: number } {
    const { added, attached } = this.store(
      posts,
      matchIds.map((id) => ({ id })),
      true,
    );
    for (const { id, places } of attached) void this.judgeOf(id).extend(places);
    void this.#fastLane.wake();
    return { added };
  }

  /** Stores posts, and attaches to each destination those in its span. The caller has them scored and judged. */
  store(posts: readonly Post[], destinations: readonly Destination[], urgent: boolean) {
    const { db, matches } = this.#stores;
    const result = db.transaction(() => {
      const stored = posts.flatMap((post) => this.#stores.posts.add(post, urgent) ?? []);
      const attached = destinations.flatMap(({ id, fromMs = -Infinity, toMs = Infinity }) => {
        const inSpan = matches.has(id) ? stored.filter(({ timeMs }) => timeMs >= fromMs && timeMs <= toMs) : [];
        const places = matches.attach(id, inSpan);
        return places.length > 0 ? { id, places } : [];
      });
      const fresh = stored.filter(({ isNew }) => isNew);
      const placed = new Set(attached.flatMap(({ places }) => places));
      return { added: fresh.length, unplaced: fresh.filter((post) => !placed.has(post)).length, attached };
    });
    // An edit on X has a new id, and only the current version may be shown.
    const replaced = supersededIds(posts);
    if (replaced.length > 0) this.#stores.posts.erase(replaced);
    return result;
  }

  /** Applies an edit, a new profile or fresh counts to a stored post. */
  revise(post: Post) {
    this.#stores.posts.revise(post);
    void this.#fastLane.wake();
  }

  /** Gives a match the stored posts of its hours that belong to no match, and judges it again. */
  async adoptAndJudge(matchId: number) {
    const { db, posts, matches } = this.#stores;
    const hours = hoursOf(matches.get(matchId).match);
    const pages = Array.from({ length: Math.ceil(posts.lastKey() / PAGE) }, (_, page) => page * PAGE);
    await mapPaced(pages, (after) => {
      const orphans = matches.unplacedBetween(after, after + PAGE, hours);
      if (orphans.length > 0) db.transaction(() => matches.attach(matchId, orphans));
    });
    await this.judgeOf(matchId).restart();
  }

  /** Removes a match, and those of its posts that no other match has. */
  async deleteMatch(matchId: number) {
    const { db, posts, matches, events } = this.#stores;
    matches.get(matchId);
    events.emit('match-deleting', matchId);
    await mapPaced(matches.places(matchId), (place) =>
      db.transaction(() => {
        matches.detach(matchId, place);
        const stored = matches.idsWith(place.key).length === 0 && posts.byKey(place.key);
        if (stored) posts.remove([stored]);
      }),
    );
    matches.delete(matchId);
    this.#judges.delete(matchId);
    db.purgeLog();
  }
}
