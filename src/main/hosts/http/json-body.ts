import { TokenParser, Tokenizer } from '@streamparser/json';
import { InputError, TooLargeError, messageOf } from '../../base/errors.ts';
import { inParts } from '../../base/long-lists.ts';
import { LIMITS, pastLimit } from '../../posts/limits.ts';
import { parseExactJson } from '../../posts/records.ts';

/** `JSON.parse` cannot give way, so it gets only the bodies that take it a few milliseconds. */
const AT_ONCE_BYTES = 64 * 1024;
const PART_BYTES = 8 * 1024;

/** A request's body, read without holding up the core. A bare id that is too long for a double becomes its digits. */
export async function readJsonBody(bytes: Uint8Array): Promise<unknown> {
  try {
    if (bytes.length > AT_ONCE_BYTES) return await parseInParts(bytes);
    const text = new TextDecoder().decode(bytes);
    // The exact parse is slower, and only a bare id needs it.
    return /:\s*\d{16}/.test(text) ? parseExactJson(text) : JSON.parse(text.trim() || '{}');
  } catch (error) {
    throw error instanceof TooLargeError ? error : new InputError(`body: it is not JSON (${messageOf(error)}).`);
  }
}

class ExactTokenizer extends Tokenizer {
  protected override parseNumber(written: string) {
    const value = Number(written);
    return (Math.abs(value) > Number.MAX_SAFE_INTEGER ? written : value) as number;
  }
}

async function parseInParts(bytes: Uint8Array) {
  const [tokenizer, parser] = [new ExactTokenizer(), new TokenParser()];
  let body: unknown;
  let values = 0;
  tokenizer.onToken = (token) => parser.write(token);
  parser.onValue = ({ value, key, stack }) => {
    // The schema would go through all of a list, in one step, before it counted it.
    if (typeof key === 'number' && key >= LIMITS.postValues) throw tooLarge('a list', LIMITS.postValues, 'items');
    if (++values > LIMITS.requestValues) throw tooLarge('the request', LIMITS.requestValues, 'values');
    if (stack.length === 0) body = value;
  };
  await inParts(bytes.length, (from, to) => tokenizer.write(bytes.subarray(from, to)), PART_BYTES);
  tokenizer.end();
  if (!parser.isEnded) parser.end();
  return body;
}

const tooLarge = (...limit: Parameters<typeof pastLimit>) => new TooLargeError(`body: ${pastLimit(...limit)}.`);
