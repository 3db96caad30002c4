import type { Post } from '../../shared/post.ts';
import { InputError } from '../base/errors.ts';
import { blueskyPost, isBlueskyPost, isJetstreamEvent, jetstreamPost } from './formats/bluesky.ts';
import { chatContentsOf, chatFormatOf } from './formats/chats.ts';
import { deletedBy } from './formats/deletes.ts';
import { isMastodonPost, mastodonPost, outboxPost } from './formats/mastodon.ts';
import { isTouchlinePost, touchlinePost } from './formats/touchline.ts';
import { isScrapedXPost, scrapedXPost } from './formats/x-scraped.ts';
import { xV1Post } from './formats/x-v1.ts';
import { isXV2Post, xV2Includes, xV2Post, type Includes } from './formats/x-v2.ts';
import { isXWebPost, xWebPost, xWebResults } from './formats/x-web.ts';
import { checkNesting, checkPostSize } from './limits.ts';
import { type Removals, postOfEvent } from './removals.ts';
import { namedFieldsPost } from './tables/named-fields.ts';
import type { TimeRules } from './times.ts';
import { attempt, dig, excerpt, fields, isFields, list, RoundedIdError, string, type Fields } from './values.ts';

export interface RecordOptions extends TimeRules, Removals {
  /** Takes each damaged post, so that the rest of its page is kept. Without it, the first fault is thrown. */
  onFault?(error: InputError): void;
  /** For posts that are read apart from their page. */
  includes?: Includes;
}

/** Where pages keep their posts. */
export const LIST_KEYS = ['data', 'statuses', 'results', 'tweets', 'posts', 'feed', 'records', 'items', 'orderedItems'];
/** Where tools wrap one post or page. */
const WRAPPER_KEYS = ['tweet', 'post', 'thread', 'status', 'data', 'result', '_source'];
/** What streams and pages send in place of a post. */
const NOTICE_KEYS = ['delete', 'limit', 'scrub_geo', 'status_withheld', 'user_withheld', 'info', 'noResults', 'meta'];

const isXV1Post = (record: Fields) =>
  ('text' in record || 'full_text' in record) &&
  (isFields(record.user)
    ? 'screen_name' in record.user || 'id_str' in record.user
    : 'id_str' in record && !record.screen_name && !record.from_user);

function readerOf(record: Fields, options: RecordOptions): (() => Post | undefined) | undefined {
  const chat = chatFormatOf(record);
  if (chat) return () => postOfEvent(chat.eventOf(record, options), options);
  if (isXV2Post(record)) return () => xV2Post(record, options.includes);
  if (isXV1Post(record)) return () => xV1Post(record);
  if (isJetstreamEvent(record)) return () => jetstreamPost(record);
  if (isBlueskyPost(record)) return () => blueskyPost(record);
  if (isMastodonPost(record)) return () => mastodonPost(record);
  if (isScrapedXPost(record)) return () => scrapedXPost(record, options);
  if (isXWebPost(record)) return () => xWebPost(record);
  if (record.actor && (record.type === 'Create' || record.type === 'Announce')) return () => outboxPost(record);
  if (isTouchlinePost(record)) return () => touchlinePost(record, options);
  return typeof record.text === 'string' ? () => namedFieldsPost(record, options) : undefined;
}

/** What a page, an envelope or a notice holds; undefined if the record is none of those. */
function contentsOf(record: Fields): unknown[] | undefined {
  const listed = LIST_KEYS.map((key) => record[key]).find(Array.isArray);
  if (listed) return listed;
  const wrapped = WRAPPER_KEYS.map((key) => record[key]).find(isFields);
  if (wrapped) {
    const results = wrapped === record.data && !wrapped.text ? xWebResults(wrapped) : [];
    // A Bluesky thread lists its replies beside the post.
    return results.length > 0 ? results : [wrapped, ...(record.post ? list(record.replies) : [])];
  }
  if (typeof record.event === 'string' && typeof record.payload === 'string') {
    return record.event.endsWith('update') ? [parseExactJson(record.payload)] : [];
  }
  if (Array.isArray(record.errors) && !record.meta) {
    const { title, message } = fields(record.errors[0]);
    throw new InputError(`an error from the service, not a post: ${excerpt(title ?? message)}`);
  }
  const isNotice = Object.keys(record).length <= 3 && NOTICE_KEYS.some((key) => record[key]);
  return isNotice && !('text' in record) && !record.content ? [] : undefined;
}

