import { HOUR_MS } from '../../../../shared/durations.ts';
import { mapPaced } from '../../../base/pacing.ts';
import { type Fields, fields, string } from '../../../posts/values.ts';
import { StoredValue } from '../../../storage/stored-value.ts';
import { batchesOf } from '../batches.ts';
import { Fault } from '../fault.ts';
import { BATCH, type Inlet } from '../inlet.ts';
import { pause } from '../jobs.ts';
import { parseObject } from '../request.ts';
import type { SourceContext } from '../source.ts';
import { TIMING } from '../timing.ts';
import type { XApi } from './api.ts';
import { isKnownToX, isXId } from './ids.ts';

const JOBS = '/2/compliance/jobs';
/** X wants a delete followed within a day. */
const SWEEP_MS = 12 * HOUR_MS;
/** The stored posts that one job covers: up to 4 MB of ids. */
const KEYS_A_JOB = 200_000;

interface Sweep {
  /** Null until X is first turned on. */
  dueMs: number | null;
  /** The posts up to this key have been checked. */
  doneKey: number;
  job: { id: string; lastKey: number } | null;
}

/**
 * `rehydrate` marks an edited post, whose stored version is no longer the one to show. One of X's guides lists a
 * scrubbed place as a `delete` too, but that post is still up, and no place is ever stored.
 */
const mustErase = ({ action, reason }: Fields = {}) =>
  action === 'rehydrate' || (action === 'delete' && reason !== 'scrub_geo');

/** Has X check every stored post of its own by batch compliance jobs, twice a day, whether the source is on or off. */
export class Compliance {
  readonly #context: SourceContext;
  readonly #api: XApi;
  readonly #inlet: Inlet;
  readonly #sweep: StoredValue<Sweep>;

  constructor(context: SourceContext, api: XApi, inlet: Inlet) {
    this.#context = context;
    this.#api = api;
    this.#inlet = inlet;
    this.#sweep = new StoredValue<Sweep>(context.services.db, 'x-compliance', { dueMs: null, doneKey: 0, job: null });
  }

  /** Nothing goes to X before this. */
  enrol() {
    if (this.#sweep.value.dueMs === null) this.#sweep.update({ dueMs: Date.now() + SWEEP_MS });
  }

  async run(signal: AbortSignal) {
    const { background } = this.#context.services;
    const report = (error?: unknown) => background.report('Checking stored posts with X', error);
    while (!signal.aborted) {
      try {
        await this.#step(signal);
        report();
        await pause(TIMING.xJobMs, signal);
      } catch (error) {
        if (!signal.aborted) report(error);
        await pause(TIMING.xFailedJobMs, signal);
      }
    }
  }

  async #step(signal: AbortSignal) {
    const { dueMs, job } = this.#sweep.value;
    if (dueMs === null || Date.now() < dueMs || this.#context.secrets.placeOf('x') === 'none') return;
    await (job ? this.#collect(job, signal) : this.#submit(signal));
  }

  async #submit(signal: AbortSignal) {
    const { services } = this.#context;
    const { doneKey } = this.#sweep.value;
    const lastKey = Math.min(doneKey + KEYS_A_JOB, services.posts.lastKey());
    const keys = Array.from({ length: lastKey - doneKey }, (_, index) => doneKey + 1 + index);
    const ids = new Set<string>();
    await mapPaced(keys, (key) => {
      signal.throwIfAborted();
      const stored = services.posts.byKey(key);
      if (!isKnownToX(services, stored)) return;
      for (const id of [stored.post.id, stored.post.quoted?.id]) if (id && isXId(id)) ids.add(id);
    });
    if (ids.size === 0) return this.#advance(lastKey);
    const job = fields((await this.#api.call(JOBS, {}, signal, { type: 'tweets' })).data);
    const id = string(job.id);
    if (!id) throw new Fault('http', 'X made no compliance job. Trying again.');
    await this.#api.transfer(job.upload_url, signal, `${[...ids].join('\n')}\n`);
    this.#sweep.update({ job: { id, lastKey } });
  }

  async #collect({ id, lastKey }: NonNullable<Sweep['job']>, signal: AbortSignal) {
    try {
      const job = fields((await this.#api.call(`${JOBS}/${encodeURIComponent(id)}`, {}, signal)).data);
      if (job.status === 'created' || job.status === 'in_progress') return;
      if (job.status !== 'complete') throw new Fault('http', 'X did not finish its compliance job. Trying again.');
      await this.#apply(await this.#api.transfer(job.download_url, signal), signal);
      this.#advance(lastKey);
    } catch (error) {
      // A job may have expired, or belong to another token. A new one covers the same posts.
      if (!signal.aborted) this.#sweep.update({ job: null });
      throw error;
    }
  }

  /** The results have a line for each post that needs an action, and none for the rest. */
  async #apply(results: string, signal: AbortSignal) {
    for await (const lines of batchesOf(
      results.split('\n').filter((line) => line.trim()),
      BATCH,
    )) {
      signal.throwIfAborted();
      const verdicts = lines.map(parseObject);
      const erasing = verdicts.filter(mustErase);
      this.#inlet.erase(erasing.flatMap((verdict) => string(verdict?.id) ?? []));
      if (verdicts.includes(undefined)) throw new Fault('http', 'X’s results could not be read. Trying again.');
    }
  }

  #advance(lastKey: number) {
    const isOver = lastKey - this.#sweep.value.doneKey < KEYS_A_JOB;
    this.#sweep.update({
      job: null,
      ...(isOver ? { doneKey: 0, dueMs: Date.now() + SWEEP_MS } : { doneKey: lastKey }),
    });
  }
}
