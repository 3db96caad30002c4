import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { InputError } from '../../base/errors.ts';
import { writeWhole } from '../../base/write-whole.ts';
import type { Manifest } from '../../ml/model-files/manifest.ts';
import { type Step, STEPS } from './task.ts';

/** The data has too few labels for a task, or an earlier step has not run. */
export class NothingToTrainError extends InputError {}

export interface StepOutput {
  result: unknown;
  /** Of this step and those before it. */
  counts: Manifest['data'];
}

/** Keeps each step's output. That of `train` is a model folder. */
export class StepStore {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  pathOf(step: Step) {
    return join(this.#folder, step === 'train' ? 'train.model' : `${step}.v8`);
  }

  /** The path of a step's output, which must exist. */
  require(step: Step): string {
    if (existsSync(this.pathOf(step))) return this.pathOf(step);
    throw new NothingToTrainError(`${this.#folder} holds no output of the ${step} step: run that step first`);
  }

  read(step: Step): StepOutput {
    return deserialize(readFileSync(this.require(step)));
  }

  write(step: Step, output: StepOutput) {
    this.dropAfter(step);
    writeWhole(this.pathOf(step), serialize(output));
  }

  /** For a run on new data, which may turn out to have nothing for this task. */
  clear() {
    rmSync(this.pathOf('load'), { force: true });
    this.dropAfter('load');
  }

  /** Later steps' outputs are stale once this step runs again. */
  dropAfter(step: Step) {
    for (const later of STEPS.slice(STEPS.indexOf(step) + 1)) {
      rmSync(this.pathOf(later), { recursive: true, force: true });
    }
  }
}
