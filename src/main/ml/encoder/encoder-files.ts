import { existsSync } from 'node:fs';
import { join } from 'node:path';

const NEEDED_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'onnx'];

export function requireEncoderFiles(folder: string) {
  const missing = NEEDED_FILES.find((file) => !existsSync(join(folder, file)));
  if (missing) throw new Error(`it has no ${missing}`);
}
