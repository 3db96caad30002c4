import { setTimeout } from 'node:timers/promises';
import { seededChoices } from '../../src/main/features/demo/random.ts';

/** The drill's own record of what it did and saw. The checks hold the core to this, and never to its own word. */
export class Day {
  /** By id: each post as its source now has it. */
  posts = new Map();
  /** Each command that a desk sent, and how it ended. */
  acts = [];
  /** Each time that an output showed a post. */
  sightings = [];
  memory = [];
  /** How often each fault was caused. */
  faults = {};
  /** The sources that the drill is cutting or stalling now. */
  troubled = new Set();
  /** While this is set, a kill of the core waits. */
  isCoreSpared = false;
  isOver = false;
  #seed;
  #parts = 0;
  #loops = [];
  #broken = Promise.withResolvers();

  constructor(seed) {
    this.#seed = seed;
    this.#broken.promise.catch(() => {});
  }

  /** Each part draws from its own stream, so that one's timing never changes another's choices. */
  newRandom() {
    return seededChoices(this.#seed * 1000 + ++this.#parts);
  }

  count(fault) {
    this.faults[fault] = (this.faults[fault] ?? 0) + 1;
  }

  /** Repeats a step, with a pause between, until the day is over. */
  every(pauseMs, step) {
    const loop = async () => {
      while (!this.isOver) await step().then(() => setTimeout(pauseMs));
    };
    this.#loops.push(loop().catch(this.#broken.reject));
  }

  /** Waits for some work, unless a repeated step throws first. */
  during(work) {
    return Promise.race([work, this.#broken.promise]);
  }

  /** Says whether it came true in time. */
  async until(isTrue, limitMs) {
    for (const endMs = performance.now() + limitMs; performance.now() < endMs; await this.during(setTimeout(250)))
      if (await isTrue()) return true;
    return false;
  }

  end() {
    this.isOver = true;
    return this.during(Promise.all(this.#loops));
  }
}

/** For a request that the core may not live to answer. */
export const orNothing = (request) => request.catch(() => undefined);
