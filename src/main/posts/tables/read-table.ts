import type { Post } from '../../../shared/post.ts';
import { InputError } from '../../base/errors.ts';
import { peek } from '../containers/file-bytes.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import type { ReadContext } from '../read-context.ts';
import { attempt, excerpt } from '../values.ts';
import { exportedRowReader } from './exported-table.ts';
import { planColumns, planTimes } from './plan-table.ts';
import { rowPost, type RowPlan } from './row-post.ts';
import { findHeader, isBlank, type Row, type Table } from './table.ts';

const SAMPLE_ROWS = 200;

/** twarc-csv writes each line break as a backslash and a letter. */
const withLineBreaks = (cell: string) => cell.replace(/(?:\\r)?\\n/g, '\n');

/** Names that can be told apart in a mapping. */
function distinctNames(cells: string[]) {
  const seen = new Map<string, number>();
  return cells.map((cell, index) => {
    const name = cell.trim() || `Column ${index + 1}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return seen.get(name)! > 1 ? `${name} (${seen.get(name)})` : name;
  });
}

/** Reads as far as the header and a sample of the rows below it. */
export async function openTable(table: Table) {
  const { head, whole } = await peek(table.rows(), SAMPLE_ROWS);
  const top = head.flat().slice(0, SAMPLE_ROWS);
  if (top.length === 0) throw new InputError('the table is empty');
  const { index } = findHeader(top.map(({ cells }) => cells));
  const header = top[index] ?? {
    cells: top.reduce((a, b) => (b.cells.length > a.cells.length ? b : a)).cells.map(() => ''),
    number: 0,
  };
  const sample = top.slice(index + 1);
  if (header.cells.length > LIMITS.columns) throw new InputError(pastLimit('the table', LIMITS.columns, 'columns'));
  // R writes its row names under no heading at all.
  const hasRowNames =
    sample.length > 1 &&
    sample.every(({ cells }) => cells.length === header.cells.length + 1 && /^\d+$/.test(cells[0]!) && cells.at(-1));
  return {
    table,
    header,
    names: distinctNames(hasRowNames ? ['', ...header.cells] : header.cells),
    sample,
    rows: whole,
  };
}

export type OpenTable = Awaited<ReturnType<typeof openTable>>;

/** Finishes the plan, and gives what turns rows into posts. Throws if the table as a whole cannot be read. */
export async function rowsReader({ table, header, names, sample }: OpenTable, plan: RowPlan, reading: ReadContext) {
  const place = table.placeOf({ ...header, number: header.number || 1 });
  if (plan.columns.text === undefined) {
    const some = names.slice(0, 6).map(excerpt).join(', ') + (names.length > 6 ? ', …' : '');
    throw new InputError(
      `${place}: neither JSON nor a table with a column of text (found ${some}): name that column "text"`,
    );
  }
  if (sample.length === 0) throw new InputError(`${place}: there are no rows below the header`);
  await planTimes(plan, table, sample, reading.mapping);
  const read = exportedRowReader(names) ?? ((cells: string[]) => rowPost(cells, plan));
  // Some programs leave out a row's empty cells at the end, but then they do so throughout.
  const isRagged = sample.filter(({ cells }) => cells.length < names.length).length > Math.max(1, sample.length / 10);
  const isTwarc = names.some((name) => /^__twarc\.|^referenced_tweets\.\w+\.id$/.test(name));

  function postOf({ cells, fault }: Row) {
    if (fault) throw new InputError(fault);
    if (cells.length < names.length ? !isRagged : !isBlank(cells.slice(names.length))) {
      throw new InputError(
        `the row has ${cells.length} ${cells.length === 1 ? 'cell' : 'cells'} and the header ${names.length}`,
      );
    }
    return read(isTwarc ? cells.map(withLineBreaks) : cells);
  }
  // Joined files repeat their header.
  const isHeader = ({ cells, number }: Row) =>
    number <= header.number ||
    (names.length > 1 && header.cells.every((cell, index) => cell === cells[index]?.replace(/^\uFEFF/, '')));

  return (rows: Row[]): Post[] =>
    rows.flatMap((row) =>
      isHeader(row)
        ? []
        : (attempt(
            () => postOf(row),
            (error) => reading.skip(table.placeOf(row), error.message),
          ) ?? []),
    );
}

export async function* tablePosts(table: Table, reading: ReadContext): AsyncGenerator<Post[]> {
  const opened = await openTable(table);
  const read = await rowsReader(opened, planColumns(opened.names, opened.sample, reading), reading);
  for await (const rows of opened.rows) yield read(rows);
}
