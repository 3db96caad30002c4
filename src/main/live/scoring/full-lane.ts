import type { StoredPost } from '../../storage/post-store.ts';
import { readScores, saveScores } from '../../storage/score-store.ts';
import type { Stores } from '../../storage/stores.ts';
import type { Engine } from './engine.ts';

const HEAD_BATCH = 96;
/** One job for one process: idle work leaves the other cores free, and never delays the head for long. */
const IDLE_BATCH = 32;
const MOST_WANTED = 4000;
/** A dragged slider changes the head at every step, so even the head waits a little. */
const PAUSE_MS = { idle: 1500, head: 300 };

/** Rescores posts with the encoder: the head of each open queue first, and the rest when idle. */
export class FullLane {
  readonly wake: () => Promise<void>;
  readonly #stores: Stores;
  readonly #engine: Engine;
  readonly #idleKeys: (count: number) => Promise<number[]>;
  /** The most pressing first. */
  #wanted: number[] = [];
  readonly #pauses = new Map<keyof typeof PAUSE_MS, NodeJS.Timeout>();

  constructor(stores: Stores, engine: Engine, idleKeys: (count: number) => Promise<number[]>) {
    this.#stores = stores;
    this.#engine = engine;
    this.#idleKeys = idleKeys;
    this.wake = stores.background.job('Rescoring with the encoder', () => this.#step());
    stores.events.on('settings', () => {
      this.#pause('head');
      this.#pause('idle');
    });
  }

  /** Frees the CPU while a user works in the Lab, say. The heads of open queues are still rescored. */
  pauseIdleWork() {
    this.#pause('idle');
  }

  want(keys: readonly number[]) {
    this.#wanted = [...new Set([...keys, ...this.#wanted])].slice(0, MOST_WANTED);
    void this.wake();
  }

  /** When this resolves, the best available lane has scored the posts, under the active models. */
  async ensure(keys: readonly number[], { urgent = true } = {}): Promise<void> {
    const { db, posts, events, background } = this.#stores;
    const engine = this.#engine;
    const encoder = await engine.encoder();
    const due = keys.flatMap((key): StoredPost | [] => {
      const scores = readScores(db, key);
      const isCurrent = scores?.model === engine.id && (scores.lane === 'full' || !encoder);
      return isCurrent ? [] : (posts.byKey(key) ?? []);
    });
    if (due.length === 0) return;
    const { id, scorer } = engine;
    const scores = await scorer.scoreBest(
      due.map(({ post }) => post),
      urgent ? encoder?.ahead : encoder,
    );
    background.signal.throwIfAborted();
    // A post or the models may have changed while the encoder worked.
    const isOutdated = ({ key, version }: StoredPost) => id !== engine.id || posts.byKey(key)?.version !== version;
    const outdated = new Set(due.filter(isOutdated));
    db.transaction(() => {
      for (const [index, stored] of due.entries())
        if (!outdated.has(stored)) saveScores(db, stored, scores[index]!, id);
    });
    events.emit(
      'assessed',
      due.map(({ key }) => key),
    );
    if (outdated.size > 0) await this.ensure([...outdated].map(({ key }) => key));
  }

  #pause(work: keyof typeof PAUSE_MS) {
    clearTimeout(this.#pauses.get(work));
    const resume = () => {
      this.#pauses.delete(work);
      void this.wake();
    };
    this.#pauses.set(work, setTimeout(resume, PAUSE_MS[work]).unref());
  }

  async #step(): Promise<boolean> {
    if (!(await this.#engine.encoder()) || this.#pauses.has(this.#wanted.length > 0 ? 'head' : 'idle')) return false;
    const keys = this.#wanted.length > 0 ? this.#wanted.splice(0, HEAD_BATCH) : await this.#idleKeys(IDLE_BATCH);
    await this.ensure(keys, { urgent: false });
    return keys.length > 0;
  }
}
