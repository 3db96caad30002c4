import { InputError, messageOf } from '../../base/errors.ts';
import { type Base, loadBase } from '../../ml/bert/base.ts';
import { DEFAULT_ENCODER } from '../../ml/encoder/encoder.ts';
import { encoderEnvironment } from '../../ml/encoder/environment.ts';
import { rememberedProvider } from '../../ml/encoder/remembered-provider.ts';
import type { Parameters } from '../../ml/nn/parameter.ts';
import type { FineTuning } from './fine-tune.ts';
import { downloadFolder } from './frozen-encoder.ts';
import { type Runtime, TrainableEncoder } from './trainable-encoder.ts';

export interface Hardware {
  /** `auto` takes WebGPU where there is an adapter, unless the encoder's trial found the CPU faster. */
  device?: 'auto' | Runtime['provider'];
  /** By default, one for each core. */
  threads?: number;
}

/** TOUCHLINE_ENCODER is a local copy of the default base, which keeps its name. */
export async function openBase(
  source: string,
  { signal, onProgress }: Pick<FineTuning, 'signal' | 'onProgress'>,
): Promise<Base> {
  const onDownload = (share: number) => onProgress?.({ message: `downloading ${source}`, share });
  const copy = source === DEFAULT_ENCODER ? encoderEnvironment().folder : undefined;
  const base = await loadBase(copy ?? source, { downloadFolder: downloadFolder(), onDownload, signal });
  return { ...base, identity: { ...base.identity, source } };
}

export async function openEncoder({ bert }: Base, adapter: Parameters, { device = 'auto', threads }: Hardware) {
  if (device === 'webgpu' || (device === 'auto' && (await rememberedProvider()) !== 'cpu')) {
    try {
      return await TrainableEncoder.create(bert, adapter, { provider: 'webgpu', precision: 'fp32', threads });
    } catch (error) {
      if (device === 'webgpu') throw new InputError(`WebGPU cannot be used: ${messageOf(error).split('\n')[0]}`);
    }
  }
  return TrainableEncoder.create(bert, adapter, { provider: 'cpu', precision: 'q8', threads });
}
