import { MINUTE_MS } from '../../../shared/durations.ts';
import { startSlice } from '../../base/pacing.ts';
import { guessKickoff } from '../../football/matches/guess-kickoff.ts';
import type { Place } from '../../storage/match-store.ts';
import type { Stores } from '../../storage/stores.ts';
import { Pass } from './pass.ts';

export const JUDGING = 'Judging relevance';

/** After this long with no post, a match's relevance state is freed. The next post rebuilds it. */
const IDLE_MS = 30 * MINUTE_MS;
const LEAST_POSTS_FOR_A_GUESS = 50;

/** A pass in progress over the stored posts. `missed` has the new arrivals that it has not judged. */
interface Replay {
  pass: Pass;
  stored: Iterator<Place>;
  missed: Map<number, Place>;
}

/** Keeps one stored match's posts judged: new ones as they come, and all of them afresh when the match changes. */
export class MatchJudge {
  readonly #stores: Stores;
  readonly #matchId: number;
  readonly #wake: () => Promise<void>;
  /** By key. */
  readonly #arrivals = new Map<number, Place>();
  /** Judges the arrivals, so that they never wait for a replay. */
  #live?: Pass;
  /** Whether that pass has seen every earlier post, and so knows the match's moments. */
  #liveIsWhole = false;
  #replay?: Replay | 'due';
  /** Imports that are adding posts to the match, which only a later replay will see. */
  #imports = 0;
  #postsAtGuess = 0;
  #restarts = 0;
  #idle?: NodeJS.Timeout;

  constructor(stores: Stores, matchId: number) {
    this.#stores = stores;
    this.#matchId = matchId;
    this.#wake = stores.background.job(JUDGING, () => this.#step());
  }

  /** How many new posts wait. */
  get backlog(): number {
    return this.#arrivals.size;
  }

  /** Judges new posts after those already seen. */
  extend(places: readonly Place[]) {
    for (const place of places) this.#arrivals.set(place.key, place);
    if (!this.#liveIsWhole || this.#hasOutgrownItsGuess()) this.#replay ??= 'due';
    return this.#wake();
  }

  /** Judges every post afresh. */
  restart() {
    this.#stores.matches.setStale(this.#matchId, true);
    this.#replay = 'due';
    this.#restarts++;
    return this.#wake();
  }

  beginImport() {
    this.#imports++;
  }

  endImport() {
    this.#imports--;
  }

  async #step(): Promise<boolean> {
    const { db, matches, events } = this.#stores;
    clearTimeout(this.#idle);
    if (!matches.has(this.#matchId)) {
      this.#arrivals.clear();
      return false;
    }
    if (this.#replay === 'due') return this.#beginReplay();
    const keys: number[] = [];
    try {
      db.transaction(() => this.#judgeSome(keys));
    } catch (error) {
      // A pass cannot be rolled back, so it starts again if its results were not stored.
      this.#forget();
      this.#replay = 'due';
      throw error;
    }
    events.emit('assessed', keys);
    this.#idle = setTimeout(() => this.#forget(), IDLE_MS).unref();
    return this.#replay !== undefined || this.#arrivals.size > 0;
  }

  #judgeSome(keys: number[]) {
    const { matches, moments } = this.#stores;
    const replay = this.#replay as Replay | undefined;
    const isSpent = startSlice();
    for (const place of this.#arrivals.values()) {
      (this.#live ??= new Pass(this.#stores, this.#matchId)).judge(place);
      this.#arrivals.delete(place.key);
      replay?.missed.set(place.key, place);
      keys.push(place.key);
      if (isSpent()) break;
    }
    while (replay && !isSpent()) {
      const place: Place | undefined = replay.stored.next().value ?? replay.missed.values().next().value;
      if (!place) {
        [this.#live, this.#liveIsWhole, this.#replay] = [replay.pass, true, undefined];
        break;
      }
      replay.pass.judge(place);
      replay.missed.delete(place.key);
      // The replay has already judged it.
      this.#arrivals.delete(place.key);
      keys.push(place.key);
    }
    if (!this.#liveIsWhole) return;
    const { watcher } = this.#live!;
    // Listing the terms reads the whole vocabulary, so in a flood it waits until the judge has caught up.
    moments.saveFindings(this.#matchId, watcher.moments, this.#arrivals.size === 0 ? watcher.learntTerms : undefined);
    if (!this.#replay && this.#arrivals.size === 0 && this.#imports === 0) matches.setStale(this.#matchId, false);
  }

  async #beginReplay() {
    const { matches, posts } = this.#stores;
    const id = this.#matchId;
    if (!matches.hasStatedKickoff(id)) {
      const restarts = this.#restarts;
      const kickoff = await guessKickoff(
        matches.places(id).flatMap(({ key }) => [posts.byKey(key)?.post].filter((post) => post !== undefined)),
      );
      if (!matches.has(id) || matches.hasStatedKickoff(id) || restarts !== this.#restarts) return true;
      matches.guessKickoff(id, kickoff);
      this.#postsAtGuess = matches.get(id).posts;
    }
    this.#replay = { pass: new Pass(this.#stores, id), stored: matches.places(id), missed: new Map() };
    return true;
  }

  #hasOutgrownItsGuess() {
    const { matches } = this.#stores;
    if (matches.hasStatedKickoff(this.#matchId)) return false;
    const { posts } = matches.get(this.#matchId);
    if (posts < Math.max(LEAST_POSTS_FOR_A_GUESS, 2 * this.#postsAtGuess)) return false;
    this.#postsAtGuess = posts;
    return true;
  }

  #forget() {
    this.#live = undefined;
    this.#liveIsWhole = false;
  }
}
