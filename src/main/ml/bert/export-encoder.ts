import { hash, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { renameWhenFreeSync } from '../../base/rename.ts';
import { DESCRIPTION_FILES, ONNX_FILES } from './base-files.ts';
import type { Base } from './base.ts';
import { bertGraph, STATES } from './bert-graph.ts';
import { measureRanges } from './calibrate.ts';
import { recordChecksum } from './checksums.ts';
import type { Precision } from './linear.ts';
import { servedGraph } from './served-graph.ts';

/** Writes a folder laid out as a hub's model. Each file is replaced whole, as other processes may be reading it. */
export async function exportEncoder(base: Base, precision: Precision, folder: string) {
  const { graph, output } =
    precision === 'q8'
      ? servedGraph(base.bert, await measureRanges(base))
      : { ...bertGraph(base.bert, precision), output: STATES };
  function write(name: string, bytes: Uint8Array) {
    const path = join(folder, name);
    const draft = `${path}.${randomUUID()}.part`;
    writeFileSync(draft, bytes, { flush: true });
    renameWhenFreeSync(draft, path);
    recordChecksum(path, hash('sha256', bytes));
  }
  mkdirSync(join(folder, 'onnx'), { recursive: true });
  for (const name of DESCRIPTION_FILES) write(name, readFileSync(join(base.folder, name)));
  write(ONNX_FILES[precision], graph.model([output]));
}
