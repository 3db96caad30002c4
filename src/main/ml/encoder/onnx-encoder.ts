import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { AutoModel, AutoTokenizer, type ProgressCallback, Tensor, env } from '@huggingface/transformers';
import type { Provider } from '../../../shared/encoder-status.ts';
import { cacheFolder } from '../../base/paths.ts';
import { resolveEncoder } from '../bert/merged-encoder.ts';
import { type Batching, inBatches } from './batches.ts';
import { carriedFolder } from './carried-encoder.ts';
import { requireEncoderFiles } from './encoder-files.ts';
import type { Embedding } from './encoder.ts';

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
    precision: dtype = provider === 'cpu' ? 'q8' : 'fp32',
    folder = await carriedFolder(launch.source, dtype),
  } = launch;
  if (folder) requireEncoderFiles(folder);
  env.cacheDir = join(cacheFolder(), 'encoders');
  const source = await resolveEncoder(launch.source, env.cacheDir, dtype, folder, onDownload);
  const onProgress: ProgressCallback = (event) => {
    if (event.status === 'progress' && event.file.endsWith('.onnx')) onDownload(event.progress / 100);
  };
  const [tokenizer, model] = await Promise.all([
    AutoTokenizer.from_pretrained(source),
    AutoModel.from_pretrained(source, {
      dtype,
      device: provider,
      session_options: { intraOpNumThreads: 1 },
      // A listener slows the reading of a folder.
      progress_callback: existsSync(source) ? undefined : onProgress,
    }),
  ]);
  const batching: Batching =
    dtype === 'fp32' ? 'padded' : model.sessions.model.inputNames.includes('attention_mask') ? 'alone' : 'equal';

  function tokenize(text: string): number[] {
    const ids = tokenizer.encode(text);
    // The closing token stays, as the model was trained to see it.
    if (ids.length > MAX_TOKENS) ids.splice(MAX_TOKENS - 1, ids.length - MAX_TOKENS);
    return ids;
  }

  async function embedBatch(rows: number[][]): Promise<Embedding[]> {
    const width = Math.max(...rows.map((row) => row.length));
    const ids = new BigInt64Array(rows.length * width);
    const mask = new BigInt64Array(rows.length * width);
    rows.forEach((row, r) => {
      ids.set(row.map(BigInt), r * width);
      mask.fill(1n, r * width, r * width + row.length);
    });
    const shape = [rows.length, width];
    const output = await model({
      input_ids: new Tensor('int64', ids, shape),
      attention_mask: new Tensor('int64', mask, shape),
    });
    const pooled: Tensor | undefined = output.embedding; // [texts, 2 · size], from our own int8 export
    if (pooled)
      return rows.map((_, r) => (pooled.data as Float32Array).slice(r * pooled.dims[1]!, (r + 1) * pooled.dims[1]!));
    const hidden: Tensor = output.last_hidden_state; // [texts, tokens, size]
    const size = hidden.dims[2]!;
    const states = hidden.data as Float32Array;
    return rows.map((row, r) => pool(states.subarray(r * width * size, (r * width + row.length) * size), size));
  }

  return async function embed(texts: readonly string[], onBatch?: () => void): Promise<Embedding[]> {
    const rows = texts.map((text, index) => ({ index, ids: tokenize(text) }));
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
