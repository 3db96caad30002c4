import type { Call } from '../../../shared/contract/index.ts';
import { type PendingDeletion, UNDO_DELETE_MS } from '../../../shared/contract/upkeep.ts';
import { RefusedError, messageOf } from '../../base/errors.ts';
import type { Events } from '../../base/events.ts';
import type { Stores } from '../../storage/stores.ts';

/** Matches that the user has deleted and may still take back. Nothing of a match changes until its time is up. */
export class Deletions {
  readonly #events: Events;
  readonly #doomed: Set<number>;
  readonly #call: Call;
  readonly #pending = new Map<number, PendingDeletion & { timer: NodeJS.Timeout; running?: Promise<void> }>();

  constructor({ events, matches }: Stores, call: Call) {
    this.#events = events;
    this.#doomed = matches.doomed;
    this.#call = call;
    events.on('imported', (matchId) => this.#spare(matchId));
  }

  list(): PendingDeletion[] {
    return Array.from(this.#pending.values(), ({ matchId, atMs, refusal }) => ({ matchId, atMs, refusal }));
  }

  schedule(matchId: number) {
    if (this.#pending.has(matchId)) return;
    const timer = setTimeout(() => void this.#carryOut(matchId), UNDO_DELETE_MS).unref();
    this.#pending.set(matchId, { matchId, atMs: Date.now() + UNDO_DELETE_MS, timer });
    this.#doomed.add(matchId);
    this.#events.notify('matches');
  }

  undo(matchId: number) {
    const deletion = this.#pending.get(matchId);
    if (deletion?.running && !deletion.refusal) throw new RefusedError('The match is already being deleted.');
    clearTimeout(deletion?.timer);
    this.#pending.delete(matchId);
    this.#settled(matchId);
  }

  /** Carries out the pending deletions when Touchline closes. */
  async finish() {
    await Promise.all(Array.from(this.#pending.keys(), (matchId) => this.#carryOut(matchId)));
  }

  /** The user did not agree to lose posts that came after they were asked. */
  #spare(matchId: number) {
    const deletion = this.#pending.get(matchId);
    if (!deletion || deletion.running) return;
    deletion.refusal = 'Posts were imported into it meanwhile.';
    deletion.running = Promise.resolve();
    this.#settled(matchId);
  }

  #settled(matchId: number) {
    this.#doomed.delete(matchId);
    this.#events.notify('matches');
  }

  #carryOut(matchId: number): Promise<void> {
    const deletion = this.#pending.get(matchId)!;
    clearTimeout(deletion.timer);
    return (deletion.running ??= this.#call('matches/delete', { matchId })
      .then(
        () => void this.#pending.delete(matchId),
        (error: unknown) => void (deletion.refusal = messageOf(error)),
      )
      .finally(() => this.#settled(matchId)));
  }
}
