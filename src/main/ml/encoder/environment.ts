import { ProviderChoice } from '../../../shared/encoder-status.ts';
import { InputError } from '../../base/errors.ts';
import { userPath } from '../../base/paths.ts';

/** What the environment says of the encoder. The command line goes by it, and the console's settings override it. */
export function encoderEnvironment() {
  const { TOUCHLINE_ENCODER: folder, TOUCHLINE_PROVIDER: given } = process.env;
  const provider = ProviderChoice.safeParse(given?.toLowerCase() || 'auto').data;
  if (!provider)
    throw new InputError(`TOUCHLINE_PROVIDER: "${given}" is not one of ${ProviderChoice.options.join(', ')}.`);
  return { folder: folder ? userPath(folder) : undefined, provider };
}
