import { DAY_MS } from '../../../shared/durations.ts';
import type { TableField } from '../../../shared/table-mapping.ts';
import { readWrittenTime } from '../date-spelling.ts';
import { isExponential } from '../values.ts';
import { bareId } from './cell-ids.ts';
import { countIn, flagIn, present } from './cells.ts';

export type Rows = readonly (readonly string[])[];
export type Test = (cell: string) => unknown;

export const isCount = (cell: string) => countIn(cell) !== undefined;
const isFlag = (cell: string) => flagIn(cell) !== undefined;
export const isLongId = (cell: string) => /^\d{15,20}$/.test(bareId(cell)) || isExponential(cell);
const isDate = (cell: string) => readWrittenTime(cell) && !isLongId(cell);
export const isSpeltDate = (cell: string) => readWrittenTime(cell) && !/^(?:[\d.,]{1,9}|\d{14,})$/.test(cell);
export const isProse = (cell: string) =>
  /\p{L}\S* +\S+ +\S/u.test(cell.slice(0, 200)) && !/^[[{<]/.test(cell) && !isSpeltDate(cell);
export const isWords = (cell: string) => !isCount(cell) && !isFlag(cell) && !isLongId(cell) && !cell.startsWith('{');

/** What most of a column's cells must look like, whatever its name. */
export const TESTS: Partial<Record<TableField, Test>> = {
  id: (cell) => !/\s/.test(cell),
  url: (cell) => /^\S*\/\S+$/.test(cell),
  createdAt: isDate,
  authorCreatedAt: isDate,
  time: (cell) => /^\d\d?:\d\d/.test(cell) && !readWrittenTime(cell),
  handle: (cell) => /^@?[\w.@-]+$/.test(cell),
  name: (cell) => isWords(cell) && !cell.startsWith('http'),
  lang: (cell) => /^[a-z]{2,3}(?:[-_ ]\w+)*$|^english$/i.test(cell),
  isRepost: (cell) => (isFlag(cell) && !isCount(cell)) || cell.length > 8 || /^[01]$/.test(cell),
  ...Object.fromEntries(
    ['likes', 'reposts', 'replies', 'followers', 'following', 'lists', 'posts'].map((field) => [field, isCount]),
  ),
};

export const cellsOf = (rows: Rows, index: number) => rows.flatMap((row) => present(row[index]) ?? []);
export const share = (cells: string[], test: Test) => cells.filter(test).length / cells.length;
const firstMs = (cell = '') => readWrittenTime(cell)?.readings[0]?.wallMs ?? NaN;

/** An account is older than its posts. Of the other dates, one that names its zone beats one with only a clock. */
export function postDateAmong(indexes: number[], rows: Rows) {
  const isOlder = (a: number, b: number) =>
    rows.filter((row) => firstMs(row[b]) - firstMs(row[a]) > 2 * DAY_MS).length > rows.length / 2;
  const detail = (index: number) => {
    const written = readWrittenTime(cellsOf(rows, index)[0] ?? '');
    return written ? 1 + Number(written.hasClock) + Number(written.offsetMs !== undefined) : 0;
  };
  const older = indexes.filter((a) => indexes.some((b) => a !== b && isOlder(a, b)));
  const [createdAt] = indexes.filter((index) => !older.includes(index)).sort((a, b) => detail(b) - detail(a));
  return { createdAt, authorCreatedAt: older[0] };
}
