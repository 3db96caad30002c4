import { InputError } from '../../../base/errors.ts';
import { type DateOrder, readWrittenTime } from '../../../posts/date-spelling.ts';
import type { ReadContext } from '../../../posts/read-context.ts';
import { present } from '../../../posts/tables/cells.ts';
import { HEADER_ROWS, type Row, type Table, isBlank } from '../../../posts/tables/table.ts';
import { attempt, excerpt } from '../../../posts/values.ts';
import { type Field, type LogRow, TIME_FIELDS, fieldNamed, rowReader } from './log-row.ts';

type Columns = (Field | undefined)[];

function columnsOf({ cells }: Row): Columns | undefined {
  const columns = cells.map(fieldNamed);
  const has = (...fields: readonly Field[]) => fields.some((field) => columns.includes(field));
  return has('viewer') && has('topic', 'post') && has(...TIME_FIELDS) ? columns : undefined;
}

function rowOf({ cells, fault }: Row, columns: Columns): LogRow {
  if (fault) throw new InputError(fault);
  if (!isBlank(cells.slice(columns.length)))
    throw new InputError(`the row has ${cells.length} cells and the header ${columns.length}`);
  const row: LogRow = {};
  for (const [index, field] of columns.entries()) if (field) row[field] ??= present(cells[index]);
  return row;
}

/** The dates in these rows that could be day-first or month-first. */
function openDates(rows: Row[], columns: Columns) {
  const places = TIME_FIELDS.map((field) => columns.indexOf(field));
  const texts = new Set(rows.flatMap(({ cells }) => places.flatMap((place) => cells[place] || [])));
  const dates = Array.from(texts, (text) => ({ text, readings: readWrittenTime(text)?.readings ?? [] }));
  return dates.filter(({ readings }) => readings[0]?.order);
}

/** The one order that every date in the table allows. */
async function dateOrderOf(table: Table, columns: Columns): Promise<DateOrder> {
  let possible: DateOrder[] = ['day-first', 'month-first', 'year-first'];
  let example = '';
  for await (const rows of table.rows()) {
    for (const { text, readings } of openDates(rows, columns)) {
      possible = possible.filter((order) => readings.some((reading) => reading.order === order));
      example ||= text;
    }
  }
  if (possible.length === 1) return possible[0]!;
  throw new InputError(
    `dates such as ${excerpt(example)} may have the day or the month first: write them as 2024-12-31`,
  );
}

/** The events of each sheet that has a log's header, below any titles. */
export async function* tableEvents(tables: Table[], reading: ReadContext) {
  let isFound = false;
  for (const table of tables) {
    let columns: Columns | undefined;
    let read: ReturnType<typeof rowReader> | undefined;
    let above = 0;
    for await (const batch of table.rows()) {
      const header = columns ? -1 : batch.slice(0, HEADER_ROWS).findIndex(columnsOf);
      if (header >= 0) columns = columnsOf(batch[header]!);
      if (!columns && (above += batch.length) >= HEADER_ROWS) break;
      const rows = batch.slice(header + 1);
      if (!columns || rows.length === 0) continue;
      read ??= rowReader({
        onWarning: reading.warn,
        dateOrder: openDates(rows, columns).length > 0 ? await dateOrderOf(table, columns) : undefined,
      });
      yield rows.flatMap((row) => {
        // Joined files repeat their header.
        const onFault = ({ message }: InputError) => columnsOf(row) || reading.skip(table.placeOf(row), message);
        return attempt(() => read!(rowOf(row, columns!)), onFault) ?? [];
      });
    }
    isFound ||= columns !== undefined;
  }
  if (!isFound)
    throw new InputError('line 1: a log needs a header with user_id, topic or post_id, and shown_at or engaged_at');
}
