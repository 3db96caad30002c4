import readWorkbook from 'read-excel-file/node';
import { InputError, messageOf } from '../../base/errors.ts';
import type { SizedMember } from '../containers/members.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import { isBlank, type Row, type Table } from './table.ts';

const ROWS_AT_ONCE = 500;

/** A sheet's dates have no zone, and a time of day is a date at the start of its calendar. */
function cellText(value: unknown) {
  if (!(value instanceof Date)) return String(value ?? '').replaceAll('_x000D_', '\r');
  if (Number.isNaN(value.getTime())) return '';
  const written = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString().slice(0, 19).replace('T', ' ');
  return value.getUTCFullYear() < 1905 ? written.slice(11) : written.replace(' 00:00:00', '');
}

/** The library holds each sheet as a full grid, so one far-off cell in a small file could exhaust memory. */
async function checkSize(members: SizedMember[]) {
  const bytes = members.reduce((sum, { size }) => sum + size, 0);
  const advice = ': save it as CSV';
  if (bytes > LIMITS.workbookBytes)
    throw new InputError(pastLimit('the unpacked workbook', LIMITS.workbookBytes, 'bytes') + advice);
  let cells = 0;
  for (const member of members) {
    let [rows, columns, tail] = [0, 1, ''];
    for await (const chunk of member.bytes()) {
      const xml = tail + Buffer.from(chunk).toString('latin1');
      for (const [, letters, row] of xml.matchAll(/\br=["']([A-Z]{0,9})(\d{1,12})["']/g)) {
        rows = Math.max(rows, +row!);
        columns = Math.max(
          columns,
          [...letters!].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
        );
      }
      tail = xml.slice(-30);
    }
    cells += rows * columns;
  }
  if (cells > LIMITS.workbookCells)
    throw new InputError(pastLimit('the workbook', LIMITS.workbookCells, 'cells') + advice);
}

/** Each sheet that is not empty. */
export async function workbookTables(path: string, members: SizedMember[]): Promise<Table[]> {
  await checkSize(members);
  // Numbers stay as they are written, so that no id is rounded here.
  const sheets = await readWorkbook(path, { trim: false, parseNumber: (digits) => digits }).catch((error) => {
    throw new InputError(`the workbook is damaged (${messageOf(error).split('\n')[0]})`);
  });
  return sheets
    .filter(({ data }) => data.length > 0)
    .map(({ sheet, data }) => ({
      placeOf: ({ number }) => `sheet "${sheet}", row ${number}`,
      async *rows() {
        for (let from = 0; from < data.length; from += ROWS_AT_ONCE) {
          yield data
            .slice(from, from + ROWS_AT_ONCE)
            .map((values, index): Row => ({ cells: values.map(cellText), number: from + index + 1 }))
            .filter(({ cells }) => !isBlank(cells));
        }
      },
    }));
}
