import { isDeepStrictEqual } from 'node:util';
import { WorkProcess } from '../../base/work-process.ts';
import type { TrackRecord } from '../../stages/models.ts';
import { type ScoreRow, saveScoreRow } from '../../storage/score-store.ts';
import type { Stores } from '../../storage/stores.ts';
import { type Unscored, readUnscored } from '../../storage/unscored.ts';
import type { Engine } from './engine.ts';
import type { RELIEF_WORK } from './relief-work.ts';

/** A loan takes the process about 30 ms. */
const A_LOAN = { posts: 250, characters: 150_000 };
/** With two, it has one to score while the core stores the other. */
const MOST_LOANS = 2;
/** While a loan is this late, the core scores new posts itself. */
const LATE_MS = 500;
/** A process that has given no answer for this long is idle or hung, and is stopped. */
const QUIET_MS = 5000;
const REST_AFTER_FAULT_MS = 60_000;

/** It keeps little, but left to itself V8 would let its garbage grow to 400 MB. */
const SMALL_HEAP = ['--max-semi-space-size=8', '--max-old-space-size=128'];

interface Loan {
  posts: (Unscored & { record?: TrackRecord })[];
  model: string;
  recordChanges: number;
  isLate?: boolean;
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

  /** `onChange` is called when a loan has come back, is late or has been given up. */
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
    return this.#loaded === this.#engine.id && !this.#loans.values().some(({ isLate }) => isLate);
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
    if (this.#process || performance.now() < this.#restsUntilMs) return;
    const { home, settings } = this.#stores;
    const [{ id, scorer }, { terms, watchTopics }] = [this.#engine, settings.value];
    this.#process = new WorkProcess('scoring-worker', { execArgv: SMALL_HEAP });
    this.#quiet = setTimeout(
      () => this.#stop(this.#process?.isBusy ? new Error('it hung') : undefined),
      QUIET_MS,
    ).unref();
    this.#onAnswer(this.#process.call('load', { home, terms, watchTopics }), (models) => {
      if (models === scorer.models.id) this.#loaded = id;
    });
  }

  /** Lends as many of the posts, from the first, as make a loan. */
  lend(keys: readonly number[]) {
    const { db, posts } = this.#stores;
    const loan: Loan = { posts: [], model: this.#engine.id, recordChanges: posts.recordChanges };
    let characters = 0;
    for (const key of keys.slice(0, A_LOAN.posts)) {
      const { body, author, timeMs } = readUnscored(db, key)!;
      loan.posts.push({ key, body, author, timeMs, record: posts.recordAt(author, timeMs) });
      if ((characters += body.length) > A_LOAN.characters) break;
    }
    if (!this.isBusy) this.#quiet!.refresh();
    this.#loans.add(loan);
    const late = setTimeout(() => {
      loan.isLate = true;
      this.#onChange();
    }, LATE_MS);
    const waiting = loan.posts.map(({ body, record }) => ({ body, record }));
    const scoring = this.#process!.call('score', waiting).finally(() => clearTimeout(late));
    this.#onAnswer(scoring, (rows) => (loan.rows = rows));
  }

  /** Stores a loan that has come back, and gives the keys scored. A post that changed meanwhile waits again. */
  collect(): number[] | undefined {
    const { db, posts } = this.#stores;
    const loan = this.#loans.values().find(({ rows }) => rows);
    if (!loan) return undefined;
    this.#loans.delete(loan);
    if (loan.model !== this.#engine.id) return [];
    const hasSameRecords = loan.recordChanges === posts.recordChanges;
    return db.transaction(() =>
      loan.posts.flatMap(({ key, body, author, timeMs, record }, at) => {
        if (readUnscored(db, key)?.body !== body) return [];
        if (!hasSameRecords && !isDeepStrictEqual(record, posts.recordAt(author, timeMs))) return [];
        saveScoreRow(db, key, loan.rows![at]!, loan.model);
        return key;
      }),
    );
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
      (error: unknown) => asked === this.#process && this.#stop(error),
    );
  }

  #stop(fault?: unknown) {
    if (fault !== undefined) {
      this.#restsUntilMs = performance.now() + REST_AFTER_FAULT_MS;
      this.#stores.events.emit('fault', 'Scoring in a second process', fault);
    }
    clearTimeout(this.#quiet);
    void this.#process?.stop();
    this.#process = this.#loaded = undefined;
    this.#loans.clear();
    this.#onChange();
  }
}
