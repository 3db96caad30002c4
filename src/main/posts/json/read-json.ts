import type { Post } from '../../../shared/post.ts';
import { InputError } from '../../base/errors.ts';
import { xV2Includes } from '../formats/x-v2.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import type { ReadContext, Text } from '../read-context.ts';
import { LIST_KEYS, NotJsonError, parseExactJson, postsFromJson, type RecordOptions } from '../records.ts';
import { attempt } from '../values.ts';
import { splitJson, type Piece } from './split-json.ts';

/** Comments, a code fence, or the start of a script, as in X's archives: `window.YTD.tweets.part0 = [`. */
const PREAMBLE = /^\s{0,100}(?:(?:var )?[\w.]{1,100}\s{0,9}=\s*|(?:(?:```|\/\/|#).*\r?\n\s{0,100}){1,20})(?=[[{])/;
const TWO_LINES = /^\{ ?"[^"\n].*\}\s*\n\{ ?"/m;
/** A long broadcast's chat is one record, with its messages under `comments`. */
const PAGE_KEYS = [...LIST_KEYS, 'comments'];
const PAGE_START = new RegExp(`^\\{\\s*"(?:${LIST_KEYS.join('|')})"\\s*:\\s*\\[\\s*\\{`);
const TOO_LONG = pastLimit('the record', LIMITS.recordChars, 'characters');

export const isJson = (head: string) =>
  /^\s*(?:\{|\[\s*(?:[[{\]"\d]|$))/.test(head) || PREAMBLE.test(head) || TWO_LINES.test(head);

async function* between(chunks: AsyncIterable<string>, from: number, to = Infinity) {
  let offset = 0;
  for await (const chunk of chunks) {
    if (offset + chunk.length > from) yield chunk.slice(Math.max(from - offset, 0), to - offset);
    offset += chunk.length;
    if (offset >= to) return;
  }
}

async function* once(text: string) {
  yield text;
}

/** Reports a damaged post itself, but returns the error for text that is not JSON, which may yet be taken apart. */
function postsIn({ json, line }: Pick<Piece, 'json' | 'line'>, reading: ReadContext, options?: RecordOptions) {
  const onFault = (error: InputError) => reading.skip(`line ${line}`, error.message);
  if (!json) onFault(new InputError(json === undefined ? TOO_LONG : 'expected a post, which is a JSON object'));
  const { mapping, fromZone, onDelete, onBan, warn } = reading;
  const all = { ...options, dateOrder: mapping?.dateOrder, fromZone, onWarning: warn, onFault, onDelete, onBan };
  try {
    return json ? postsFromJson(json, all) : [];
  } catch (error) {
    if (error instanceof NotJsonError) return error;
    if (!(error instanceof InputError)) throw error;
    onFault(error);
    return [];
  }
}

function postsOrSkip(piece: Piece, reading: ReadContext, options?: RecordOptions) {
  const posts = postsIn(piece, reading, options);
  if (Array.isArray(posts)) return posts;
  reading.skip(`line ${piece.line}`, posts.message);
  return [];
}

/** A page too long or too damaged to parse whole. X lists the authors after the posts, so it is read twice. */
async function* pagePosts(text: Text, line: number, reading: ReadContext) {
  const lists = new Map<string | undefined, unknown[]>(['users', 'media', 'tweets', 'posts'].map((key) => [key, []]));
  let postsKey: string | undefined;
  for await (const pieces of splitJson(text(), true)) {
    for (const { key, json } of pieces) {
      if (key === 'data' || (!postsKey && PAGE_KEYS.includes(key!))) postsKey = key;
      if (json && key !== postsKey)
        attempt(
          () => lists.get(key)?.push(parseExactJson(json)),
          () => {},
        );
    }
    yield [];
  }
  if (!postsKey) return reading.skip(`line ${line}`, TOO_LONG);
  const options = lists.get('users')!.length > 0 ? { includes: xV2Includes(Object.fromEntries(lists)) } : {};
  for await (const pieces of splitJson(text(), true, line)) {
    yield pieces.flatMap((piece) => (piece.key === postsKey ? postsOrSkip(piece, reading, options) : []));
  }
}

async function* documentPosts(text: Text, reading: ReadContext, line = 1): AsyncGenerator<Post[]> {
  for await (const pieces of splitJson(text(), false, line)) {
    let posts: Post[] = [];
    for (const piece of pieces) {
      const { json, from, to } = piece;
      const found = json === undefined ? undefined : postsIn(piece, reading);
      if (Array.isArray(found)) {
        for (const post of found) posts.push(post);
      } else if (found && !PAGE_START.test(json!)) {
        reading.skip(`line ${piece.line}`, found.message);
      } else {
        yield posts;
        posts = [];
        if (found) reading.warn(`the page at line ${piece.line} is damaged or cut off, so some of it may be missing`);
        yield* pagePosts(json ? () => once(json) : () => between(text(), from, to), piece.line, reading);
      }
    }
    yield posts;
  }
}

async function* linePosts(text: Text, newline: string, reading: ReadContext): AsyncGenerator<Post[]> {
  let pending = '';
  let line = 0;
  let offset = 0;
  const terminated = async function* () {
    yield* text();
    yield newline;
  };
  for await (const chunk of terminated()) {
    const lines = chunk.split(newline);
    lines[0] = pending + lines[0];
    pending = lines.pop()!;
    let posts: Post[] = [];
    for (const json of lines) {
      line++;
      offset += json.length + 1;
      const found = json.trim() ? postsIn({ json, line }, reading) : [];
      if (Array.isArray(found)) {
        for (const post of found) posts.push(post);
      } else if (json.includes('}{') || (json.trimEnd().endsWith('},') && json[0] === '{')) {
        // Files joined with no line end between them, or lines copied out of a list.
        yield posts;
        posts = [];
        yield* documentPosts(() => once(json), reading, line);
      } else reading.skip(`line ${line}`, found.message);
    }
    yield posts;
    // An overlong line may be a page, which the slower reader can take apart.
    if (pending.length > LIMITS.recordChars)
      return yield* documentPosts(() => between(text(), offset), reading, line + 1);
  }
}

/** JSON Lines, or one or more JSON documents of any size. `head` is the start of the text. */
export function jsonPosts(head: string, text: Text, reading: ReadContext): AsyncGenerator<Post[]> {
  const preamble = PREAMBLE.exec(head)?.[0];
  if (preamble) {
    const kind = /YTD\.(\w+)/.exec(preamble)?.[1] ?? 'tweets';
    if (!/^(?:community_)?tweets?$/.test(kind))
      throw new InputError(`this is the "${kind}" part of an X archive: its posts are in tweets.js`);
    return documentPosts(() => between(text(), preamble.length), reading, preamble.split('\n').length);
  }
  const newline = head.includes('\r') && !head.includes('\n') ? '\r' : '\n';
  const start = head.replaceAll(newline, '\n').trimStart();
  const firstLine = start.split('\n', 1)[0]!.trimEnd();
  const isLines = (firstLine[0] === '{' && firstLine.endsWith('}')) || (start[0] !== '[' && TWO_LINES.test(start));
  return isLines && start.trimEnd() !== firstLine ? linePosts(text, newline, reading) : documentPosts(text, reading);
}
