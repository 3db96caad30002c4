// A tuned encoder on disk: a manifest, and the adapter that is added to its base.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../../base/errors.ts';
import { dataFolder } from '../../base/paths.ts';
import { renameWhenFreeSync } from '../../base/rename.ts';
import { shippedFolder } from '../model-files/catalogue.ts';
import { EpochLoss } from '../model-files/manifest.ts';
import { readTensors, type Tensors, writeTensors } from '../model-files/tensor-file.ts';
import { tunedName } from './merged-encoder.ts';

const MANIFEST = 'manifest.json';
/** As released encoders name it. */
const ADAPTER = 'difference.safetensors';

/** Figures that may be kept beside an encoder, each as NAME.jsonl. */
export const RECORDS = ['tuning', 'moderators'] as const;

const Numbers = z.record(z.string(), z.number());

export const EncoderManifest = z.object({
  /** A hash of the adapter and of the base's weights. */
  id: z.string(),
  trainedAt: z.string(),
  base: z.object({ source: z.string(), file: z.string(), sha256: z.string() }),
  /** Whether it was tuned on tags and emoji too. */
  readsWholePosts: z.boolean().optional(),
  /** If it was distilled: the base's layers that it has, and its teacher's id. */
  student: z.object({ keptLayers: z.array(z.number()), teacher: z.string() }).optional(),
  seed: z.number(),
  settings: z.record(z.string(), z.unknown()),
  /** Training rows by source. */
  data: Numbers,
  curve: z.array(EpochLoss),
  /** By task and source, under linear heads. */
  validationLosses: z.object({ frozen: Numbers, tuned: Numbers }),
});
export type EncoderManifest = z.infer<typeof EncoderManifest>;

const userEncodersFolder = (home: string) => join(home, 'encoders');

const idOf = (folder: string, { sha256 }: EncoderManifest['base']) =>
  hash('sha256', Buffer.concat([Buffer.from(sha256), readFileSync(join(folder, ADAPTER))])).slice(0, 10);

/** Writes it among the user's own, in a folder named by its id. */
export function keepEncoder(home: string, described: Omit<EncoderManifest, 'id'>, adapter: Tensors) {
  const draft = join(userEncodersFolder(home), `${process.pid}.part`);
  mkdirSync(draft, { recursive: true });
  writeTensors(join(draft, ADAPTER), adapter);
  const manifest: EncoderManifest = { id: idOf(draft, described.base), ...described };
  writeFileSync(join(draft, MANIFEST), `${JSON.stringify(manifest, undefined, 2)}\n`);
  const folder = join(userEncodersFolder(home), manifest.id);
  publishFolder(draft, folder);
  return { folder, manifest };
}

/** Copies in the encoder of a folder that `tune --out` wrote. */
export function addEncoder(home: string, folder: string) {
  const manifest = readEncoderManifest(folder);
  const { id: _, ...described } = manifest;
  keepEncoder(home, described, readAdapter(folder, manifest));
}

/** Moves a finished folder into place. Its name is a hash of its content, so an existing one is kept. */
function publishFolder(draft: string, folder: string) {
  try {
    renameWhenFreeSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true });
    if (!existsSync(folder)) throw error;
  }
}

/** The shipped encoder, or one of the user's own. */
export function findEncoder(id: string, home = dataFolder()): { folder: string; manifest: EncoderManifest } {
  for (const folder of [join(userEncodersFolder(home), id), shippedFolder('encoder', tunedName(id))]) {
    const manifest = existsSync(join(folder, MANIFEST)) ? readEncoderManifest(folder) : undefined;
    if (manifest?.id === id) return { folder, manifest };
  }
  throw new InputError(`The tuned encoder ${id} is neither the shipped one nor in ${userEncodersFolder(home)}`);
}

function readEncoderManifest(folder: string): EncoderManifest {
  try {
    return EncoderManifest.parse(JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8')));
  } catch (error) {
    const cause =
      error instanceof z.ZodError ? `its manifest has no valid ${error.issues[0]!.path.join('.')}` : messageOf(error);
    throw new InputError(`${folder} is not a usable encoder: ${cause}`);
  }
}

export function readAdapter(folder: string, { id, base }: EncoderManifest): Tensors {
  if (existsSync(join(folder, ADAPTER)) && idOf(folder, base) === id) return readTensors(join(folder, ADAPTER));
  throw new InputError(`${folder} is not a usable encoder: its adapter is damaged, or is from another base`);
}
