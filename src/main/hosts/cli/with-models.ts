import type { EncoderStatus } from '../../../shared/encoder-status.ts';
import { dataFolder } from '../../base/paths.ts';
import { EncoderPool } from '../../ml/encoder/encoder-pool.ts';
import { encoderEnvironment } from '../../ml/encoder/environment.ts';
import { loadModels } from '../../stages/active-models.ts';
import type { Models } from '../../stages/models.ts';
import { tell } from './output.ts';

const DOWNLOAD_STEPS = 4;

/** Gives `work` the active models at once, and the encoder once it has loaded, so that files can be read meanwhile. */
export async function withModels(work: (models: Models, encoder: Promise<EncoderPool | undefined>) => Promise<void>) {
  const models = loadModels(dataFolder());
  if (models.outdated)
    tell(
      `Warning: ${models.outdated} cannot judge worth, so the shipped model is serving. Train it again with "touchline train".`,
    );
  let step = -1;
  const onStatus = (status: EncoderStatus) => {
    if (status.state === 'ready' && status.note) tell(`Warning: ${status.note}`);
    if (status.state !== 'downloading' || Math.floor(status.share * DOWNLOAD_STEPS) === step) return;
    step = Math.floor(status.share * DOWNLOAD_STEPS);
    tell(`Downloading the encoder: ${Math.round(status.share * 100)}%`);
  };
  const pool = new EncoderPool({ source: models.encoder, ...encoderEnvironment(), onStatus });
  let finished = false;
  const encoder = pool.available.then(() => {
    if (pool.status.state !== 'unavailable') return pool;
    if (!finished) tell(`Warning: the fast lane is serving alone. ${pool.status.reason}`);
    return undefined;
  });
  try {
    await work(models, encoder);
  } finally {
    finished = true;
    pool.close();
  }
}
