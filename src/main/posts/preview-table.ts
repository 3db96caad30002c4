import type { TableMapping, TablePreview } from '../../shared/table-mapping.ts';
import { InputError } from '../base/errors.ts';
import { createOpener } from './containers/members.ts';
import { FileError } from './file-report.ts';
import type { ReadContext } from './read-context.ts';
import { openFile } from './read-posts.ts';
import { planColumns } from './tables/plan-table.ts';
import { openTable, rowsReader, type OpenTable } from './tables/read-table.ts';
import type { RowPlan } from './tables/row-post.ts';

const PREVIEW_ROWS = 10;

async function previewOf(table: OpenTable, mapping: TableMapping): Promise<TablePreview> {
  const { names, sample } = table;
  const shown = sample.slice(0, PREVIEW_ROWS);
  const warnings = new Set<string>();
  const reading: ReadContext = {
    mapping,
    skip: (place, cause) => warnings.add(`${place} will be skipped: ${cause}`),
    warn: (message) => warnings.add(message),
  };
  let plan: RowPlan | undefined;
  let outcome: Pick<TablePreview, 'posts' | 'problem'>;
  try {
    plan = planColumns(names, sample, reading);
    outcome = { posts: (await rowsReader(table, plan, reading))(shown) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    outcome = { posts: [], problem: error.message };
  }
  const used = Object.entries(plan?.columns ?? {}).map(([field, index]) => [field, names[index]]);
  const dateOrder = plan?.dateOrder === 'year-first' ? undefined : plan?.dateOrder;
  return {
    columns: names,
    mapping: {
      ...(dateOrder && { dateOrder }),
      ...mapping,
      columns: { ...Object.fromEntries(used), ...mapping.columns },
    },
    rows: shown.map(({ cells }) => names.map((_, index) => cells[index] ?? '')),
    warnings: [...warnings],
    ...outcome,
  };
}

/** How a CSV, TSV or XLSX file would be read, for the user to correct; undefined for any other file. */
export async function previewTable(path: string, mapping: TableMapping = {}): Promise<TablePreview | undefined> {
  const opener = createOpener();
  try {
    const source = await opener.at(path);
    const { tables = [] } = Array.isArray(source) ? {} : await openFile(source, opener, { skip() {}, warn() {} });
    const previews: TablePreview[] = [];
    for (const table of tables) previews.push(await previewOf(await openTable(table), mapping));
    return previews.find(({ posts }) => posts.length > 0) ?? previews[0];
  } catch (error) {
    throw FileError.from(path, error);
  } finally {
    opener.close();
  }
}
