import { randomUUID } from 'node:crypto';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Base, DESCRIPTION_FILES } from './base.ts';
import { bertGraph, fusedBertGraph, STATES } from './bert-graph.ts';
import type { Precision } from './linear.ts';
import { publishFolder } from './tuned-encoder.ts';

const MODEL_FILES = { q8: 'model_quantized.onnx', fp32: 'model.onnx' };

/** Writes a folder that transformers.js loads. It appears whole or not at all. */
export function exportEncoder({ bert, folder: described }: Base, precision: Precision, folder: string) {
  const model = (precision === 'q8' ? fusedBertGraph(bert) : bertGraph(bert, precision).graph).model([STATES]);
  const draft = `${folder}.${randomUUID()}.part`;
  mkdirSync(join(draft, 'onnx'), { recursive: true });
  for (const name of DESCRIPTION_FILES) copyFileSync(join(described, name), join(draft, name));
  writeFileSync(join(draft, 'onnx', MODEL_FILES[precision]), model, { flush: true });
  publishFolder(draft, folder);
}
