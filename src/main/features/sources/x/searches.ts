import { hash } from 'node:crypto';
import { DAY_MS } from '../../../../shared/durations.ts';
import type { Services } from '../../../live/services.ts';
import { type Fields, fields, string } from '../../../posts/values.ts';
import { StoredValue } from '../../../storage/stored-value.ts';
import type { Health } from '../health.ts';
import { TIMING } from '../timing.ts';
import type { XApi } from './api.ts';
import type { Meter } from './meter.ts';
import { RECENT_QUERY_CHARS, queriesFor } from './queries.ts';

/** Recent search reaches back seven days. The margin lets a search that has begun finish. */
const RECENT_MS = 6.5 * DAY_MS;
const PAGE = { least: 10, most: 100 };

interface Search {
  purpose: 'gap' | 'collect';
  matchId: number;
  fromMs: number;
  toMs: number;
  added: number;
  /** Once it has begun: the queries still to run, and where the first has got to. */
  progress?: { path: string; queries: string[]; nextToken?: string };
}

/** Spans of a match to fetch by search: gaps in the stream, and past matches. They go on after a restart. */
export class Searches {
  readonly #services: Services;
  readonly #api: XApi;
  readonly #meter: Meter;
  readonly #health: Health;
  readonly #stored: StoredValue<{ list: Search[] }>;

  constructor(services: Services, api: XApi, meter: Meter, health: Health) {
    this.#services = services;
    this.#api = api;
    this.#meter = meter;
    this.#health = health;
    this.#stored = new StoredValue(services.db, 'x-searches', { list: [] as Search[] });
    services.events.on('match-deleting', (id) => this.cancel(({ matchId }) => matchId === id));
  }

  get list(): readonly Search[] {
    return this.#stored.value.list;
  }

  /** A span that overlaps one that has not begun joins it. */
  add(purpose: Search['purpose'], matchId: number, fromMs: number, toMs: number) {
    const joined = this.list
      .filter((other) => other.purpose === purpose && other.matchId === matchId && !other.progress)
      .filter((other) => other.fromMs <= toMs && fromMs <= other.toMs);
    const search = {
      purpose,
      matchId,
      fromMs: Math.min(fromMs, ...joined.map((other) => other.fromMs)),
      toMs: Math.max(toMs, ...joined.map((other) => other.toMs)),
      added: 0,
    };
    this.#save([...this.list.filter((other) => !joined.includes(other)), search]);
  }

  cancel(which: (search: Search) => boolean) {
    const cancelled = this.list.filter(which);
    if (cancelled.length === 0) return;
    this.#save(this.list.filter((search) => !which(search)));
    for (const search of cancelled) this.#judgeAgain(search);
    if (cancelled.some(({ purpose }) => purpose === 'gap')) {
      this.#health.notice('A gap in the stream was not filled. Collect the match to get its posts.');
    }
  }

  /** Fetches one page, a gap's before a past match's. `take` stores a reply's posts, and counts the new ones. */
  async step(take: (reply: Fields, matchId: number) => number, signal: AbortSignal): Promise<number> {
    const ready = this.list.filter(({ toMs }) => toMs <= this.#api.nowMs - TIMING.searchLagMs);
    const search = ready.find(({ purpose }) => purpose === 'gap') ?? ready[0];
    if (!search) return TIMING.tickMs;
    // One that has waited, at the cap say, until recent search no longer reaches it starts again on the archive.
    const hasLapsed = search.progress?.path.endsWith('recent') && this.#api.nowMs - search.fromMs > 7 * DAY_MS;
    const { path, queries, nextToken } = (!hasLapsed && search.progress) || this.#begin(search);
    const reply = await this.#page(search, path, queries[0]!, nextToken, signal);
    const added = search.added + take(reply, search.matchId);
    // While the page was on its way, the search may have been cancelled or joined to another.
    if (!this.list.includes(search)) return TIMING.searchPauseMs;
    const token = string(fields(reply.meta).next_token);
    const next = {
      ...search,
      added,
      progress: { path, queries: token ? queries : queries.slice(1), nextToken: token },
    };
    const isDone = next.progress.queries.length === 0;
    this.#save(this.list.flatMap((other) => (other !== search ? other : isDone ? [] : next)));
    if (isDone) {
      this.#judgeAgain(next);
      if (search.purpose === 'collect') this.#health.notice(`Collected ${added} new posts.`);
      else if (added > 0) this.#health.notice('A gap in the stream was filled by search.');
    }
    return TIMING.searchPauseMs;
  }

  #begin({ matchId, fromMs }: Search): NonNullable<Search['progress']> {
    const path = `/2/tweets/search/${this.#api.nowMs - fromMs < RECENT_MS ? 'recent' : 'all'}`;
    return { path, queries: queriesFor(this.#services.matches.get(matchId).match, RECENT_QUERY_CHARS) };
  }

  #page({ fromMs, toMs }: Search, path: string, query: string, token: string | undefined, signal: AbortSignal) {
    const second = (ms: number) => new Date(ms).toISOString().replace(/\.\d+/, '');
    const span = { start_time: second(fromMs), end_time: second(toMs + 999) };
    const page = hash('sha256', JSON.stringify([query, span, token]));
    const each = this.#meter.worstCost('whole');
    const affordable = Math.floor((this.#meter.room('intake') + this.#meter.assumedFor(page)) / each);
    if (affordable < PAGE.least) throw this.#meter.capped('Searching has stopped');
    // Half at most, so that what is held back for a page does not stop the stream.
    const size = Math.max(PAGE.least, Math.min(PAGE.most, Math.floor(affordable / 2)));
    const parameters = { query, ...span, max_results: String(size), ...(token && { next_token: token }) };
    return this.#meter.pay({ [page]: size * each }, () => this.#api.posts(path, parameters, 'whole', signal));
  }

  /** Search gives the newest first, and moments are found only in time order. A few seconds' disorder is harmless. */
  #judgeAgain({ matchId, fromMs, toMs, added }: Search) {
    if (added > 0 && toMs - fromMs > 60_000) void this.#services.intake.judgeOf(matchId).restart();
  }

  #save(list: Search[]) {
    this.#stored.update({ list });
    this.#services.events.notify('sources');
  }
}
