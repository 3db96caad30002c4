import type { EngagementKind } from '../../../../shared/contract/audience.ts';
import type { Background } from '../../../base/background.ts';
import { NotFoundError } from '../../../base/errors.ts';
import type { Audiences } from '../audiences.ts';
import { Recommender } from '../recommender.ts';
import type { StoredEvent } from '../log/log-store.ts';
import { periodAt } from '../log/log.ts';
import type { Candidate, Candidates } from './candidate-pool.ts';

const MOST_UNLOGGED = 100_000;

const keyOf = (matchId: number, viewer: string, post?: string) => JSON.stringify([matchId, viewer, post]);

/** The first of each list, then the second of each, and so on. */
function interleave(lists: Candidate[][], size: number): Candidate[] {
  return Array.from({ length: size }, (_, round) => lists.flatMap((list) => list[round] ?? []))
    .flat()
    .slice(0, size);
}

export interface SlateOrder {
  viewer: string;
  size: number;
  atMs: number;
  /** Leaves out the posts that the viewer has been served since this time. */
  afterMs?: number;
}

/** Serves slates of posts, and logs what comes of them. */
export class ViewerSlates {
  readonly #audiences: Audiences;
  readonly #background: Background;
  /** By match. They are dropped with the candidates that they choose from. */
  readonly #recommenders = new WeakMap<Candidates, Map<number, Recommender>>();

  /** The latest impressions that are not in the log, so that a viewer can still engage with them. */
  readonly #unlogged = new Map<string, StoredEvent>();

  constructor(audiences: Audiences, background: Background) {
    this.#audiences = audiences;
    this.#background = background;
  }

  /** Each match's posts are chosen by its own model, and the matches take turns. */
  serve(candidates: Candidates, order: SlateOrder): Candidate[] {
    const matches = Array.from(new Set(candidates.posts.map(({ matchId }) => matchId)), (matchId) => ({
      matchId,
      events: this.#audiences.store.eventsOf(matchId, order.viewer),
    }));
    const chosen = matches.map(({ matchId, events }) => this.#choose(candidates, matchId, events, order));
    const slate = interleave(chosen, order.size);
    for (const { matchId, events } of matches) {
      const own = slate.filter((post) => post.matchId === matchId);
      this.#recordImpressions(matchId, own, events, order);
    }
    return slate;
  }

  /** The best post of each chosen topic, then the next best. A post that the viewer has engaged with is left out. */
  #choose(candidates: Candidates, matchId: number, events: StoredEvent[], order: SlateOrder): Candidate[] {
    const { viewer, size, atMs, afterMs = Infinity } = order;
    const posts = candidates.posts.filter((post) => post.matchId === matchId);
    const unlogged = posts.flatMap(({ graphic }) => this.#unlogged.get(keyOf(matchId, viewer, graphic.post.id)) ?? []);
    const done = [...events, ...unlogged].filter((event) => event.kind !== 'shown' || event.atMs >= afterMs);
    const doneIds = new Set(done.map(({ post }) => post));
    const byTopic = Map.groupBy(
      posts.filter(({ graphic }) => !doneIds.has(graphic.post.id)),
      ({ topic }) => topic,
    );
    const available = doneIds.size > 0 ? new Set(byTopic.keys()) : undefined;
    const topics = this.#recommenderOf(candidates, matchId, posts).forViewer(events, size, atMs, available);
    return interleave(
      topics.map(({ topic }) => byTopic.get(topic) ?? []),
      size,
    );
  }

  #recommenderOf(candidates: Candidates, matchId: number, posts: Candidate[]): Recommender {
    const byMatch = this.#recommenders.get(candidates) ?? new Map<number, Recommender>();
    this.#recommenders.set(candidates, byMatch);
    if (!byMatch.has(matchId)) {
      const topics = [...new Set(posts.map(({ topic }) => topic))];
      byMatch.set(matchId, new Recommender(this.#audiences.stateOf(matchId), topics));
    }
    return byMatch.get(matchId)!;
  }

  /** Only a viewer's first slate of a period is logged: later ones depend on its engagements, and would leak labels. */
  #recordImpressions(matchId: number, slate: Candidate[], events: StoredEvent[], { viewer, atMs }: SlateOrder) {
    const { periodMs } = this.#audiences.rulesOf(matchId);
    const isFirstOfPeriod = !events.some((event) => periodAt(event.atMs, periodMs) === periodAt(atMs, periodMs));
    const impressions = slate.map(({ topic, graphic }): StoredEvent => ({
      viewer,
      topic,
      post: graphic.post.id,
      atMs,
      kind: 'shown',
    }));
    if (!isFirstOfPeriod || !this.#log(matchId, impressions)) this.#remember(matchId, impressions);
  }

  /** The feed's token is public, so an engagement counts only for a post that this viewer was shown, and once. */
  engage(matchId: number, viewer: string, post: string, kind: EngagementKind) {
    const events = this.#audiences.store.eventsOf(matchId, viewer).filter((event) => event.post === post);
    const shown = events.find((event) => event.kind === 'shown') ?? this.#unlogged.get(keyOf(matchId, viewer, post));
    if (!shown) throw new NotFoundError('postId: this viewer has not been shown that post.');
    if (!events.some((event) => event.kind === kind)) this.#log(matchId, [{ ...shown, atMs: Date.now(), kind }]);
  }

  #remember(matchId: number, impressions: StoredEvent[]) {
    for (const event of impressions) this.#unlogged.set(keyOf(matchId, event.viewer, event.post), event);
    if (this.#unlogged.size <= MOST_UNLOGGED) return;
    for (const key of this.#unlogged.keys().take(MOST_UNLOGGED / 10)) this.#unlogged.delete(key);
  }

  /** A full log or a full disk shows on the console, and the viewers are still served. */
  #log(matchId: number, events: StoredEvent[]): boolean {
    if (events.length === 0) return true;
    try {
      this.#audiences.store.add(matchId, events);
      this.#audiences.notifySoon();
      this.#background.report('Logging the viewer feed');
      return true;
    } catch (error) {
      this.#background.report('Logging the viewer feed', error);
      return false;
    }
  }
}
