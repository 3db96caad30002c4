import { InputError } from '../../base/errors.ts';
import type { Encoder } from '../encoder/encoder.ts';
import type { Manifest } from './manifest.ts';

/** A folder or a hub name can come to hold another encoder than the one a model was trained on. */
export async function checkEncoderFit({ task, encoder: trainedOn }: Manifest, encoder: Encoder) {
  if (encoder.source !== trainedOn.source) {
    throw new InputError(`The ${task} model was trained on ${trainedOn.source}, not ${encoder.source}`);
  }
  const [probe] = await encoder.embed(['']);
  if (probe!.length !== trainedOn.size) {
    throw new InputError(
      `The ${task} model takes ${trainedOn.size} values, but ${encoder.source} gives ${probe!.length}: retrain it`,
    );
  }
}
