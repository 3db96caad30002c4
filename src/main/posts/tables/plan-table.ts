import { TABLE_FIELDS, TableField, type TableMapping } from '../../../shared/table-mapping.ts';
import { InputError } from '../../base/errors.ts';
import { readWrittenTime, type DateOrder } from '../date-spelling.ts';
import type { ReadContext } from '../read-context.ts';
import { AmbiguousDateError, postTime, zoneRule } from '../times.ts';
import { attempt, excerpt } from '../values.ts';
import { idIn, isRoundedColumn } from './cell-ids.ts';
import { present } from './cells.ts';
import { meaningsOf } from './column-names.ts';
import { columnsByContent, columnsByName } from './guess-columns.ts';
import { zoneInHeading } from './heading-zone.ts';
import { identityOf, type RowPlan } from './row-post.ts';
import { safetyColumns } from './safety-columns.ts';
import type { Row, Table } from './table.ts';

/** An "id" may be the author's or the thread's, and posts that shared it would be stored as one. */
function areShared(rows: string[][], { id = -1, text = -1 }: RowPlan['columns']) {
  const exact = rows.filter((row) => idIn(present(row[id])).exact);
  const posts = new Set(exact.map((row) => `${row[id]} ${row[text]}`));
  return new Set(exact.map((row) => row[id])).size < posts.size * 0.8 && !isRoundedColumn(exact.map((row) => row[id]));
}

/** The user's choices, and guesses for the other fields. */
export function planColumns(names: string[], sample: Row[], { mapping, warn }: ReadContext): RowPlan {
  // Footers and damaged rows would mislead the guesses.
  const rows = sample.filter(({ fault, cells }) => !fault && cells.length > names.length / 2).map(({ cells }) => cells);
  const named = columnsByName(names, rows);
  const guessed = columnsByContent(names, rows, named);
  const chosen = mapping?.columns ?? {};
  const columns: RowPlan['columns'] = {};
  const unsure: string[] = [];
  for (const field of TableField.options) {
    const [choice, guess] = [chosen[field], guessed[field]];
    if (typeof choice === 'string') {
      if (!names.includes(choice)) throw new InputError(`there is no column named ${excerpt(choice)}`);
      columns[field] = names.indexOf(choice);
    } else if (choice === undefined && guess !== undefined && !Object.values(chosen).includes(names[guess]!)) {
      columns[field] = guess;
      if (guess !== named[field]) unsure.push(`${excerpt(names[guess])} as "${TABLE_FIELDS[field]}"`);
    }
  }
  if (!chosen.id && areShared(rows, columns)) {
    warn(`different posts share values of ${excerpt(names[columns.id!])}, so those were not used as ids`);
    delete columns.id;
  }
  if (unsure.length > 0) warn(`going by their cells, read ${unsure.join(', ')}`);
  const indexes = [...names.keys()];
  return {
    names,
    columns,
    safety: safetyColumns(names),
    longTexts: indexes.filter(
      (index) => index !== columns.text && !chosen.text && meaningsOf(names[index]!).get('text') === 0,
    ),
    moreMedia:
      'media' in chosen && chosen.media !== names[guessed.media!]
        ? []
        : indexes.filter((index) => index !== columns.media && meaningsOf(names[index]!).has('media')),
    roundedFields: (['id', 'authorId'] as const).filter((field) =>
      isRoundedColumn(rows.map((row) => row[columns[field] ?? -1])),
    ),
    onWarning: warn,
  };
}

/** The order that every telling date in the table agrees on. Throws if some date needs one and there is none. */
async function dateOrderOf(table: Table, plan: RowPlan, firstRow: number): Promise<DateOrder | undefined> {
  const quiet = { ...plan, onWarning: undefined };
  let possible: DateOrder[] = ['day-first', 'month-first', 'year-first'];
  let ambiguity: string | undefined;
  for await (const rows of table.rows()) {
    for (const row of rows) {
      const { written, nearId } = identityOf(row.cells, quiet);
      const readings = row.number < firstRow || row.fault ? undefined : readWrittenTime(written ?? '')?.readings;
      if (!readings?.[0]!.order) continue;
      possible = possible.filter((order) => readings.some((reading) => reading.order === order));
      const onFault = (error: InputError) => {
        if (error instanceof AmbiguousDateError) ambiguity = `${table.placeOf(row)}: ${error.message}`;
      };
      if (!ambiguity) attempt(() => postTime(written, '', nearId, quiet), onFault);
    }
  }
  if (possible.length === 1) return possible[0];
  if (ambiguity) throw new InputError(ambiguity);
  return undefined;
}

/** Adds the zone and the order of day and month to a plan. */
export async function planTimes(plan: RowPlan, table: Table, sample: Row[], mapping: TableMapping = {}) {
  const headings = [plan.columns.time, plan.columns.createdAt].map((index) => plan.names[index ?? -1] ?? '');
  const zone = mapping.timeZone || headings.map(zoneInHeading).find(Boolean);
  if (zone) plan.fromZone = await zoneRule(zone);
  const needsOrder = sample.some(
    ({ cells }) => readWrittenTime(cells[plan.columns.createdAt ?? -1] ?? '')?.readings[0]!.order,
  );
  plan.dateOrder = mapping.dateOrder ?? (needsOrder ? await dateOrderOf(table, plan, sample[0]!.number) : undefined);
}
