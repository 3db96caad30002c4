import type { SourceHealth } from '../../../shared/contract/sources.ts';
import { SourceName } from '../../../shared/source-list.ts';
import type { Services } from '../../live/services.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import type { Assignment, Source } from './source.ts';

/** Which sources are on, and for which match. Nothing connects before `start`, or while it is off. */
export class Switchboard {
  readonly #services: Services;
  readonly #sources: Record<SourceName, Source>;
  readonly #assignments: StoredValue<Partial<Record<SourceName, Assignment | null>>>;
  readonly #runs = new Map<SourceName, { stop: AbortController; ended: Promise<unknown> }>();
  #serving = false;

  constructor(services: Services, sources: Record<SourceName, Source>) {
    this.#services = services;
    this.#sources = sources;
    this.#assignments = new StoredValue(services.db, 'source-assignments', {});
    services.events.on('match-deleting', (matchId) => {
      for (const name of SourceName.options)
        if (this.assignmentOf(name)?.matchId === matchId)
          this.assign(name, null).catch((error: unknown) => services.background.report(name, error));
    });
  }

  assignmentOf(name: SourceName) {
    return this.#assignments.value[name] ?? undefined;
  }

  healthOf(name: SourceName): SourceHealth {
    const { health, waiting = 0 } = this.#sources[name];
    const { matchId, address } = this.assignmentOf(name) ?? {};
    return { ...health.snapshot(), waiting, matchId, address };
  }

  /** Turns a source on or, with null, off. For the same match as before, it goes on from where it was. */
  async assign(name: SourceName, assignment: Assignment | null) {
    const source = this.#sources[name];
    const before = this.assignmentOf(name);
    this.#services.db.durably(() => {
      if (before?.matchId !== assignment?.matchId || assignment?.fromMs !== undefined) source.forget?.();
      this.#assignments.update({ [name]: assignment });
    });
    await this.#replaceRun(name, before && !assignment ? (signal) => source.tidy?.(signal) : undefined);
  }

  /** Reconnects a source that is on, after a change to its key or its settings. */
  async restart(name: SourceName) {
    if (this.assignmentOf(name)) await this.#replaceRun(name);
  }

  start() {
    this.#serving = true;
    for (const name of SourceName.options) void this.restart(name);
  }

  async close() {
    this.#serving = false;
    for (const { stop } of this.#runs.values()) stop.abort();
    await Promise.all([...this.#runs.values()].map(({ ended }) => ended));
  }

  /** Resolves once the old run has ended and the new one has begun. */
  async #replaceRun(name: SourceName, whenOff?: (signal: AbortSignal) => unknown) {
    const source = this.#sources[name];
    const old = this.#runs.get(name);
    old?.stop.abort();
    const stop = new AbortController();
    const run = async () => {
      await old?.ended;
      if (stop.signal.aborted || !this.#serving) return;
      const assignment = this.assignmentOf(name);
      if (assignment) return source.run(assignment, stop.signal);
      source.health.state = 'off';
      return whenOff?.(stop.signal);
    };
    this.#runs.set(name, {
      stop,
      ended: run().catch((error: unknown) => this.#services.background.report(name, error)),
    });
    this.#services.events.notify('sources');
    await old?.ended;
  }
}
