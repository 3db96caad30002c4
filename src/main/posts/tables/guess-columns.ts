import { TableField } from '../../../shared/table-mapping.ts';
import { linkIn } from './cells.ts';
import {
  cellsOf,
  isCount,
  isLongId,
  isProse,
  isSpeltDate,
  isWords,
  postDateAmong,
  share,
  TESTS,
} from './column-contents.ts';
import type { Rows, Test } from './column-contents.ts';
import { ABOUT_ACCOUNT, ABOUT_ANOTHER, HINTS, isThread, meaningsOf, squashed } from './column-names.ts';

/** The position of each field's column. */
export type Columns = Partial<Record<TableField, number>>;

/** Maps the columns whose names are known, as long as their cells fit. */
export function columnsByName(names: readonly string[], rows: Rows): Columns {
  const ranked = new Map<TableField, { index: number; rank: number }[]>();
  for (const [index, name] of names.entries()) {
    for (const [field, rank] of meaningsOf(name))
      ranked.set(field, [...(ranked.get(field) ?? []).slice(0, 20), { index, rank }]);
  }
  const columns: Columns = {};
  for (const field of TableField.options) {
    const named = ranked
      .get(field)
      ?.sort((a, b) => a.rank - b.rank)
      .map(({ index }) => index);
    if (!named) continue;
    const free = named.filter((index) => !Object.values(columns).includes(index));
    const filled = free.filter((index) => cellsOf(rows, index).length > 0);
    const test = field === 'text' ? isWords : TESTS[field];
    const fitting = filled.filter(
      (index) => !test || share(cellsOf(rows, index), test) > (field === 'handle' ? 0.9 : 0.5),
    );
    const unfilled = free.find((index) => !filled.includes(index));
    if (field === 'createdAt' && fitting.length > 1) Object.assign(columns, postDateAmong(fitting, rows));
    // Unreadable dates stay mapped, so that they are reported and not dropped.
    else if (field === 'createdAt')
      columns.createdAt = fitting[0] ?? free.find((index) => !meaningsOf(names[index]!).has('time'));
    else if (field === 'text') columns.text = fullest(fitting, rows) ?? free[0];
    else columns[field] = fitting[0] ?? columns[field] ?? unfilled;
  }
  if (isAccountsLikes(names, columns.likes)) columns.likes = undefined;
  const score = names.findIndex((name) => squashed(name) === 'score');
  if (score >= 0 && isThread(names)) columns.likes = score;
  return columns;
}

/** On X, `favourites_count` is how many posts the account has liked; on Mastodon it is the post's likes. */
const isAccountsLikes = (names: readonly string[], index = -1) =>
  squashed(names[index] ?? '') === 'favouritescount' &&
  names.some((name) => /^(?:friends|retweet|statuses)count$/.test(squashed(name)));

/** The best-named of the columns that most rows fill. */
const fullest = (indexes: number[], rows: Rows) =>
  indexes.find(
    (index) => cellsOf(rows, index).length >= Math.max(...indexes.map((other) => cellsOf(rows, other).length)),
  );

/** Adds what the cells themselves show, for the fields that no name gave. */
export function columnsByContent(names: readonly string[], rows: Rows, named: Columns): Columns {
  const columns = { ...named };
  const open = (test: Test, { ofAccount = false, hint = /^/ } = {}) =>
    [...names.keys()].filter((index) => {
      const name = squashed(names[index]!);
      if (Object.values(columns).includes(index) || ABOUT_ANOTHER.test(name) || !hint.test(name)) return false;
      return (ofAccount || !ABOUT_ACCOUNT.test(name)) && share(cellsOf(rows, index), test) > 0.6;
    });
  const variety = (index: number) => [...new Set(cellsOf(rows, index))].join('').length;
  const wordiest = (indexes: number[]) => indexes.sort((a, b) => variety(b) - variety(a))[0];

  if (columns.text === undefined && /^description$/i.test(names[columns.bio!] ?? '')) {
    Object.assign(columns, { text: columns.bio, bio: undefined });
  }
  if (names.length > 1) {
    columns.text ??= wordiest(open(isProse, { hint: HINTS.text, ofAccount: true })) ?? wordiest(open(isProse));
  }
  if (columns.createdAt === undefined) {
    const { createdAt, authorCreatedAt } = postDateAmong(open(isSpeltDate).slice(0, 10), rows);
    Object.assign(columns, { createdAt, authorCreatedAt: columns.authorCreatedAt ?? authorCreatedAt });
  }
  columns.authorCreatedAt ??= open(isSpeltDate, { ofAccount: true, hint: ABOUT_ACCOUNT })[0];
  columns.url ??= open((cell) => cell.length < 200 && linkIn(cell).network && !/[\s[]/.test(cell), {
    hint: /^(?!.*(?:urls|media|expanded|outlinks))/,
  })[0];
  const unique = (index: number) => new Set(cellsOf(rows, index)).size > rows.length * 0.7;
  columns.id ??= open(isLongId, { hint: HINTS.id }).find(unique) ?? open(isLongId).find(unique);
  columns.handle ??=
    open(TESTS.handle!, { hint: HINTS.handle, ofAccount: true })[0] ??
    open((cell) => /^@[\w.]+$/.test(cell), { ofAccount: true }).find(
      (index) => cellsOf(rows, index).length === rows.length,
    );
  for (const field of ['likes', 'reposts', 'replies'] as const) {
    columns[field] ??= open(isCount, { hint: HINTS[field] }).find(
      (index) => !/id$|given|^is/.test(squashed(names[index]!)) && !isAccountsLikes(names, index),
    );
  }
  columns.followers ??= open(isCount, { hint: HINTS.followers, ofAccount: true })[0];
  columns.bio ??= open(isProse, { hint: HINTS.bio, ofAccount: true })[0];
  if (columns.handle === undefined) columns.name ??= open(isWords, { hint: HINTS.name, ofAccount: true })[0];
  return columns;
}
