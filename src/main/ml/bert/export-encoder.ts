import { randomUUID } from 'node:crypto';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Base, DESCRIPTION_FILES } from './base.ts';
import { bertGraph, STATES } from './bert-graph.ts';
import { measureRanges } from './calibrate.ts';
import type { Precision } from './linear.ts';
import { servedGraph } from './served-graph.ts';
import { publishFolder } from './tuned-encoder.ts';

const MODEL_FILES = { q8: 'model_quantized.onnx', fp32: 'model.onnx' };

/** Writes a folder that transformers.js loads. It appears whole or not at all. */
export async function exportEncoder(base: Base, precision: Precision, folder: string) {
  const { graph, output } =
    precision === 'q8'
      ? servedGraph(base.bert, await measureRanges(base))
      : { ...bertGraph(base.bert, precision), output: STATES };
  const draft = `${folder}.${randomUUID()}.part`;
  mkdirSync(join(draft, 'onnx'), { recursive: true });
  for (const name of DESCRIPTION_FILES) copyFileSync(join(base.folder, name), join(draft, name));
  writeFileSync(join(draft, 'onnx', MODEL_FILES[precision]), graph.model([output]), { flush: true });
  publishFolder(draft, folder);
}
