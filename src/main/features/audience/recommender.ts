import type { ChoiceModel } from './choice/choice-model.ts';
import { audienceRates, withRates } from './choice/rates.ts';
import type { SavedModel } from './choice/saved-model.ts';
import { type History, historyBefore } from './log/history.ts';
import type { StoredEvent, TopicTotal } from './log/log-store.ts';
import { type LogRules, periodAt, visitsOf } from './log/log.ts';
import { greedySlate } from './slate.ts';

/** The audience's slate is optimised over a sample of this many viewers, to keep the work short. */
const AUDIENCE_SAMPLE = 24;

/** A match's audience or the simulated one, as it stands. */
export interface AudienceState {
  rules: LogRules;
  totals: TopicTotal[];
  trained?: { saved: SavedModel; model: ChoiceModel };
  viewers(prefix: string, limit: number): string[];
  eventsOf(viewer: string): StoredEvent[];
}

export type LabelledSlate = { topic: string; chance: number }[];

/** Chooses slates from some topics, by their labels. It caches the audience's slate, so keep it only briefly. */
export class Recommender {
  readonly #state: AudienceState;
  readonly #labels: string[];
  readonly #places: Map<string, number>;
  readonly #candidates: number[];
  readonly #values: number[];
  readonly #model: ChoiceModel;
  readonly #common = new Map<number, LabelledSlate>();

  /** Ties go to the earlier of the `candidates`. */
  constructor(state: AudienceState, candidates: readonly string[]) {
    const { totals, trained } = (this.#state = state);
    const known = trained?.saved.report.topics ?? [];
    this.#labels = [...new Set([...known, ...candidates])];
    this.#places = new Map(this.#labels.map((label, place) => [label, place]));
    this.#candidates = candidates.map((label) => this.#places.get(label)!);
    const own = this.#labels.map(
      (label) => totals.find(({ topic }) => topic === label) ?? { shown: 0, engaged: 0, value: 1 },
    );
    this.#values = own.map(({ value }) => value);
    this.#model = withRates(audienceRates(own), trained && { model: trained.model, known: known.length });
  }

  /** A viewer with no history gets the audience's slate. `available` narrows the candidates. */
  forViewer(events: StoredEvent[], size: number, nowMs: number, available?: Set<string>): LabelledSlate {
    const history = this.#historyOf(events, nowMs);
    if (history.topics.length === 0 && !available) return this.forAudience(size, nowMs);
    return this.#slate(
      [history],
      size,
      this.#candidates.filter((place) => available?.has(this.#labels[place]!) ?? true),
    );
  }

  forAudience(size: number, nowMs: number): LabelledSlate {
    if (!this.#common.has(size)) {
      const { viewers, eventsOf } = this.#state;
      const histories = viewers('', AUDIENCE_SAMPLE).map((viewer) => this.#historyOf(eventsOf(viewer), nowMs));
      this.#common.set(size, this.#slate(histories.length > 0 ? histories : [historyBefore([], 0)], size));
    }
    return this.#common.get(size)!;
  }

  /** The current period's engagements count at once. Its impressions do not yet count as misses. */
  #historyOf(events: StoredEvent[], nowMs: number): History {
    const { rules, trained } = this.#state;
    const logged = trained?.saved.loggedPeriods ?? [];
    const visits = visitsOf(events, (topic) => this.#places.get(topic), rules);
    const period = periodAt(nowMs, rules.periodMs);
    const current = visits.find((visit) => visit.period === period);
    if (!current?.engaged.length) return historyBefore(visits, period, logged);
    current.shown = [];
    return historyBefore(visits, period + 1, logged);
  }

  #slate(histories: History[], size: number, candidates = this.#candidates): LabelledSlate {
    const request = { candidates, size, valueOf: (topic: number) => this.#values[topic]! };
    return greedySlate(this.#model, histories, request).map(({ topic, chance }) => ({
      topic: this.#labels[topic]!,
      chance,
    }));
  }
}
