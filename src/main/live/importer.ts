import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { ImportSummary } from '../../shared/contract/files.ts';
import type { Status } from '../../shared/contract/settings.ts';
import type { Match } from '../../shared/match.ts';
import { type Post, authorKey, hasLocalId, timeOf } from '../../shared/post.ts';
import type { TableMapping } from '../../shared/table-mapping.ts';
import { InputError, RefusedError } from '../base/errors.ts';
import { giveWay, mapPaced } from '../base/pacing.ts';
import { readPosts } from '../posts/read-posts.ts';
import { ensureMatch } from '../storage/ensure-match.ts';
import type { Stores } from '../storage/stores.ts';
import type { Destination, Intake } from './intake.ts';
import type { FastLane } from './scoring/fast-lane.ts';

const WARNINGS_KEPT = 10;
const POSTS_A_SLICE = 250;
/** Storing takes about this share of an import's time, and scoring the rest. */
const STORING_SHARE = 0.4;

export interface ImportRequest {
  paths: string[];
  matchId?: number;
  match?: Match;
  mapping?: TableMapping;
}

interface Run {
  summary: ImportSummary;
  signal: AbortSignal;
  /** The matches that must be judged again. */
  changed: Set<number>;
  /** New posts that joined no match. */
  unplaced: number;
  /** For each author, the time of their earliest post that brought a like count. */
  likesFrom: Map<string, number>;
}

/** Runs one import at a time, with progress and cancel. */
export class Importer {
  readonly #stores: Stores;
  readonly #intake: Intake;
  readonly #fastLane: FastLane;
  #running?: { file: string; storedShare: number; summary: ImportSummary; stop: AbortController };

