import type { EngagementKind } from '../../../../shared/contract/audience.ts';
import type { Background } from '../../../base/background.ts';
import { NotFoundError } from '../../../base/errors.ts';
import type { Audiences } from '../audiences.ts';
import { Chooser } from '../chooser.ts';
import type { StoredEvent } from '../log/log-store.ts';
import { periodAt } from '../log/log.ts';
import type { Candidate, Candidates } from './candidate-pool.ts';

const MOST_UNLOGGED = 100_000;

const keyOf = (matchId: number, viewer: string, post?: string) => JSON.stringify([matchId, viewer, post]);

/** The best post of each topic in turn, and then the next best, until the slate is full. */
function dealPosts(topics: string[], posts: Candidate[], size: number): Candidate[] {
  const byTopic = Map.groupBy(posts, ({ topic }) => topic);
  const dealt: Candidate[] = [];
  for (let round = 0; round < size && dealt.length < size; round++) {
    dealt.push(...topics.flatMap((topic) => byTopic.get(topic)?.[round] ?? []));
  }
  return dealt.slice(0, size);
}

/** Serves slates of posts, and logs what comes of them. */
export class ViewerSlates {
  readonly #audiences: Audiences;
  readonly #background: Background;
  /** Each lasts as long as the candidates that it chooses from. */
  readonly #choosers = new WeakMap<Candidates, { chooser: Chooser; periodMs: number }>();

  /** The latest impressions that are not in the log, so that a viewer can still engage with them. */
  readonly #unlogged = new Map<string, StoredEvent>();

  constructor(audiences: Audiences, background: Background) {
    this.#audiences = audiences;
    this.#background = background;
  }

  /**
   * A viewer is not shown a post again once they have engaged with it. Only their first slate of a period is logged:
   * later ones follow from that period's engagements, and would give its labels away to a model.
   */
  serve(candidates: Candidates, viewer: string, size: number): Candidate[] {
    const { matchId } = candidates;
    if (matchId === undefined) return [];
    if (!this.#choosers.has(candidates)) {
      const state = this.#audiences.stateOf(matchId);
      const chooser = new Chooser(state, [...new Set(candidates.posts.map(({ topic }) => topic))]);
      this.#choosers.set(candidates, { chooser, periodMs: state.rules.periodMs });
    }
    const { chooser, periodMs } = this.#choosers.get(candidates)!;
    const atMs = Date.now();
    const events = this.#audiences.store.eventsOf(matchId, viewer);
    const postsOf = (isMeant: (event: StoredEvent) => boolean) =>
      new Set(events.filter(isMeant).map(({ post }) => post));
    const engaged = postsOf(({ kind }) => kind !== 'shown');
    const isFirstOfPeriod = !events.some((event) => periodAt(event.atMs, periodMs) === periodAt(atMs, periodMs));

    const fresh = candidates.posts.filter(({ graphic }) => !engaged.has(graphic.post.id));
    const available = engaged.size > 0 ? new Set(fresh.map(({ topic }) => topic)) : undefined;
    const topics = chooser.forViewer(events, size, atMs, available).map(({ topic }) => topic);
    const slate = dealPosts(topics, fresh, size);
    const impressions = slate.map(({ topic, graphic }) => ({
      viewer,
      topic,
      post: graphic.post.id,
      atMs,
      kind: 'shown' as const,
    }));
    if (!isFirstOfPeriod || !this.#log(matchId, impressions)) this.#remember(matchId, impressions);
    return slate;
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
