import type { SourceHealth } from '../../../shared/contract/sources.ts';
import type { Events } from '../../base/events.ts';

const RATE_SECONDS = 10;
const NOTICES_KEPT = 20;

type State = SourceHealth['state'];

/** A source with several connections is as well as the worst of them. */
const WORST_FIRST: State[] = ['blocked', 'retrying', 'connecting', 'live', 'finished'];

/** How one source is doing. A dead feed looks like a quiet one, so every sign of life is recorded. */
export class Health {
  readonly totals: Pick<SourceHealth, 'added' | 'duplicates' | 'skipped' | 'erased'>;
  readonly #events: Events;
  readonly #whole: Health | undefined;
  readonly #parts = new Map<Health, string>();
  readonly #problems = new Map<string, string>();
  readonly #addedBySecond = new Map<number, number>();
  #notices: SourceHealth['notices'] = [];
  #state: State = 'off';
  #contactMs?: number;

  constructor(events: Events, whole?: Health) {
    this.#events = events;
    this.#whole = whole;
    this.totals = whole?.totals ?? { added: 0, duplicates: 0, skipped: 0, erased: 0 };
  }

  /** The health of one of several connections, until `removePart`. Its counts and notices are the source's. */
  addPart(name: string): Health {
    const part = new Health(this.#events, this);
    this.#parts.set(part, name);
    return part;
  }

  removePart(part: Health) {
    this.#parts.delete(part);
    this.#events.notify('sources');
  }

  get state(): State {
    return WORST_FIRST.find((state) => this.#parts.keys().some((part) => part.state === state)) ?? this.#state;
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

  count(added: number, duplicates: number): void {
    if (this.#whole) return this.#whole.count(added, duplicates);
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

  notice(text: string): void {
    if (this.#whole) return this.#whole.notice(this.#whole.#named(this, text));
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

  snapshot(): Omit<SourceHealth, 'matchId' | 'matches' | 'waiting'> {
    const nowMs = Date.now();
    const recent = [...this.#addedBySecond].filter(([second]) => second > nowMs / 1000 - RATE_SECONDS);
    const all = [this, ...this.#parts.keys()];
    const problems = all.flatMap((part) => Array.from(part.#problems.values(), (text) => this.#named(part, text)));
    const contactsMs = all.flatMap((part) =>
      part.state === 'finished' && part !== this ? [] : (part.#contactMs ?? []),
    );
    return {
      ...this.totals,
      state: this.state,
      problems: [...new Set(problems)],
      notices: this.#notices,
      rate: recent.reduce((sum, [, added]) => sum + added, 0) / RATE_SECONDS,
      silentMs: contactsMs.length > 0 ? nowMs - Math.min(...contactsMs) : undefined,
    };
  }

  #named(part: Health, text: string) {
    return this.#parts.size > 1 && this.#parts.has(part) ? `${this.#parts.get(part)}: ${text}` : text;
  }
}
