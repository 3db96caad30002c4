import { availableParallelism } from 'node:os';
import { WorkProcess } from '../../base/work-process.ts';
import { type ScoreRow, saveScoreRow } from '../../storage/score-store.ts';
import type { Stores } from '../../storage/stores.ts';
import { type Unscored, readUnscored } from '../../storage/unscored.ts';
import type { Engine } from './engine.ts';
import type { RELIEF_WORK } from './relief-work.ts';

/** The core scores fewer than the least itself, which is sooner done. */
export const POSTS_A_LOAN = { least: 50, most: 250 };
/** With two, it has one to score while the core stores the other. */
const MOST_LOANS = 2;
/** A process that has given no answer for this long is idle or hung, and is stopped. */
const QUIET_MS = 5000;
const REST_AFTER_FAULT_MS = 60_000;

interface Loan {
  posts: Unscored[];
  /** What the scores depend on, beside the posts. */
  basis: string;
  rows?: ScoreRow[];
}

/**
 * A second process that scores for the fast lane while that is far behind. A post stays on the work list until its
 * scores are stored, so if the process fails, the core scores the post itself.
 */
export class Relief {
  readonly #stores: Stores;
  readonly #engine: Engine;
  readonly #onChange: () => void;
  readonly #loans = new Set<Loan>();
  #process?: WorkProcess<typeof RELIEF_WORK>;
  /** The engine's id that the process has loaded. */
  #loaded?: string;
  #quiet?: NodeJS.Timeout;
  #restsUntilMs = 0;

  /** `onChange` is called when a loan has come back or been given up. */
  constructor(stores: Stores, engine: Engine, onChange: () => void) {
    this.#stores = stores;
    this.#engine = engine;
    this.#onChange = onChange;
    stores.background.signal.addEventListener('abort', () => this.#stop());
  }

  get pid() {
    return this.#process?.pid;
  }

  get isReady() {
    return this.#loaded === this.#engine.id;
  }

  get isBusy() {
    return this.#loans.size > 0;
  }

  get hasRoom() {
    return this.#loans.size < MOST_LOANS;
  }

  get lentKeys() {
    return new Set(this.#loans.values().flatMap(({ posts }) => posts.map(({ key }) => key)));
  }

  start() {
    if (this.#process || availableParallelism() < 2 || performance.now() < this.#restsUntilMs) return;
    const { home, settings } = this.#stores;
    const [{ id, scorer }, { terms, watchTopics }] = [this.#engine, settings.value];
    this.#process = new WorkProcess('scoring-worker');
    this.#quiet = setTimeout(() => this.#stop(), QUIET_MS).unref();
    this.#onAnswer(this.#process.call('load', { home, terms, watchTopics }), (models) => {
      if (models === scorer.models.id) this.#loaded = id;
    });
  }

  lend(keys: readonly number[]) {
    const { db, posts } = this.#stores;
    const loan: Loan = { posts: readUnscored(db, keys), basis: this.#basis };
    const waiting = loan.posts.map(({ body, author, timeMs }) => ({ body, record: posts.recordAt(author, timeMs) }));
    if (!this.isBusy) this.#quiet!.refresh();
    this.#loans.add(loan);
    this.#onAnswer(this.#process!.call('score', waiting), (rows) => (loan.rows = rows));
  }

  /** Stores a loan that has come back, and gives the keys scored. A post that changed meanwhile waits again. */
  collect(): number[] | undefined {
    const { db } = this.#stores;
    const loan = this.#loans.values().find(({ rows }) => rows);
    if (!loan) return undefined;
    this.#loans.delete(loan);
    if (loan.basis !== this.#basis) return [];
    const present = readUnscored(
      db,
      loan.posts.map(({ key }) => key),
    );
    const bodies = new Map(present.map(({ key, body }) => [key, body]));
    return db.transaction(() =>
      loan.posts.flatMap(({ key, body }, at) => {
        if (bodies.get(key) !== body) return [];
        saveScoreRow(db, key, loan.rows![at]!, this.#engine.id);
        return key;
      }),
    );
  }

  get #basis() {
    return `${this.#engine.id} ${this.#stores.posts.recordChanges}`;
  }

  #onAnswer<Answer>(call: Promise<Answer>, use: (answer: Answer) => void) {
    const asked = this.#process;
    call.then(
      (answer) => {
        if (asked !== this.#process) return;
        this.#quiet!.refresh();
        use(answer);
        this.#onChange();
      },
      () => asked === this.#process && this.#stop(true),
    );
  }

  #stop(isFault = this.#process?.isBusy) {
    if (isFault) this.#restsUntilMs = performance.now() + REST_AFTER_FAULT_MS;
    clearTimeout(this.#quiet);
    void this.#process?.stop();
    this.#process = this.#loaded = undefined;
    this.#loans.clear();
    this.#onChange();
  }
}
