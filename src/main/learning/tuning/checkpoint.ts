import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { writeWhole } from '../../base/write-whole.ts';
import type { Tensors } from '../../ml/model-files/tensor-file.ts';
import type { DescentState } from '../training/descend.ts';

type RunState = DescentState & { tensors: Tensors };

/** The state of one run. It is named by a hash of the run's settings and rows, so no other run can resume from it. */
export class Checkpoint {
  readonly #path: string;

  constructor(folder: string, settings: unknown, rows: readonly unknown[]) {
    const digest = createHash('sha256');
    for (const part of [settings, ...rows]) digest.update(JSON.stringify(part));
    this.#path = join(folder, `checkpoint-${digest.digest('hex').slice(0, 16)}.v8`);
  }

  read(): RunState | undefined {
    return existsSync(this.#path) ? deserialize(readFileSync(this.#path)) : undefined;
  }

  write(state: RunState) {
    writeWhole(this.#path, serialize(state));
  }

  discard() {
    rmSync(this.#path, { force: true });
  }
}
