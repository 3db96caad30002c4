import type { Post } from '../../../shared/post.ts';
import { InputError } from '../../base/errors.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import type { TimeRules } from '../times.ts';
import { id, isFields, requiredText, type Fields } from '../values.ts';
import { columnsByName } from './guess-columns.ts';
import { rowPost } from './row-post.ts';
import { safetyColumns } from './safety-columns.ts';

const DEEPEST_NAME = 3;

function flatten(record: Fields, prefix = '', depth = 1): [string, unknown][] {
  return Object.entries(record).flatMap(([key, value]) =>
    isFields(value) && depth < DEEPEST_NAME ? flatten(value, `${prefix}${key}.`, depth + 1) : [[prefix + key, value]],
  );
}

function cellOf(value: unknown): string {
  if (!Array.isArray(value)) return value == null || isFields(value) ? '' : String(value);
  return value
    .flatMap((item) => (isFields(item) ? Object.values(item) : item))
    .filter((item) => typeof item === 'string')
    .join(' ');
}

/** A record of no known tool, read by its keys as a table's row is by its columns. */
export function namedFieldsPost(record: Fields, rules: TimeRules = {}): Post {
  if (record.text != null) requiredText(record.text);
  const entries = flatten(record);
  if (entries.length > LIMITS.columns) throw new InputError(pastLimit('the record', LIMITS.columns, 'fields'));
  const names = entries.map(([name]) => name);
  const cells = entries.map(([, value]) => cellOf(value));
  const columns = columnsByName(names, [cells]);
  if (columns.text === undefined || typeof entries[columns.text]![1] !== 'string')
    throw new InputError('no "text" field');
  for (const index of [columns.id, columns.authorId]) if (index !== undefined) id(entries[index]![1]);
  return rowPost(cells, { ...rules, names, columns, safety: safetyColumns(names), isJson: true });
}
