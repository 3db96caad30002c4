import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../../base/errors.ts';
import { parseTensors, type Tensors } from '../model-files/tensor-file.ts';
import { DESCRIPTION_FILES, type Downloading, modelFile, ONNX_FILES } from './base-files.ts';
import { type Bert, BertConfig, bertFrom } from './bert.ts';
import { transposed } from './matrices.ts';
import { readOnnxWeights } from './onnx-weights.ts';
import type { EncoderManifest } from './tuned-encoder.ts';

/** The int8 export comes first: it is a quarter of the size, and a tuned encoder's users must download its base. */
const WEIGHT_FILES = [ONNX_FILES.q8, 'model.safetensors'] as const;

type BaseIdentity = EncoderManifest['base'];

/** The pretrained encoder that tuning starts from. */
export interface Base {
  identity: BaseIdentity;
  /** It holds DESCRIPTION_FILES. */
  folder: string;
  bert: Bert;
}

/** From a hub name or a folder. With `expected`, any other weights than those are refused. */
export async function loadBase(source: string, downloading: Downloading, expected?: BaseIdentity): Promise<Base> {
  const quietly = { ...downloading, onDownload: undefined };
  const [configPath] = await Promise.all(DESCRIPTION_FILES.map((name) => modelFile(source, [name], quietly)));
  const config = readConfig(configPath!, source);
  const path = await modelFile(source, expected ? [expected.file] : [...WEIGHT_FILES], downloading);
  const bytes = readFileSync(path);
  const sha256 = hash('sha256', bytes);
  if (expected && sha256 !== expected.sha256) {
    throw new InputError(
      `The tuned encoder does not fit its base: ${path} is not the ${expected.source} it was tuned from`,
    );
  }
  const isOnnx = path.endsWith('.onnx');
  try {
    const bert = bertFrom(config, isOnnx ? readOnnxWeights(bytes) : checkpointWeights(bytes));
    return {
      identity: expected ?? { source, file: WEIGHT_FILES[isOnnx ? 0 : 1], sha256 },
      folder: dirname(configPath!),
      bert,
    };
  } catch (error) {
    throw new InputError(`${path} cannot be tuned: ${messageOf(error)}`);
  }
}

function readConfig(path: string, source: string): BertConfig {
  try {
    return BertConfig.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    throw new InputError(`${source} cannot be tuned: its config.json is not that of a BERT or DistilBERT with GELU`);
  }
}

/** PyTorch keeps a linear layer's weight as [outputs, inputs]. */
function checkpointWeights(bytes: Buffer): Tensors {
  const tensors = parseTensors(bytes, 'it');
  for (const [name, tensor] of Object.entries(tensors)) {
    if (tensor.shape.length === 2 && name.includes('layer.')) tensors[name] = transposed(tensor);
  }
  return tensors;
}
