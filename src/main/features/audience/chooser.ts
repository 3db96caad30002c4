import type { ChoiceModel } from './choice/choice-model.ts';
import { audienceRates, withRates } from './choice/rates.ts';
import type { SavedModel } from './choice/saved-model.ts';
import { type History, historyBefore } from './log/history.ts';
import type { StoredEvent, TopicTotal } from './log/log-store.ts';
import { type LogRules, periodAt, visitsOf } from './log/log.ts';
import { greedySlate } from './slate.ts';

/** The audience's slate is the best for this many of its viewers together, which the core can work out in one slice. */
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

/** Chooses slates from some topics, by their labels. It keeps the audience's slate, so make a new one every so often. */
export class Chooser {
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

  /** A viewer with no history gets the audience's slate. `available` narrows the candidates for one who has some. */
  forViewer(events: StoredEvent[], size: number, nowMs: number, available?: Set<string>): LabelledSlate {
    const history = this.#historyOf(events, nowMs);
    if (history.topics.length === 0) return this.forAudience(size, nowMs);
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

  /** In the period under way an engagement counts at once, but a topic has not yet been passed over. */
  #historyOf(events: StoredEvent[], nowMs: number): History {
    const { rules } = this.#state;
    const visits = visitsOf(events, (topic) => this.#places.get(topic), rules);
    const period = periodAt(nowMs, rules.periodMs);
    const current = visits.find((visit) => visit.period === period);
    if (!current?.engaged.length) return historyBefore(visits, period);
    current.shown = [];
    return historyBefore(visits, period + 1);
  }

  #slate(histories: History[], size: number, candidates = this.#candidates): LabelledSlate {
    const request = { candidates, size, valueOf: (topic: number) => this.#values[topic]! };
    return greedySlate(this.#model, histories, request).map(({ topic, chance }) => ({
      topic: this.#labels[topic]!,
      chance,
    }));
  }
}

/** Now or, for a log that has ended, the period after it. */
export const nextMs = ({ totals, rules }: AudienceState) =>
  Math.min(Date.now(), Math.max(0, ...totals.map(({ lastMs }) => lastMs)) + rules.periodMs);
