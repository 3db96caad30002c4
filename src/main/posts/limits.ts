import { InputError } from '../base/errors.ts';

/** Stated in docs/files.md. */
export const LIMITS = {
  /** One JSON record. A page of posts may be longer, as it is then read a post at a time. */
  recordChars: 16_000_000,
  rowChars: 1_000_000,
  /** X's longest posts have 25,000 characters. */
  textChars: 100_000,
  idChars: 500,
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

export const pastLimit = (subject: string, limit: number, unit: string) =>
  `${subject} is past the limit of ${limit.toLocaleString('en')} ${unit}`;

export function checkNesting(depth: number) {
  if (depth > LIMITS.nesting) throw new InputError(pastLimit('the nesting', LIMITS.nesting, 'levels'));
}

export function checkUnpacked(unpackedBytes: number, packedBytes: number) {
  if (unpackedBytes > Math.max(LIMITS.unpackFreeBytes, packedBytes * LIMITS.unpackRatio)) {
    throw new InputError(pastLimit('the unpacked size', LIMITS.unpackRatio, 'times the packed size'));
  }
}