  constructor(stores: Stores, intake: Intake, fastLane: FastLane) {
    this.#stores = stores;
    this.#intake = intake;
    this.#fastLane = fastLane;
    stores.events.on('match-deleting', (id) => this.#running?.summary.matchId === id && this.cancel());
  }

  get progress(): Status['importing'] {
    if (!this.#running) return undefined;
    const { file, storedShare, summary } = this.#running;
    const scoredShare = this.#fastLane.liveOnly ? 0 : Math.max(0, 1 - this.#fastLane.backlog / (summary.added || 1));
    return { file, read: summary.read, share: STORING_SHARE * storedShare + (1 - STORING_SHARE) * scoredShare };
  }

  cancel() {
    this.#running?.stop.abort();
  }

  /** Resolves once the posts are in the queues or, if cancelled, at once. */
  async import(request: ImportRequest): Promise<ImportSummary> {
    if (this.#running) throw new RefusedError(`${this.#running.file} is being imported. Wait for it, or cancel it.`);
    if (request.matchId !== undefined) this.#stores.matches.get(request.matchId);
    const summary: ImportSummary = { read: 0, added: 0, duplicates: 0, skipped: 0, cancelled: false, warnings: [] };
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, this.#stores.background.signal]);
    const run: Run = { summary, signal, changed: new Set(), unplaced: 0, likesFrom: new Map() };
    this.#running = { file: basename(request.paths[0]!), storedShare: 0, summary, stop };
    this.#fastLane.liveOnly = true;
    const cancelled = new Promise((resolve) => signal.addEventListener('abort', resolve));
    try {
      let assessed;
      try {
        await this.#store(request, run);
      } finally {
        assessed = this.#assess(run);
        assessed.catch(() => {});
      }
      await Promise.race([assessed, cancelled]);
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    } finally {
      this.#running = undefined;
      this.#stores.events.notify('status');
    }
    return { ...summary, cancelled: signal.aborted };
  }

  async #store({ paths, mapping, ...target }: ImportRequest, run: Run) {
    const { summary, signal } = run;
    // Every file must yield a post before anything changes.
    const openings: Post[] = [];
    for (const path of paths) {
      if (statSync(path, { throwIfNoEntry: false })?.isFIFO())
        throw new InputError(`${path}: a pipe cannot be read twice.`);
      for await (const [first] of readPosts(path, { signal, mapping })) {
        openings.push(first!);
        break;
      }
    }
    const ensured =
      target.match && target.matchId === undefined && ensureMatch(this.#stores, target.match, openings[0]);
    summary.matchId = ensured ? ensured.id : target.matchId;
    if (ensured && ensured.isChanged) this.#markChanged(ensured.id, run);
    const destinations = summary.matchId ? [{ id: summary.matchId }] : this.#stores.matches.dated();
    const onWarning = (message: string) => summary.warnings.length < WARNINGS_KEPT && summary.warnings.push(message);
    const onSkip = (message: string) => ++summary.skipped && onWarning(`Skipped ${message}`);
    for (const [index, path] of paths.entries()) {
      const onProgress = (share: number) => {
        Object.assign(this.#running!, { file: basename(path), storedShare: (index + share) / paths.length });
        this.#stores.events.notify('status');
      };
      const deleted: string[] = [];
      const onDelete = (id: string) => void deleted.push(id);
      for await (const batch of readPosts(path, { signal, mapping, onWarning, onSkip, onProgress, onDelete })) {
        for (let start = 0; start < batch.length; start += POSTS_A_SLICE) {
          signal.throwIfAborted();
          this.#storeBatch(this.#withOwnIds(batch.slice(start, start + POSTS_A_SLICE)), destinations, run);
          await giveWay();
        }
        await this.#erase(deleted);
      }
      await this.#erase(deleted);
    }
    if (run.unplaced === 0) return;
    summary.warnings.push(
      `${run.unplaced} of the posts fall in no stored match. They will join one that is created for their hours.`,
    );
  }

  /** A different post that has a stored post's row number gets an id of its own, the same one each time. */
  #withOwnIds(posts: Post[]): Post[] {
    const texts = new Map<string, string>();
    return posts.map((post) => {
      if (!hasLocalId(post)) return post;
      const text = texts.get(post.id) ?? this.#stores.posts.byId(post.id)?.post.text ?? post.text;
      texts.set(post.id, text);
      return text === post.text ? post : { ...post, id: `${post.id}-${hash('sha256', post.text).slice(0, 10)}` };
    });
  }

  /** Empties the list of a saved stream's deletes. An id that is erased before its post comes keeps the post out. */
  async #erase(ids: string[]) {
    while (ids.length > 0) {
      this.#stores.posts.erase(ids.splice(0, POSTS_A_SLICE));
      await giveWay();
    }
  }

  #markChanged(matchId: number, { changed }: Run) {
    if (!changed.has(matchId)) this.#intake.judgeOf(matchId).beginImport();
    changed.add(matchId);
  }

  #storeBatch(posts: Post[], destinations: Destination[], run: Run) {
    const { summary, likesFrom } = run;
    const { added, unplaced, attached } = this.#intake.store(posts, destinations, false);
    summary.read += posts.length;
    summary.added += added;
    summary.duplicates += posts.length - added;
    run.unplaced += unplaced;
    for (const { id } of attached) this.#markChanged(id, run);
    if (added === 0) return;
    for (const post of posts) {
      const [author, timeMs] = [authorKey(post), timeOf(post)];
      if (post.likes === undefined || author === undefined || timeMs === undefined) continue;
      likesFrom.set(author, Math.min(timeMs, likesFrom.get(author) ?? Infinity));
    }
  }

  async #assess({ changed, likesFrom }: Run) {
    const judges = [...changed].map((id) => this.#intake.judgeOf(id));
    try {
      await mapPaced(likesFrom, ([author, timeMs]) => this.#stores.posts.rescoreAfter(author, timeMs));
    } finally {
      this.#fastLane.liveOnly = false;
      for (const judge of judges) judge.endImport();
    }
    await Promise.all([this.#fastLane.wake(), ...judges.map((judge) => judge.restart())]);
  }
}
