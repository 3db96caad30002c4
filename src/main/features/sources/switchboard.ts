import type { SourceHealth } from '../../../shared/contract/sources.ts';
import { SourceName } from '../../../shared/source-list.ts';
import type { Services } from '../../live/services.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import type { Assignment, Source } from './source.ts';

/** Which sources are on, and for which matches. Nothing connects before `start`, or while it is off. */
export class Switchboard {
  readonly #services: Services;
  readonly #sources: Record<SourceName, Source>;
  readonly #assignments: StoredValue<Partial<Record<SourceName, readonly Assignment[]>>>;
  readonly #runs = new Map<SourceName, { stop: AbortController; ended: Promise<unknown> }>();
  #serving = false;

  constructor(services: Services, sources: Record<SourceName, Source>) {
    this.#services = services;
    this.#sources = sources;
    this.#assignments = new StoredValue(services.db, 'source-assignments', {});
    services.events.on('match-deleting', (matchId) => {
      for (const name of SourceName.options)
        this.drop(name, matchId).catch((error: unknown) => services.background.report(name, error));
    });
  }

  assignmentsOf(name: SourceName) {
    return this.#assignments.value[name] ?? [];
  }

  healthOf(name: SourceName): SourceHealth {
    const source = this.#sources[name];
    const health = source.health.snapshot();
    const matches = this.assignmentsOf(name).map((assignment) => ({
      matchId: assignment.matchId,
      address: assignment.address,
      state: source.stateOf?.(assignment) ?? health.state,
    }));
    const { matchId, address } = matches[0] ?? {};
    return { ...health, waiting: source.waiting ?? 0, matchId, address, matches };
  }

  /** Turns a source on for one match alone. For a match that it had, it goes on from where it was. */
  switchTo(name: SourceName, assignment: Assignment) {
    return this.#assign(name, [this.#dated(name, assignment)]);
  }

  /** Adds a match to those that a source follows, or changes how it follows it. */
  add(name: SourceName, assignment: Assignment) {
    const before = this.assignmentsOf(name);
    const at = before.findIndex(({ matchId }) => matchId === assignment.matchId);
    return this.#assign(name, before.toSpliced(at < 0 ? before.length : at, 1, this.#dated(name, assignment)));
  }

  async drop(name: SourceName, matchId: number) {
    const before = this.assignmentsOf(name);
    const rest = before.filter((assignment) => assignment.matchId !== matchId);
    if (rest.length < before.length) await this.#assign(name, rest);
  }

  turnOff(name: SourceName) {
    return this.#assign(name, []);
  }

  /** Reconnects a source that is on, after a change to its key or its settings. */
  async restart(name: SourceName) {
    if (this.assignmentsOf(name).length > 0) await this.#replaceRun(name);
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

  #dated(name: SourceName, assignment: Assignment): Assignment {
    const earlier = this.assignmentsOf(name).find(({ matchId }) => matchId === assignment.matchId);
    return { ...assignment, sinceMs: earlier ? earlier.sinceMs : Date.now() };
  }

  /** The connection is kept for as long as it serves a match that the change leaves alone. */
  async #assign(name: SourceName, next: readonly Assignment[]) {
    const source = this.#sources[name];
    const before = this.assignmentsOf(name);
    const left = before.filter(({ matchId }) => !next.some((assignment) => assignment.matchId === matchId));
    const rewinds = next.some((assignment) => assignment.fromMs !== undefined && !before.includes(assignment));
    this.#services.db.durably(() => {
      for (const { matchId } of left) source.leave?.(matchId);
      if (left.length === before.length || rewinds) source.forget?.();
      this.#assignments.update({ [name]: next });
    });
    // One that has halted must try again, since the change may be what it lacked.
    const hasHalted = !source.follow && ['finished', 'blocked'].includes(source.health.state);
    if (!hasHalted && next.some((assignment) => before.includes(assignment))) {
      source.follow?.();
      return this.#services.events.notify('sources');
    }
    await this.#replaceRun(name, before.length > 0 ? (signal) => source.tidy?.(signal) : undefined);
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
      const following = () => this.assignmentsOf(name);
      if (following().length > 0) return source.run(following, stop.signal);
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
