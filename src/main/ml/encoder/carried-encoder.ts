import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { appRoot } from '../../base/paths.ts';
import type { Precision } from '../bert/linear.ts';
import { tunedIdOf } from '../bert/merged-encoder.ts';

/** The hub name or folder whose files an encoder is made from. */
export async function baseOf(source: string): Promise<string> {
  const id = tunedIdOf(source);
  return id ? (await import('../bert/tuned-encoder.ts')).findEncoder(id).manifest.base.source : source;
}

/** An installed app carries its encoder beside its archive, so that its first start needs no network. */
export async function carriedFolder(source: string, precision: Precision): Promise<string | undefined> {
  if (!appRoot.endsWith('.asar')) return undefined;
  // It carries only int8. A tuned encoder is made from that, but a GPU's copy of the base must be downloaded.
  if (precision !== 'q8' && !tunedIdOf(source)) return undefined;
  const folder = join(appRoot, '../encoders', await baseOf(source));
  return existsSync(folder) ? folder : undefined;
}
