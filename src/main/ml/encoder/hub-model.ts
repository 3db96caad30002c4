import { existsSync } from 'node:fs';
import { AutoModel, AutoTokenizer, type ProgressCallback, Tensor, env } from '@huggingface/transformers';
import type { ModelChoice, OnnxModel } from './onnx-model.ts';

/** Any encoder that transformers.js loads, by hub name or folder. */
export async function openHubModel(
  { source, provider, precision }: ModelChoice,
  downloadFolder: string,
  onDownload: (share: number) => void,
): Promise<OnnxModel> {
  env.cacheDir = downloadFolder;
  const onProgress: ProgressCallback = (event) => {
    if (event.status === 'progress' && event.file.endsWith('.onnx')) onDownload(event.progress / 100);
  };
  const [tokenizer, model] = await Promise.all([
    AutoTokenizer.from_pretrained(source),
    AutoModel.from_pretrained(source, {
      dtype: precision,
      device: provider,
      session_options: { intraOpNumThreads: 1 },
      // A listener slows the reading of a folder.
      progress_callback: existsSync(source) ? undefined : onProgress,
    }),
  ]);
  return {
    tokenize: (text) => tokenizer.encode(text),
    takesMask: model.sessions.model.inputNames.includes('attention_mask'),
    run: (ids, mask, shape) =>
      model({ input_ids: new Tensor('int64', ids, shape), attention_mask: new Tensor('int64', mask, shape) }),
  };
}
