import { WorkProcess } from '../../base/work-process.ts';
import type { Services } from '../../live/services.ts';
import type { MatchReport } from '../report/match-report.ts';
import type { Answers, Question } from './study/answer.ts';
import type { Work } from './work.ts';

const IDLE_MS = 300_000;
/** Past this many changed posts it is quicker to read the match afresh. */
const MOST_CHANGES = 20_000;
const ERASURES_EVERY_MS = 1000;

/** The core's side of the process that studies a match. It starts on first use, and ends when left alone. */
export class Analyst {
  readonly #services: Services;
  #process?: WorkProcess<Work>;
  #idle?: NodeJS.Timeout;
  #erasures?: NodeJS.Timeout;
  #changed: Set<number> | 'all' = new Set();

  constructor(services: Services) {
    this.#services = services;
    services.events.on('assessed', (keys) => this.#note(keys));
    services.events.on('erased', (_ids, keys) => this.#noteErased(keys));
  }

  async ask<Name extends keyof Answers>(
    name: Name,
    input: Parameters<Answers[Name]>[1] & { matchId: number },
  ): Promise<ReturnType<Answers[Name]>> {
    const { home, matches, queues, settings, fullLane } = this.#services;
    // An open table polls `listState` every few seconds, so that call must not pause the encoder.
    if (name !== 'listState') fullLane.pauseIdleWork();
    matches.get(input.matchId);
    const process = this.#running();
    const changed = this.#changed === 'all' ? 'all' : [...this.#changed];
    this.#changed = new Set();
    const { blockedAuthors, decisions } = queues.rulingsIn(input.matchId);
    const rules = { blockedAuthors, decisions, thresholds: settings.value.thresholds };
    const question: Question = { home, matchId: input.matchId, changed, rules, name, input };
    return (await process.call('study', question)) as ReturnType<Answers[Name]>;
  }

  draw(report: MatchReport): Promise<string> {
    return this.#running().call('report', report);
  }

  async close() {
    clearTimeout(this.#idle);
    clearTimeout(this.#erasures);
    await this.#process?.stop();
  }

  #running(): WorkProcess<Work> {
    this.#services.background.signal.throwIfAborted();
    const process = this.#process?.isUsable ? this.#process : (this.#process = new WorkProcess<Work>('lab-worker'));
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => (process.isBusy ? this.#idle?.refresh() : void process.stop()), IDLE_MS).unref();
    return process;
  }

  #note(keys: number[]) {
    if (!this.#process?.isUsable || this.#changed === 'all') return;
    for (const key of keys) this.#changed.add(key);
    if (this.#changed.size > MOST_CHANGES) this.#changed = 'all';
  }

  /** Fresh scores wait until the analyst asks again, but an erased post must leave the screen. */
  #noteErased(keys: number[]) {
    this.#note(keys);
    if (!this.#process) return;
    this.#erasures ??= setTimeout(() => {
      this.#erasures = undefined;
      this.#services.events.notify('lab');
    }, ERASURES_EVERY_MS).unref();
  }
}
