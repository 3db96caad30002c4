import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Provider } from '../../../shared/encoder-status.ts';
import { ONNX_FILES } from '../bert/base-files.ts';
import type { Precision } from '../bert/linear.ts';
import { type Tokenize, readTokenizer } from '../bert/tokenizer.ts';

export interface ModelChoice {
  source: string;
  provider: Provider;
  precision: Precision;
}

export interface OnnxModel {
  tokenize: Tokenize;
  takesMask: boolean;
  /** Gives the graph's outputs by name. */
  run(ids: BigInt64Array, mask: BigInt64Array, shape: number[]): Promise<InferenceSession.ReturnType>;
}

/** A folder that `exportEncoder` wrote. It needs only the runtime, which loads in half the time of transformers.js. */
export async function openExport({ source, provider, precision }: ModelChoice): Promise<OnnxModel> {
  const options = { executionProviders: [provider], intraOpNumThreads: 1 };
  const session = await InferenceSession.create(join(source, ONNX_FILES[precision]), options);
  const takesMask = session.inputNames.includes('attention_mask');
  return {
    tokenize: readTokenizer(source),
    takesMask,
    run: (ids, mask, shape) =>
      session.run({ input_ids: new Tensor(ids, shape), ...(takesMask && { attention_mask: new Tensor(mask, shape) }) }),
  };
}
