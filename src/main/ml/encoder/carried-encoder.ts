import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { appRoot } from '../../base/paths.ts';
import { tunedIdOf } from '../bert/merged-encoder.ts';

/** The hub name or folder whose files an encoder is made from. */
export async function baseOf(source: string): Promise<string> {
  const id = tunedIdOf(source);
  return id ? (await import('../bert/tuned-encoder.ts')).findEncoder(id).manifest.base.source : source;
}

/** An installed app carries its encoder beside its archive, so that its first start needs no network. */
export async function carriedFolder(source: string): Promise<string | undefined> {
  if (!appRoot.endsWith('.asar')) return undefined;
  const folder = join(appRoot, '../encoders', await baseOf(source));
  return existsSync(folder) ? folder : undefined;
}