/** Yields the posts, and nothing before each record, so that the caller can give way even where there are none. */
function* collect(value: unknown, options: RecordOptions, depth: number): Generator<Post | undefined> {
  checkNesting(depth);
  yield undefined;
  if (Array.isArray(value)) return yield* collectEach(value, options, depth + 1);
  if (!isFields(value)) throw new InputError(`expected a post, not ${excerpt(value)}`);
  const isOnXPage = options.includes && string(value.text) !== undefined && 'id' in value && !value.user;

  const deleted = options.onDelete && !('text' in value) && !chatFormatOf(value) && deletedBy(value);
  if (deleted) return options.onDelete!(deleted);

  const read = isOnXPage ? () => xV2Post(value, options.includes) : readerOf(value, options);
  const contents = read ? undefined : (chatContentsOf(value, options) ?? contentsOf(value));
  if (!contents) {
    checkPostSize(value);
    return yield read ? read() : namedFieldsPost(value, options);
  }
  const isXPage = value.data && (value.includes || value.matching_rules || dig(value, 'meta', 'result_count'));
  yield* collectEach(contents, isXPage ? { ...options, includes: xV2Includes(value.includes) } : options, depth + 1);
}

function* collectEach(items: unknown[], options: RecordOptions, depth: number) {
  for (const item of items) {
    const steps = collect(item, options, depth);
    yield* options.onFault ? (attempt(() => [...steps], options.onFault) ?? []) : steps;
  }
}

/** `postsFromRecord` a step at a time, since one record may be a page of any length. */
export const readingSteps = (value: unknown) => collect(value, {}, 0);

/**
 * The posts in one parsed record of any known format: a post, a page of posts or a line of a stream.
 * A stream's other events give none. Throws an InputError that names the field if it is no such record.
 */
export const postsFromRecord = (value: unknown, options: RecordOptions = {}) =>
  [...collect(value, options, 0)].filter((post) => post !== undefined);

const ESCAPE_QUOTE_OR_LONG_NUMBER = /\\["\\]|"|-?\d[\d.]{15,}(?:e[+-]?\d+)?|-?\d[\d.]*e\+?\d+/gi;

function withLongNumbersQuoted(json: string) {
  let isInString = false;
  return json.replace(ESCAPE_QUOTE_OR_LONG_NUMBER, (token) => {
    if (token === '"') isInString = !isInString;
    return !isInString && Math.abs(Number(token)) > Number.MAX_SAFE_INTEGER ? `"${token}"` : token;
  });
}

/** Python writes a missing number this way, though JSON has no such word. */
const PYTHON_NAN = /(?<=[^\\]": ?)(?:NaN|-?Infinity)\b/g;

export class NotJsonError extends InputError {}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    const repaired = json.replace(PYTHON_NAN, 'null');
    if (repaired !== json) return parse(repaired);
    throw new NotJsonError(
      /^\s*\{\s*'/.test(json) ? 'not valid JSON: it has single quotes, as Python prints' : 'not valid JSON',
    );
  }
}

/** Like JSON.parse, but a number too long for a double becomes a string of its digits. A reviver is far slower. */
export const parseExactJson = (json: string) => parse(withLongNumbersQuoted(json));

/** The posts in one record's JSON text, with every digit of ids that are bare numbers. */
export function postsFromJson(json: string, options: RecordOptions = {}): Post[] {
  const faults: InputError[] = [];
  const { onFault } = options;
  try {
    // The exact parse is several times slower, so it is kept for the records that need it.
    const posts = postsFromRecord(
      parse(json),
      onFault ? { ...options, onFault: (fault) => faults.push(fault) } : options,
    );
    for (const fault of faults) onFault!(fault);
    return posts;
  } catch (error) {
    if (error instanceof RoundedIdError) return postsFromRecord(parseExactJson(json), options);
    throw error;
  }
}
