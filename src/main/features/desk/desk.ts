import { EventEmitter } from 'node:events';
import type { Mode } from '../../../shared/air.ts';
import { type AirSettings, DEFAULT_AIR_SETTINGS, type DeskView } from '../../../shared/contract/desk.ts';
import { RefusedError } from '../../base/errors.ts';
import type { Services } from '../../live/services.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import { AsRunLog, type LogLine } from './as-run-log.ts';
import { DeskStore } from './desk-store.ts';
import { readFacts } from './facts.ts';
import { Pictures } from './pictures/pictures.ts';
import { happenings } from './rules/happenings.ts';
import { type Context, type DeskState, type Facts, type Outcome, markName } from './rules/state.ts';

/** Who the log names for what the core does by itself. */
export const CORE = 'Touchline';
const NOTICES = 5;

type Rule<Result> = (desk: DeskState, context: Context) => Result;

/** The one writer of the desk's state: it runs a rule, stores the result with its log lines, and tells the outputs. */
export class Desk extends EventEmitter<{ change: [] }> {
  readonly settings: StoredValue<AirSettings>;
  readonly pictures: Pictures;
  readonly log: AsRunLog;
  notices: DeskView['notices'] = [];
  /** Names the outputs that are listening, for the log. */
  outputsOf: (mode: Mode) => string = () => '';
  readonly #services: Services;
  readonly #store: DeskStore;
  #state: DeskState;
  #saved: DeskState;
  #unlogged: LogLine[] = [];

  constructor(services: Services) {
    super();
    this.#services = services;
    this.settings = new StoredValue(services.db, 'air-settings', DEFAULT_AIR_SETTINGS);
    this.pictures = new Pictures(services, () => this.settings.value.pictureHosts);
    this.log = new AsRunLog(services);
    this.#store = new DeskStore(services.db);
    this.#state = this.#saved = this.#store.load();
    this.log.closeOpenTake();
  }

  get state() {
    return this.#state;
  }

  /** The world at this instant. It remembers what it has read, so it must not be kept across a wait. */
  context(by = CORE): Context {
    const known = new Map<string, Facts | undefined>();
    return {
      by,
      nowMs: Date.now(),
      settings: this.settings.value,
      languageSince: (mode, sinceMs) => this.log.languageSince(mode, sinceMs),
      factsOf: (post) => {
        const name = markName(post);
        if (!known.has(name)) known.set(name, readFacts(this.#services, this.pictures, post));
        return known.get(name);
      },
    };
  }

  /** A decision is on disk before anyone hears of it. If it cannot be stored, it did not happen. */
  decide(by: string, cause: string, rule: Rule<Outcome>) {
    const { state, lines } = this.#run(by, cause, rule);
    this.#save(state, lines);
    this.#publish(state);
  }

  /** What takes a post off air happens first, and whether or not the disk works. `record` then stores it. */
  pull(by: string, cause: string, rule: Rule<DeskState>) {
    const { state, lines } = this.#run(by, cause, rule);
    this.#unlogged.push(...lines);
    this.#publish(state);
  }

  record() {
    try {
      if (this.#saved !== this.#state) this.#save(this.#state, []);
    } catch (error) {
      this.#services.background.report('Writing the as-run log', error);
    }
  }

  notify(text: string) {
    this.notices = [{ id: this.#state.serial + 1, atMs: Date.now(), text }, ...this.notices].slice(0, NOTICES);
  }

  #run(by: string, cause: string, rule: Rule<Outcome>) {
    const context = this.context(by);
    const state = rule({ ...this.#state, serial: this.#state.serial + 1 }, context);
    if ('refused' in state) throw new RefusedError(state.refused);
    const lines = happenings(this.#state, state, cause).map((happening): LogLine => {
      const isAir = ['take', 'off', 'panic'].includes(happening.action);
      return { ...happening, by, atMs: context.nowMs, outputs: isAir ? this.outputsOf(happening.mode) : '' };
    });
    return { state, lines };
  }

  #save(state: DeskState, lines: LogLine[]) {
    const { db } = this.#services;
    const [before, due] = [this.#saved, [...this.#unlogged, ...lines]];
    db.durably(() => {
      this.#store.save(before, state);
      for (const line of due) this.log.append(line);
    });
    // A post's delete or edit has a transaction of its own open, which a full disk can still fail.
    db.ifRolledBack(() => {
      this.#saved = before;
      this.#unlogged.unshift(...due);
    });
    this.#saved = state;
    this.#unlogged = [];
    this.#services.background.report('Writing the as-run log');
  }

  #publish(state: DeskState) {
    this.#state = state;
    this.emit('change');
    this.#services.events.notify('desk');
  }
}
