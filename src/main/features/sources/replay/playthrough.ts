import type { Services } from '../../../live/services.ts';
import type { Place } from '../../../storage/match-store.ts';
import { BATCH } from '../inlet.ts';
import type { Script } from './script.ts';

/** One pass through a stored match, into a rehearsal match of its own. A judge cannot unsee, so it only goes forward. */
export class Playthrough {
  readonly matchId: number;
  readonly script: Script;
  /** Everything up to this time has gone in. */
  reachedMs = -Infinity;
  readonly #services: Services;
  readonly #reports: Script['reports'];
  readonly #places: Iterator<Place>;
  #next: Place | undefined;
  #sentMs = -Infinity;

  constructor(services: Services, script: Script) {
    const { originalId, match, reports } = (this.script = script);
    this.#services = services;
    this.matchId = services.matches.create({ ...match, events: [], score: undefined }, 'replay').id;
    this.#reports = [...reports];
    this.#places = services.matches.places(originalId);
    this.#next = this.#places.next().value;
  }

  /** Nothing later than this has gone in. */
  get latestMs() {
    return Math.max(this.reachedMs, this.#sentMs);
  }

  /** Sends the next batch of what comes before a time, by the way that live posts take. */
  advance(toMs: number) {
    const { posts, matches, moments, intake } = this.#services;
    const batch = [];
    for (; this.#next && this.#next.timeMs <= toMs && batch.length < BATCH; this.#next = this.#places.next().value) {
      const stored = posts.byKey(this.#next.key);
      if (stored) batch.push(stored.post);
      this.#sentMs = this.#next.timeMs;
    }
    if (batch.length > 0) intake.receive(batch, [this.matchId]);
    if (this.#next && this.#next.timeMs <= toMs) return;

    this.reachedMs = toMs;
    while (this.#reports[0] && this.#reports[0].atMs <= toMs) {
      const report = this.#reports.shift()!;
      const { match } = matches.get(this.matchId);
      if ('event' in report) matches.update(this.matchId, { ...match, events: [...match.events, report.event] });
      else {
        const { kind, at, side, player } = report.mark;
        moments.mark(this.matchId, { kind, at, side, player });
      }
    }
  }
}
