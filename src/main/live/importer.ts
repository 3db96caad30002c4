import { basename } from 'node:path';
import type { ImportSummary } from '../../shared/contract/files.ts';
import type { Status } from '../../shared/contract/settings.ts';
import { matchTitle } from '../../shared/match.ts';
import { RefusedError } from '../base/errors.ts';
import { mapPaced } from '../base/pacing.ts';
import { reclaimSpace, removeInBulk } from '../storage/bulk-removal.ts';
import type { Stores } from '../storage/stores.ts';
import { type ImportRequest, type Run, removeImport, storeFiles } from './import-files.ts';
import type { Intake } from './intake.ts';
import { Changes, unplacedPosts } from './placement.ts';
import type { FastLane } from './scoring/fast-lane.ts';

/** Storing takes about this share of an import's time, and scoring the rest. */
const STORING_SHARE = 0.4;

/** Runs one import or removal at a time, and then has what it changed scored and judged. */
export class Importer {
  readonly #stores: Stores;
  readonly #intake: Intake;
  readonly #fastLane: FastLane;
  #importing?: { file: string; storedShare: number; summary: ImportSummary; stop: AbortController };
  #isRemoving = false;

  constructor(stores: Stores, intake: Intake, fastLane: FastLane) {
    this.#stores = stores;
    this.#intake = intake;
    this.#fastLane = fastLane;
    stores.events.on('match-deleting', (id) => this.#importing?.summary.matchId === id && this.cancel());
  }

  get progress(): Status['importing'] {
    if (!this.#importing) return undefined;
    const { file, storedShare, summary } = this.#importing;
    const scoredShare = this.#fastLane.liveOnly ? 0 : Math.max(0, 1 - this.#fastLane.backlog / (summary.added || 1));
    return { file, read: summary.read, share: STORING_SHARE * storedShare + (1 - STORING_SHARE) * scoredShare };
  }

  cancel() {
    this.#importing?.stop.abort();
  }

  /** Resolves once the posts are in the queues or, if cancelled, at once. */
  async import(request: ImportRequest): Promise<ImportSummary> {
    const { matches, imports, events, background } = this.#stores;
    this.#refuseIfBusy();
    if (request.matchId !== undefined) matches.get(request.matchId);
    const counts = { read: 0, added: 0, duplicates: 0, skipped: 0, replaced: 0, unplaced: 0 };
    const summary: ImportSummary = { ...counts, cancelled: false, importIds: [], matches: [], warnings: [] };
    const stop = new AbortController();
    const run = this.#begin(AbortSignal.any([stop.signal, background.signal]));
    const importing = (this.#importing = { file: basename(request.paths[0]!), storedShare: 0, summary, stop });
    const onProgress = (file: string, storedShare: number) => {
      Object.assign(importing, { file, storedShare });
      events.notify('status');
    };
    try {
      await this.#assessAfter(run, storeFiles(run, request, summary, onProgress));
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    } finally {
      this.#importing = undefined;
      events.notify('status');
    }
    for (const [id, gained] of run.changes.gained) {
      if (gained > 0 && matches.has(id)) summary.matches.push({ id, title: matchTitle(matches.get(id).match), gained });
    }
    for (const id of summary.matchId ? [] : new Set(summary.importIds))
      await mapPaced(imports.keys(id), (key) => (summary.unplaced += Number(matches.idsWith(key).length === 0)));
    return { ...summary, cancelled: run.signal.aborted };
  }

  /** Resolves once the matches are as if it had never been imported. */
  remove(importId: number) {
    this.#stores.imports.get(importId);
    return this.#remove((run) => removeImport(run, importId));
  }

  removeUnplaced() {
    return this.#remove(async ({ stores, changes }) => {
      const { posts, matches } = stores;
      await removeInBulk(stores, await unplacedPosts(stores), ({ key }) => {
        const stored = matches.idsWith(key).length === 0 && posts.byKey(key);
        if (!stored) return;
        changes.noteLikes(stored.post, stored.timeMs);
        posts.remove([stored]);
      });
      await reclaimSpace(stores);
    });
  }

  async #remove(work: (run: Run) => Promise<void>) {
    this.#refuseIfBusy();
    const run = this.#begin(AbortSignal.any([this.#stores.background.signal]));
    this.#isRemoving = true;
    try {
      await this.#assessAfter(run, work(run));
    } finally {
      this.#isRemoving = false;
    }
  }

  #refuseIfBusy() {
    if (this.#importing)
      throw new RefusedError(`${this.#importing.file} is being imported. Wait for it, or cancel it.`);
    if (this.#isRemoving) throw new RefusedError('Posts are being removed. Wait for that to finish.');
  }

  #begin(signal: AbortSignal): Run {
    this.#fastLane.liveOnly = true;
    const changes = new Changes((matchId) => this.#intake.judgeOf(matchId).beginImport());
    return { stores: this.#stores, intake: this.#intake, changes, signal };
  }

  /** What was done is assessed even if the work failed or was cancelled, but then nobody waits for that. */
  async #assessAfter({ changes, signal }: Run, work: Promise<void>) {
    const cancelled = new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
    let assessed;
    try {
      await work;
    } finally {
      this.#stores.events.notify('matches');
      assessed = this.#assess(changes);
      assessed.catch(() => {});
    }
    await Promise.race([assessed, cancelled]);
  }

  async #assess({ gained, likesFrom }: Changes) {
    const judges = [...gained.keys()].map((id) => this.#intake.judgeOf(id));
    try {
      await mapPaced(likesFrom, ([author, timeMs]) => this.#stores.posts.rescoreAfter(author, timeMs));
    } finally {
      this.#fastLane.liveOnly = false;
      for (const judge of judges) judge.endImport();
    }
    await Promise.all([this.#fastLane.wake(), ...judges.map((judge) => judge.restart())]);
  }
}
