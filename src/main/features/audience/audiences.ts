import { randomUUID } from 'node:crypto';
import type {
  Audience,
  AudienceId,
  AudienceSettings,
  ChoiceReport,
  Variant,
} from '../../../shared/contract/audience.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { NotFoundError, RefusedError } from '../../base/errors.ts';
import type { Report } from '../../base/work-process.ts';
import type { Services } from '../../live/services.ts';
import { databaseFile } from '../../storage/database.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import { type SavedModel, loadModel } from './choice/saved-model.ts';
import type { AudienceState } from './recommender.ts';
import { LogImportStore } from './log/import-store.ts';
import { LogStore } from './log/log-store.ts';
import type { LogRules } from './log/log.ts';
import { runJob } from './run-job.ts';
import { SIMULATED_VIEWERS, simulatedEvents } from './simulation.ts';
import { TopicsByMatch } from './topics/match-topics.ts';
import type { LiveTopics } from './topics/live-topics.ts';
import { type Labeller, PostLabels } from './topics/post-labels.ts';

const DEFAULTS: AudienceSettings = { periodMinutes: 5, target: 'all', leastActivity: 0 };
/** The log and the topics can change hundreds of times a second. */
const NOTIFY_MS = 3000;
const PROGRESS_MS = 250;

type Progress = NonNullable<Audience['training']>;

export const newFeedToken = () => randomUUID().replaceAll('-', '');

const trainedOn = (saved: SavedModel) => ({ saved, model: loadModel(saved) });

/** Each match's topics, log and model, and the simulated audience. */
export class Audiences {
  readonly settings: StoredValue<AudienceSettings & { feedToken: string }>;
  readonly store: LogStore;
  readonly imports: LogImportStore;
  readonly labels: PostLabels;
  readonly matchTopics: TopicsByMatch;
  readonly #services: Services;
  readonly #trained = new Map<number, AudienceState['trained']>();
  #simulation?: AudienceState;
  #training?: { audience: AudienceId; progress: Progress };
  #notice?: NodeJS.Timeout;

  constructor(services: Services) {
    this.#services = services;
    this.settings = new StoredValue(services.db, 'audience', { ...DEFAULTS, feedToken: '' });
    if (!this.settings.value.feedToken) this.settings.update({ feedToken: newFeedToken() });
    this.store = new LogStore(services.db);
    this.imports = new LogImportStore(services.db);
    this.labels = new PostLabels(services);
    this.matchTopics = new TopicsByMatch(services, () => this.notifySoon());
    services.events.on('match-deleting', (matchId) => this.#trained.delete(matchId));
  }

  notifySoon(delayMs = NOTIFY_MS) {
    if (this.#notice) return;
    this.#notice = setTimeout(() => {
      this.#notice = undefined;
      this.#services.events.notify('audience');
    }, delayMs).unref();
  }

  stateOf(audience: AudienceId): AudienceState {
    if (audience === 'simulation') {
      if (!this.#simulation) throw new NotFoundError('No simulation has been run.');
      return this.#simulation;
    }
    this.#services.matches.get(audience);
    const trained = this.#modelOf(audience);
    return {
      rules: this.rulesOf(audience),
      totals: this.store.totals(audience),
      trained,
      viewers: (prefix, limit) => this.store.viewers(audience, prefix, limit),
      eventsOf: (viewer) => this.store.eventsOf(audience, viewer),
    };
  }

  /** A trained model keeps the period and the target that it was trained with. */
  rulesOf(matchId: number): LogRules {
    return this.#modelOf(matchId)?.saved ?? this.#rules;
  }

  overview(audience: AudienceId): Audience {
    const training = this.#training?.audience === audience ? this.#training.progress : undefined;
    if (audience === 'simulation' && !this.#simulation) return { topics: [], training };
    const { totals, trained } = this.stateOf(audience);
    return { topics: totals, report: trained?.saved.report, training };
  }

  labeller(matchId: number, live: LiveTopics): Promise<Labeller> {
    return this.labels.labeller(matchId, live, this.loggedTopics(matchId));
  }

  loggedTopics(matchId: number): string[] {
    return this.store.totals(matchId).flatMap(({ topic, shown, engaged }) => (shown + engaged > 0 ? topic : []));
  }

  /** A model that has learnt from the file goes with it, or the feed would still follow the wrong log. */
  async removeImport(matchId: number, importId: number) {
    const { importedMs } = this.imports.get(matchId, importId);
    if (this.#training?.audience === matchId)
      throw new RefusedError('This log is being trained on. Wait for that to finish.');
    const trainedAt = this.#modelOf(matchId)?.saved.report.trainedAt;
    if (trainedAt && Date.parse(trainedAt) >= importedMs) {
      this.#services.db.run('DELETE FROM audience_models WHERE match = ?', matchId);
      this.#trained.delete(matchId);
    }
    await this.removeEvents(matchId, importId);
  }

  /** The import is listed until the last step, so a removal that a crash cut short can be run again. */
  async removeEvents(matchId: number, importId: number) {
    await this.store.removeSource(matchId, importId);
    this.labels.remove(matchId, importId);
    this.imports.delete(importId);
  }

  async train(matchId: number, variant: Variant): Promise<ChoiceReport> {
    const { db, home, matches } = this.#services;
    matches.get(matchId);
    const { leastActivity } = this.settings.value;
    const job = { ...this.#rules, leastActivity, variant, seed: 0, matchId, database: databaseFile(home) };
    return this.#trainExclusively(matchId, async (...hooks) => {
      const saved = await runJob('train', job, ...hooks);
      matches.get(matchId);
      db.run('INSERT OR REPLACE INTO audience_models VALUES (?, ?)', matchId, JSON.stringify(saved));
      this.#trained.set(matchId, trainedOn(saved));
      return saved.report;
    });
  }

  async simulate(): Promise<ChoiceReport> {
    return (
      this.#simulation?.trained!.saved.report ??
      this.#trainExclusively('simulation', async (...hooks) => {
        const { saved, totals } = await runJob('simulate', {}, ...hooks);
        const viewers = (prefix: string, limit: number) =>
          SIMULATED_VIEWERS.filter((id) => id.startsWith(prefix)).slice(0, limit);
        this.#simulation = { rules: saved, totals, trained: trainedOn(saved), viewers, eventsOf: simulatedEvents };
        return saved.report;
      })
    );
  }

  #modelOf(matchId: number) {
    if (!this.#trained.has(matchId)) {
      const [body] = this.#services.db.column<string>('SELECT body FROM audience_models WHERE match = ?', matchId);
      this.#trained.set(matchId, body ? trainedOn(JSON.parse(body)) : undefined);
    }
    return this.#trained.get(matchId);
  }

  get #rules(): LogRules {
    const { periodMinutes, target } = this.settings.value;
    return { periodMs: periodMinutes * MINUTE_MS, target };
  }

  async #trainExclusively(audience: AudienceId, work: (signal: AbortSignal, report: Report) => Promise<ChoiceReport>) {
    const { events, background } = this.#services;
    if (this.#training) throw new RefusedError('Another audience model is being trained. Wait for it to finish.');
    this.#training = { audience, progress: { message: 'Reading the log' } };
    events.notify('audience');
    try {
      return await work(background.signal, (message, share) => {
        this.#training &&= { audience, progress: { message, share } };
        this.notifySoon(PROGRESS_MS);
      });
    } finally {
      this.#training = undefined;
      events.notify('audience');
    }
  }
}
