import type { Post } from '../../shared/post.ts';
import { InputError } from '../base/errors.ts';

/** Stated in docs/files.md. */
export const LIMITS = {
  /** One JSON record. A page of posts may be longer, as it is then read a post at a time. */
  recordChars: 16_000_000,
  rowChars: 1_000_000,
  /** One post as its source wrote it, with the fields that are never read. */
  postChars: 1_000_000,
  postValues: 20_000,
  requestValues: 1_000_000,
  /** A post's text, quote and descriptions together, since the checks read them all in one step. */
  wordsChars: 100_000,
  /** Also for names, handles, and every other field that `FIELD_CHARS` does not list. */
  idChars: 500,
  /** A post's pictures, or its earlier ids. */
  listItems: 30,
  nesting: 100,
  columns: 5000,
  /** A file whose first records are all damaged is not a file of posts. */
  faultsBeforeFirstPost: 10_000,
  /** Exports shrink some tens of times at most; one that shrinks far more is a decompression bomb. */
  unpackRatio: 500,
  /** Up to this size, a file may unpack at any ratio. */
  unpackFreeBytes: 256_000_000,
  /** A workbook is held in memory whole. */
  workbookBytes: 200_000_000,
  workbookCells: 20_000_000,
} as const;

/** The longest of each field, by its name, and well above what any network allows. X's longest posts have 25,000. */
const FIELD_CHARS: Record<string, number> = { text: 100_000, bio: 10_000, alt: 10_000, url: 4000, avatarUrl: 4000 };

export const pastLimit = (subject: string, limit: number, unit: string) =>
  `${subject} is past the limit of ${limit.toLocaleString('en')} ${unit}`;

/** Holds every field of a post to its limit. `Post` itself has none, so that whatever was stored before still opens. */
export function checkFields(fields: object, prefix = '') {
  for (const [key, value] of Object.entries(fields)) {
    const limit = Array.isArray(value) ? LIMITS.listItems : (FIELD_CHARS[key] ?? LIMITS.idChars);
    if ((Array.isArray(value) || typeof value === 'string') && value.length > limit)
      throw new InputError(pastLimit(`"${prefix}${key}"`, limit, Array.isArray(value) ? 'items' : 'characters'));
    if (typeof value === 'object' && value) checkFields(value, `${prefix}${key}.`);
  }
}

export function checkWords({ text, quoted, media = [] }: Omit<Post, 'id'>) {
  const chars = media.reduce((sum, { alt = '' }) => sum + alt.length, text.length + (quoted?.text?.length ?? 0));
  if (chars > LIMITS.wordsChars)
    throw new InputError(pastLimit('the text with its quote and descriptions', LIMITS.wordsChars, 'characters'));
}

/** Refuses an outsize record before any reader has worked on it. */
export function checkPostSize(record: object) {
  const values: unknown[] = [record];
  let chars = 0;
  for (const value of values) {
    if (typeof value === 'string' && (chars += value.length) > LIMITS.postChars)
      throw new InputError(pastLimit('the post', LIMITS.postChars, 'characters'));
    if (typeof value !== 'object' || !value) continue;
    const inner = Array.isArray(value) ? value : Object.values(value);
    if (values.length + inner.length > LIMITS.postValues)
      throw new InputError(pastLimit('the post', LIMITS.postValues, 'values'));
    values.push(...inner);
  }
}

export function checkNesting(depth: number) {
  if (depth > LIMITS.nesting) throw new InputError(pastLimit('the nesting', LIMITS.nesting, 'levels'));
}

export function checkUnpacked(unpackedBytes: number, packedBytes: number) {
  if (unpackedBytes > Math.max(LIMITS.unpackFreeBytes, packedBytes * LIMITS.unpackRatio)) {
    throw new InputError(pastLimit('the unpacked size', LIMITS.unpackRatio, 'times the packed size'));
  }
}
