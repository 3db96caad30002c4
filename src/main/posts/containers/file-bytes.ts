import { createGunzip } from 'node:zlib';
import { InputError } from '../../base/errors.ts';
import { checkUnpacked } from '../limits.ts';

/** The first `size` items' worth of a stream, and the whole stream still unread. */
export async function peek<T extends { length: number }>(chunks: AsyncIterable<T>, size: number) {
  const iterator = chunks[Symbol.asyncIterator]();
  const head: T[] = [];
  for (let length = 0; length < size;) {
    const { done, value } = await iterator.next();
    if (done) break;
    head.push(value);
    length += value.length;
  }
  async function* whole() {
    yield* head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head, whole: whole() };
}

/** Unpacks what it can. A piped gunzip stream would drop its last output along with the error. */
export async function* gunzipped(chunks: AsyncIterable<Uint8Array>, onDamage: () => void) {
  const gunzip = createGunzip({ chunkSize: 2 ** 16 });
  const output: Buffer[] = [];
  let [packedBytes, unpackedBytes, isDamaged] = [0, 0, false];
  let wake = () => {};
  gunzip.on('data', (piece: Buffer) => output.push(piece));
  gunzip.on('error', () => (isDamaged = true));
  gunzip.on('close', () => wake());
  const until = (start: (done: () => void) => void) =>
    new Promise<void>((resolve) => (gunzip.destroyed ? resolve() : start((wake = () => resolve()))));
  function* drain() {
    for (const piece of output.splice(0)) {
      checkUnpacked((unpackedBytes += piece.length), packedBytes);
      yield piece;
    }
  }

  try {
    for await (const chunk of chunks) {
      packedBytes += chunk.length;
      // The next chunk unpacks on another thread while the last one is parsed.
      const written = until((done) => gunzip.write(chunk, done));
      yield* drain();
      await written;
      if (gunzip.destroyed) break;
    }
    await until(() => gunzip.end());
    if (isDamaged && unpackedBytes + output.length === 0) throw new InputError('the gzip data is damaged');
    yield* drain();
    if (isDamaged) onDamage();
  } finally {
    gunzip.destroy();
  }
}
