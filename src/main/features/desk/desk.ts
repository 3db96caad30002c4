import { EventEmitter } from 'node:events';
import type { Mode } from '../../../shared/air.ts';
import { type AirSettings, DEFAULT_AIR_SETTINGS, type DeskView } from '../../../shared/contract/desk.ts';
import type { Caller } from '../../../shared/contract/operation.ts';
import { timeOf } from '../../../shared/post.ts';
import { RefusedError } from '../../base/errors.ts';
import type { Services } from '../../live/services.ts';
import { StoredValue } from '../../storage/stored-value.ts';
import { AsRunLog, type LogLine } from './as-run-log.ts';
import { cancelledMoments } from './cancelled-moments.ts';
import { DeskStore } from './desk-store.ts';
import { readFacts, readScore } from './facts.ts';
import { MatchNames } from './match-names.ts';
import { Pictures } from './pictures/pictures.ts';
import { Referrals } from './referrals/referrals.ts';
import type { Context, Facts } from './rules/context.ts';
import { happenings } from './rules/happenings.ts';
import type { DeskState, Outcome, PostRef } from './rules/state.ts';
import { SourceChecks } from './source-checks.ts';

/** Who the log names for what the core does by itself. */
export const CORE: Actor = { name: 'Touchline' };
const NOTICES = 5;
const TAKES_REMEMBERED = 1000;

type Actor = Pick<Caller, 'name' | 'session'>;
type Rule<Result> = (desk: DeskState, context: Context) => Result;

/** The one writer of the desk's state: it runs a rule, stores the result with its log lines, and tells the outputs. */
export class Desk extends EventEmitter<{ change: [] }> {
  readonly settings: StoredValue<AirSettings>;
  readonly pictures: Pictures;
  readonly log: AsRunLog;
  readonly matchNames: MatchNames;
  readonly referrals: Referrals;
  readonly sourceChecks: SourceChecks;
  notices: DeskView['notices'] = [];
  /** Names the outputs that are listening, for the log. */
  outputsOf: (mode: Mode) => string = () => '';
  /** The crowd's feature checks its own graphics. */
  crowdFault: Context['crowdFault'] = () => 'It has not been checked.';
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
    this.matchNames = new MatchNames(services);
    this.referrals = new Referrals(services);
    this.sourceChecks = new SourceChecks(this, services.events);
    this.#store = new DeskStore(services);
    this.#state = this.#saved = {
      ...this.#store.load(),
      aired: { live: this.log.liveTakes(TAKES_REMEMBERED), rehearsal: new Map() },
    };
    this.log.closeOpenTake();
  }

  get state() {
    return this.#state;
  }

  /** The facts at this instant. It caches what it reads, so it must not be kept across a wait. */
  context({ name, session }: Actor = CORE): Context {
    const known = new Map<string, Facts | undefined>();
    const cancelled = new Map<number, ReturnType<typeof cancelledMoments>>();
    const scores = new Map<number, string>();
    const referred = new Map<number, ReturnType<Referrals['openGroupsIn']>>();
    const referredIn = (matchId: number) =>
      referred.get(matchId) ?? referred.set(matchId, this.referrals.openGroupsIn(matchId)).get(matchId)!;
    const nowMs = Date.now();
    const factsOf = (post: PostRef) => {
      const key = `${post.matchId}/${post.postId}`;
      if (!known.has(key)) {
        const facts = readFacts(this.#services, this.pictures, post);
        known.set(
          key,
          facts && {
            ...facts,
            matchLabel: this.matchNames.labelOf(post.matchId, this.#state, nowMs),
            referral: this.referrals.barring(post.matchId, facts, referredIn(post.matchId)),
          },
        );
      }
      return known.get(key);
    };
    return {
      by: name,
      deskId: session || name,
      nowMs,
      settings: this.settings.value,
      languageSince: (mode, sinceMs) => this.log.languageSince(mode, sinceMs),
      factsOf,
      crowdFault: this.crowdFault,
      scoreOf: (matchId) => {
        if (!scores.has(matchId)) scores.set(matchId, readScore(this.#services, matchId));
        return scores.get(matchId)!;
      },
      cancelledMomentsOf: (ref) => {
        const { matchId, momentId } = ref;
        if (!cancelled.has(matchId)) cancelled.set(matchId, cancelledMoments(this.#services.moments.list(matchId)));
        return cancelled.get(matchId)!.flatMap(({ moment, fromMs, toMs }) => {
          const timeMs = timeOf(factsOf(ref)?.post ?? {}) ?? NaN;
          return moment.id === momentId || (timeMs >= fromMs && timeMs <= toMs) ? moment : [];
        });
      },
    };
  }

  /** Stores a decision, then publishes it. If it cannot be stored, nothing changes. */
  decide(by: Actor, cause: string, rule: Rule<Outcome>) {
    const { state, lines } = this.#run(by, cause, rule);
    this.#save(state, lines);
    this.#publish(state);
  }

  /** Publishes a change without storing it, so that a post leaves the air even if the disk fails. `record` stores it. */
  pull(by: Actor, cause: string, rule: Rule<DeskState>) {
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

  #run(by: Actor, cause: string, rule: Rule<Outcome>) {
    const context = this.context(by);
    const state = rule({ ...this.#state, serial: this.#state.serial + 1 }, context);
    if ('refused' in state) throw new RefusedError(state.refused);
    const lines = happenings(this.#state, state, cause).map((happening): LogLine => {
      const isAir = ['take', 'off', 'panic'].includes(happening.action);
      return { ...happening, by: by.name, atMs: context.nowMs, outputs: isAir ? this.outputsOf(happening.mode) : '' };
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
