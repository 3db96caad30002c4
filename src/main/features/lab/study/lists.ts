import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { PostFilter, PostRow, SortKey } from '../../../../shared/lab.ts';
import { reasonsOf } from '../../../ranking/holds.ts';
import { LabelStore } from '../../../storage/label-store.ts';
import { scoresOf } from '../../../storage/study-rows.ts';
import { type DeskRules, filterRows, lowestFirst, standingIn } from './filter-rows.ts';
import type { Row, Snapshot, Study } from './study.ts';

const LISTS_KEPT = 8;

/** A match as it stood when a selection was made, so that the table and its export show what was filtered. */
interface List extends ReturnType<typeof standingIn> {
  rows: Snapshot;
  rules: DeskRules;
}

const listOf = (study: Study, rules: DeskRules): List => ({ ...standingIn(study, rules), rows: study.snapshot, rules });

/** By id, the least recently used first. */
const lists = new Map<string, List>();

function keep(listId: string, list: List) {
  lists.delete(listId);
  lists.set(listId, list);
  if (lists.size > LISTS_KEPT) lists.delete(lists.keys().next().value!);
  return list;
}

const listNamed = (listId: string) => (lists.has(listId) ? keep(listId, lists.get(listId)!) : undefined);

interface Selection {
  filter: PostFilter;
  sort: SortKey;
  ascending: boolean;
}

export function select(study: Study, { filter, sort, ascending }: Selection, rules: DeskRules) {
  const valueOf = (row: Row) => (sort === 'miss' ? Math.abs(row.likes - row.engagement) : row[sort]);
  const sorted = lowestFirst(filterRows(study, filter, rules), (row) => (ascending ? 1 : -1) * valueOf(row));
  const listId = randomUUID();
  keep(listId, listOf(study, rules));
  return { listId, keys: sorted.map(({ key }) => key) };
}

export function listState(study: Study, { listId }: { listId: string }, rules: DeskRules) {
  const list = listNamed(listId);
  return { isStale: !list || !study.isUnchangedSince(list.rows) || !isDeepStrictEqual(list.rules, rules) };
}

/** As a list has them, or else as they are now. Undefined if that list is no longer kept. */
export function postRows(study: Study, { keys, listId }: { keys: number[]; listId?: string }, rules: DeskRules) {
  const list = listId ? listNamed(listId) : listOf(study, rules);
  if (!list) return undefined;
  const labelOf = new LabelStore(study.db).reader();
  return keys.flatMap((key): PostRow | [] => {
    const [row, stored] = [list.rows.get(key), study.posts.byKey(key)];
    if (!row || stored?.post.id !== row.id || stored.version !== row.version) return [];
    return {
      key,
      post: stored.post,
      scores: scoresOf(row),
      relevance: row.relevance,
      held: reasonsOf(list.holdsOf(row)),
      standing: list.standingOf(row),
      label: labelOf(key),
    };
  });
}
