import type { SourceHealth } from '../../../shared/contract/sources.ts';
import type { Events } from '../../base/events.ts';

const RATE_SECONDS = 10;
const NOTICES_KEPT = 20;

type State = SourceHealth['state'];

/** How one source is doing. A dead feed looks like a quiet one, so every sign of life is recorded. */
export class Health {
  readonly totals = { added: 0, duplicates: 0, skipped: 0, erased: 0 };
  readonly #events: Events;
  readonly #problems = new Map<string, string>();
  readonly #addedBySecond = new Map<number, number>();
  #notices: SourceHealth['notices'] = [];
  #state: State = 'off';
  #contactMs?: number;

  constructor(events: Events) {
    this.#events = events;
  }

  get state() {
    return this.#state;
  }

  set state(state: State) {
    if (state === this.#state) return;
    this.#state = state;
    if (state === 'off') this.#problems.clear();
    this.#events.notify('sources');
  }

  contact() {
    this.#contactMs = Date.now();
  }

  count(added: number, duplicates: number) {
    const second = Math.floor(Date.now() / 1000);
    this.#addedBySecond.set(second, (this.#addedBySecond.get(second) ?? 0) + added);
    for (const old of this.#addedBySecond.keys()) if (old <= second - RATE_SECONDS) this.#addedBySecond.delete(old);
    this.totals.added += added;
    this.totals.duplicates += duplicates;
    this.#events.notify('sources');
  }

  /** Shows what is wrong with one of the source's jobs, or clears it. */
  problem(job: string, text?: string) {
    if (text === this.#problems.get(job)) return;
    if (text === undefined) this.#problems.delete(job);
    else this.#problems.set(job, text);
    this.#events.notify('sources');
  }

  notice(text: string) {
    const times = (this.#notices.find((notice) => notice.text === text)?.times ?? 0) + 1;
    const others = this.#notices.filter((notice) => notice.text !== text);
    this.#notices = [{ atMs: Date.now(), text, times }, ...others].slice(0, NOTICES_KEPT);
    this.#events.notify('sources');
  }

  /** A post is never left out unreported. */
  skip(why: string) {
    this.totals.skipped++;
    this.notice(why);
  }

  snapshot(): Omit<SourceHealth, 'matchId' | 'waiting'> {
    const nowMs = Date.now();
    const recent = [...this.#addedBySecond].filter(([second]) => second > nowMs / 1000 - RATE_SECONDS);
    return {
      ...this.totals,
      state: this.#state,
      problems: [...new Set(this.#problems.values())],
      notices: this.#notices,
      rate: recent.reduce((sum, [, added]) => sum + added, 0) / RATE_SECONDS,
      silentMs: this.#contactMs && nowMs - this.#contactMs,
    };
  }
}
