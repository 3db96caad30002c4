import { createReadStream } from 'node:fs';
import { glob, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { InputError, messageOf } from '../../base/errors.ts';
import { checkUnpacked } from '../limits.ts';
import type { Member } from './open-text.ts';

export interface SizedMember extends Member {
  /** Within its folder or zip, with forward slashes. */
  inside: string;
  size: number;
  /** How far reading has got. */
  bytesRead: number;
}

const CAUSES: Record<string, string> = { ENOENT: 'no such file', ENOTDIR: 'no such file', EACCES: 'permission denied' };

const asInputError = (error: unknown) =>
  new InputError(CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));

/** Opens files on disk and in zips, and on `close` closes whatever is still open. */
export function createOpener() {
  const closers = new Set<() => void>();

  function member(about: Omit<SizedMember, 'bytes' | 'bytesRead'>, open: () => Readable | Promise<Readable>) {
    const result: SizedMember = { ...about, bytesRead: 0, bytes };
    async function* bytes() {
      let position = 0;
      try {
        const stream = await open();
        const close = () => stream.destroy();
        closers.add(close);
        stream.once('close', () => closers.delete(close));
        for await (const chunk of stream as AsyncIterable<Buffer>) {
          result.bytesRead = Math.max(result.bytesRead, (position += chunk.length));
          yield chunk;
        }
      } catch (error) {
        throw asInputError(error);
      }
    }
    return result;
  }

  const file = (path: string, size: number, inside = '') =>
    member({ name: path, path, inside, size }, () => createReadStream(path));

  /** Every file below a folder, except hidden ones. */
  async function folder(path: string) {
    const members: SizedMember[] = [];
    for (const inside of (await Array.fromAsync(glob('**/*', { cwd: path }))).sort()) {
      const found = await stat(join(path, inside)).catch(() => undefined);
      if (found?.isFile()) members.push(file(join(path, inside), found.size, inside.replaceAll('\\', '/')));
    }
    return members;
  }

  async function zip({ path, size }: SizedMember) {
    const { openPromise } = await import('yauzl');
    try {
      const archive = await openPromise(path!, { autoClose: false });
      closers.add(() => archive.close());
      const entries = await Array.fromAsync(archive.eachEntry());
      // yauzl stops at an entry that outgrows its declared size.
      checkUnpacked(
        entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0),
        size,
      );
      return entries
        .filter(({ fileName }) => !/\/$|(?:^|\/)(?:\.|__MACOSX)/.test(fileName))
        .map((entry) =>
          member({ name: `${path}/${entry.fileName}`, inside: entry.fileName, size: entry.uncompressedSize }, () => {
            if (entry.isEncrypted()) throw new InputError('it is protected by a password: unpack it first');
            return archive.openReadStreamPromise(entry);
          }),
        );
    } catch (error) {
      throw error instanceof InputError ? error : new InputError(`the zip is damaged or cut off (${messageOf(error)})`);
    }
  }

  /** A file, or the files of a folder. */
  async function at(path: string) {
    const found = await stat(path).catch((error) => Promise.reject(asInputError(error)));
    return found.isDirectory() ? folder(path) : file(path, found.size);
  }

  return { at, zip, close: () => closers.forEach((close) => close()) };
}

export type Opener = ReturnType<typeof createOpener>;
