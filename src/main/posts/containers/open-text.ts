import { isAscii, isUtf8 } from 'node:buffer';
import { TextDecoder, getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../../base/errors.ts';
import type { ReadContext, Text } from '../read-context.ts';
import { gunzipped, peek } from './file-bytes.ts';

/** A file on disk or in a zip. */
export interface Member {
  /** For messages. */
  name: string;
  /** Set for a file on disk. */
  path?: string;
  bytes(): AsyncIterable<Uint8Array>;
}

export interface OpenText {
  /** Enough of the start to tell the format by. */
  head: string;
  text: Text;
  /** Set once the end is reached, if the file was cut off there. */
  isCutOff: boolean;
}

const HEAD_CHARS = 60_000;
const SAMPLE_BYTES = 4096;
const SIGNATURES = [
  ['504b', 'a zip inside another packed file: unpack that first'],
  ['d0cf11e0', 'an old or password-protected Excel file: save it as .xlsx or CSV'],
  ['50415231', 'a Parquet file: export it as CSV or JSON Lines'],
  ['28b52ffd|fd377a58|425a683.3141|377abcaf|52617221', 'packed in a format other than gzip or zip: unpack it first'],
  ['25504446', 'a PDF, not a file of posts'],
] as const;

const startsWith = (head: Uint8Array[], hex: string) =>
  new RegExp(`^(?:${hex})`).test(Buffer.concat(head, 8).toString('hex'));

/** What is not UTF-8 is taken as Excel's default, since a few accents cannot tell the code pages apart. */
async function encodingOf(chunk: Uint8Array, { warn }: ReadContext) {
  if (isUtf8(chunk)) return 'utf-8';
  const { analyse } = await import('chardet');
  const sample = chunk.subarray(chunk.findIndex((byte) => byte > 127)).subarray(0, SAMPLE_BYTES);
  if (analyse(sample).some(({ name }) => name === 'UTF-8')) return 'utf-8';
  warn('it is not UTF-8, so it was read as Windows-1252: if letters look wrong, save it again as "CSV UTF-8"');
  return 'windows-1252';
}

async function* decoded(
  packed: AsyncIterable<Uint8Array>,
  isGzip: boolean,
  onCutOff: () => void,
  reading: ReadContext,
) {
  const { head, whole } = await peek(isGzip ? gunzipped(packed, onCutOff) : packed, 8);
  const refusal = SIGNATURES.find(([hex]) => startsWith(head, hex));
  if (refusal) throw new InputError(`this is ${refusal[1]}`);
  const marked = getBOMEncoding(Buffer.concat(head, 3));
  let decoder = marked && new TextDecoder(marked);
  for await (const chunk of whole) {
    // A file's first accent may come long after its start.
    if (!decoder && !isAscii(chunk)) decoder = new TextDecoder(await encodingOf(chunk, reading));
    yield decoder ? decoder.decode(chunk, { stream: true }) : Buffer.from(chunk).toString();
  }
  if (decoder) yield decoder.decode();
}

/** A member's text, unpacked if it is gzipped; `'zip'` if it is a zip on disk. Reading it once needs one pass, so a pipe will do. */
export async function openText(member: Member, reading: ReadContext): Promise<OpenText | 'zip'> {
  const packed = await peek(member.bytes(), 8);
  if (member.path && startsWith(packed.head, '504b0304|504b0506')) return 'zip';
  const isGzip = startsWith(packed.head, '1f8b');
  let isCutOff = false;
  const onCutOff = () => {
    isCutOff = true;
    reading.warn('the gzip data is cut off or damaged, and what came before that was kept');
  };
  const { head, whole } = await peek(decoded(packed.whole, isGzip, onCutOff, reading), HEAD_CHARS);
  const start = head.join('').slice(0, 4 * HEAD_CHARS);
  if (!start.trim() && start.length < HEAD_CHARS) throw new InputError('the file is empty');
  if (start.slice(0, 1000).split('\0').length > 3)
    throw new InputError('this is not UTF-8 text, so not a file of posts that can be read');
  let unread: AsyncIterable<string> | undefined = whole;
  return {
    head: start,
    text() {
      const chunks = unread ?? decoded(member.bytes(), isGzip, onCutOff, reading);
      unread = undefined;
      return chunks;
    },
    get isCutOff() {
      return isCutOff;
    },
  };
}
