import { join } from 'node:path';
import type { Provider } from '../../../shared/encoder-status.ts';
import { cacheFolder } from '../../base/paths.ts';
import { resolveEncoder, tunedIdOf } from '../bert/merged-encoder.ts';
import { cutTo } from '../bert/tokenizer.ts';
import { type Batching, inBatches } from './batches.ts';
import { carriedFolder } from './carried-encoder.ts';
import { requireEncoderFiles } from './encoder-files.ts';
import type { Embedding } from './encoder.ts';
import { openExport } from './onnx-model.ts';

const MAX_TOKENS = 240;

export interface Launch {
  /** A hub name or folder, as a model's manifest has it. */
  source: string;
  /** The user's own copy of its files, to read in place of a download. */
  folder?: string;
  provider: Provider;
  /** By default int8 on the CPU, and full precision on a GPU. */
  precision?: 'q8' | 'fp32';
}

export async function loadOnnxEncoder(launch: Launch, onDownload: (share: number) => void) {
  const {
    provider,
    precision = provider === 'cpu' ? 'q8' : 'fp32',
    folder = await carriedFolder(launch.source, precision),
  } = launch;
  if (folder) requireEncoderFiles(folder);
  const downloadFolder = join(cacheFolder(), 'encoders');
  const source = await resolveEncoder(launch.source, downloadFolder, precision, folder, onDownload);
  const open = tunedIdOf(launch.source) ? openExport : (await import('./hub-model.ts')).openHubModel;
  const model = await open({ source, provider, precision }, downloadFolder, onDownload);
  const batching: Batching = precision === 'fp32' ? 'padded' : model.takesMask ? 'alone' : 'equal';

  async function embedBatch(rows: number[][]): Promise<Embedding[]> {
    const width = Math.max(...rows.map((row) => row.length));
    const ids = new BigInt64Array(rows.length * width);
    const mask = new BigInt64Array(rows.length * width);
    rows.forEach((row, r) => {
      row.forEach((id, at) => (ids[r * width + at] = BigInt(id)));
      mask.fill(1n, r * width, r * width + row.length);
    });
    const output = await model.run(ids, mask, [rows.length, width]);
    const pooled = output.embedding; // [texts, 2 · size], from our own int8 export
    if (pooled)
      return rows.map((_, r) => (pooled.data as Float32Array).slice(r * pooled.dims[1]!, (r + 1) * pooled.dims[1]!));
    const hidden = output.last_hidden_state!; // [texts, tokens, size]
    const size = hidden.dims[2]!;
    const states = hidden.data as Float32Array;
    return rows.map((row, r) => pool(states.subarray(r * width * size, (r * width + row.length) * size), size));
  }

  return async function embed(texts: readonly string[], onBatch?: () => void): Promise<Embedding[]> {
    const rows = texts.map((text, index) => ({ index, ids: cutTo(model.tokenize(text), MAX_TOKENS) }));
    const embeddings: Embedding[] = Array.from({ length: texts.length });
    for (const batch of inBatches(rows, batching)) {
      const pooled = await embedBatch(batch.map((row) => row.ids));
      batch.forEach((row, r) => (embeddings[row.index] = pooled[r]!));
      onBatch?.();
    }
    return embeddings;
  };
}

function pool(states: Float32Array, size: number): Embedding {
  const pooled = new Float32Array(2 * size).fill(-Infinity, size);
  for (let token = 0; token < states.length; token += size) {
    for (let d = 0; d < size; d++) {
      const value = states[token + d]!;
      pooled[d]! += value;
      if (value > pooled[size + d]!) pooled[size + d] = value;
    }
  }
  let squares = 0;
  for (let d = 0; d < size; d++) squares += pooled[d]! ** 2;
  const length = Math.sqrt(squares);
  for (let d = 0; d < size; d++) pooled[d]! /= length;
  return pooled;
}
